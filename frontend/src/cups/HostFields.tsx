import { type ReactNode, useId, useState } from "react";
import { type CupTerms, cupsOf, MAX_CUP_TITLE_BYTES } from "#client";
import { MAX_CUP_PLACES, POWER_BY_GENERATION, powerOf, STARTER_GENERATION } from "#rules";
import { useNow } from "../chain/arena.ts";
import { useChoices } from "../site/choices.ts";
import { useSite } from "../site/site.ts";
import { Slider, Tabs } from "../ui/controls.tsx";
import { ether } from "../ui/format.ts";
import { PlayerName } from "../wallet/player.tsx";
import styles from "./Host.module.css";
import { type Access, ACCESSES, type Form, isSpan, USUAL_PLACES } from "./plan.ts";
import { dateOf, describeBracket } from "./words.ts";

const SPAN_LABELS = { "10m": "10 min", "1h": "1 hour", "1d": "1 day", "7d": "1 week", at: "Date" };
const ACCESS_LABELS: Record<Access, string> = { link: "By link", anyone: "Anyone", guests: "By name" };
const FORMATS = [
  { value: false, label: "Open design" },
  { value: true, label: "Own bots" },
];

interface FieldProps {
  readonly label: string;
  readonly hint?: ReactNode;
  /** Given the id for an input that the label names. A group of tabs names itself. */
  readonly children: ReactNode | ((id: string) => ReactNode);
}

function Field({ label, hint, children }: FieldProps): ReactNode {
  const id = useId();
  const isInput = typeof children === "function";
  return (
    <div className={styles.field}>
      {isInput ? <label htmlFor={id}>{label}</label> : <b aria-hidden>{label}</b>}
      {isInput ? children(id) : children}
      {hint && <small>{hint}</small>}
    </div>
  );
}

/** Such as "2027-01-08T19:00", in the reader's time zone. */
function localTimeOf(time: number): string {
  const date = new Date(time * 1000);
  return new Date(date.getTime() - date.getTimezoneOffset() * 60_000).toISOString().slice(0, 16);
}

interface FieldsProps {
  readonly form: Form;
  /** Missing while the form has a fault. */
  readonly terms: CupTerms | undefined;
  readonly isChallenge: boolean;
}

function Closing({ form, terms }: FieldsProps): ReactNode {
  const [, choose] = useChoices();
  const now = useNow();
  const hint = "If it fills sooner, everyone can open early and fight at once.";
  return (
    <Field label="Entries close in" hint={terms ? `${dateOf(terms.closesAt)}. ${hint}` : hint}>
      <Tabs
        label="Entries close in"
        options={Object.entries(SPAN_LABELS).map(([value, label]) => ({ value, label }))}
        value={isSpan(form.closes) ? form.closes : "at"}
        onChange={(value) => choose({ closes: value === "at" ? localTimeOf(terms?.closesAt ?? now + 3600) : value })}
      />
      {!isSpan(form.closes) && (
        <input
          type="datetime-local"
          aria-label="Closing time"
          defaultValue={form.closes}
          onChange={({ target }) => choose({ closes: target.value || "at" })}
        />
      )}
    </Field>
  );
}

function Who({ form, terms, isChallenge }: FieldsProps): ReactNode {
  const [, choose] = useChoices();
  const { local } = useSite();
  const hints: Record<Access, string> = {
    link: `You get a link to send. Nobody can enter without it.${local ? " To meet sparring players, pick Anyone." : ""}`,
    anyone: `It is listed for all to enter.${local ? " Here, sparring players join within seconds." : ""}`,
    guests: "Nicknames or addresses. You are on the list too.",
  };
  const label = isChallenge ? "Your rival" : "Who may enter";
  return (
    <Field label={label} hint={hints[form.who]}>
      <Tabs
        label={label}
        options={ACCESSES.map((value) => ({ value, label: ACCESS_LABELS[value] }))}
        value={form.who}
        onChange={(who) => choose({ who })}
      />
      {form.who === "guests" && (
        <>
          <textarea
            aria-label="Guests"
            rows={2}
            spellCheck={false}
            value={form.guests}
            onChange={({ target }) => choose({ guests: target.value })}
          />
          {terms?.guests.slice(1).map((guest) => (
            <PlayerName key={guest} address={guest} withAddress />
          ))}
        </>
      )}
    </Field>
  );
}

function Title({ form, isChallenge }: FieldsProps): ReactNode {
  const [, choose] = useChoices();
  return (
    <Field label="Title">
      {(id) => (
        <input
          id={id}
          maxLength={MAX_CUP_TITLE_BYTES}
          placeholder={isChallenge ? "Loser buys lunch" : "Friday night cup"}
          value={form.title}
          onChange={({ target }) => choose({ title: target.value })}
        />
      )}
    </Field>
  );
}

function MoreFields(props: FieldsProps): ReactNode {
  const { form, isChallenge } = props;
  const [, choose] = useChoices();
  const { runningFee, allowsStakes } = cupsOf(useSite().deployment);
  // Terms that came with a link must not hide.
  const [startsOpen] = useState(form.ownBots || !!form.stake || !!form.prize || form.generation !== STARTER_GENERATION);
  const amount = (name: "stake" | "prize") => (id: string) => (
    <input
      id={id}
      inputMode="decimal"
      placeholder="0"
      value={form[name]}
      onChange={({ target }) => choose({ [name]: target.value })}
    />
  );
  return (
    <details className={styles.more} open={startsOpen}>
      <summary>{allowsStakes ? "Stake, prize and format" : "Prize and format"}</summary>
      <div className={styles.fields}>
        {isChallenge && <Title {...props} />}
        {(allowsStakes || form.stake) && (
          <Field label="Stake, in ETH" hint="Each entrant puts this in the pot.">
            {amount("stake")}
          </Field>
        )}
        <Field
          label="Prize, in ETH"
          hint={`You put this in the pot.${allowsStakes ? "" : " This arena takes no stakes from entrants."}`}
        >
          {amount("prize")}
        </Field>
        <Field
          label="Format"
          hint={
            form.ownBots ? "Everyone brings bots that they own." : "Everyone builds freely, and needs to own nothing."
          }
        >
          <Tabs
            label="Format"
            options={FORMATS}
            value={form.ownBots}
            onChange={(ownBots) => choose({ format: ownBots ? "own-bots" : undefined })}
          />
        </Field>
        {!form.ownBots && (
          <Slider
            label="Generation of every build"
            value={form.generation}
            max={POWER_BY_GENERATION.length - 1}
            reading={`${form.generation}: Power ${powerOf(form.generation)}`}
            onChange={(generation) => choose({ generation })}
          />
        )}
        <label className={styles.check}>
          <input
            type="checkbox"
            checked={form.paysFees}
            onChange={({ target }) => choose({ fees: target.checked ? "host" : "each" })}
          />
          <span>
            I pay everyone's running fee <small>{ether(runningFee)} a place. What is not spent comes back.</small>
          </span>
        </label>
      </div>
    </details>
  );
}

export function HostFields(props: FieldsProps): ReactNode {
  const { form, terms, isChallenge } = props;
  const [, choose] = useChoices();
  return (
    <>
      <div className={styles.fields}>
        {!isChallenge && <Title {...props} />}
        {!isChallenge && (
          <Field
            label="Places"
            hint={terms && `If it fills: ${describeBracket(terms.places)}. Two are enough to play.`}
          >
            {(id) => (
              <input
                id={id}
                type="number"
                min={2}
                max={MAX_CUP_PLACES}
                placeholder={String(terms?.places ?? USUAL_PLACES)}
                value={form.places}
                onChange={({ target }) => choose({ places: target.value })}
              />
            )}
          </Field>
        )}
        <Who {...props} />
        <Closing {...props} />
      </div>
      <MoreFields {...props} />
    </>
  );
}
