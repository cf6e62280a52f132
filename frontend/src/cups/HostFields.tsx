import { type ComponentProps, type ReactNode, useId, useState } from "react";
import { type CupAccess, type CupTerms, cupsOf, MAX_CUP_TITLE_BYTES } from "#client";
import { LAST_GENERATION, MAX_CUP_PLACES, powerOf, STARTER_GENERATION } from "#rules";
import { useNow } from "../chain/arena.ts";
import { choose, useChoices } from "../site/choices.ts";
import { useSite } from "../site/site.ts";
import { Slider, Tabs } from "../ui/controls.tsx";
import { ether } from "../ui/format.ts";
import { Grid, Stack } from "../ui/layout.tsx";
import { PlayerName } from "../wallet/player.tsx";
import styles from "./Host.module.css";
import { type Form, isSpan, USUAL_PLACES } from "./plan.ts";
import { dateOf, describeBracket, FORMAT_NAMES } from "./words.ts";

const FIELDS = { columns: "19rem", gap: "16px 28px", align: "start" } as const;
const SPAN_LABELS = { "10m": "10 min", "1h": "1 hour", "1d": "1 day", "7d": "1 week", at: "Date" };
const ACCESS_LABELS: Record<CupAccess, string> = { link: "By link", anyone: "Anyone", guests: "By name" };
const FORMAT_HINTS = {
  "open-design": "Everyone builds freely, and needs to own nothing.",
  "own-bots": "Everyone brings bots that they own.",
};

interface TypedProps extends ComponentProps<"input"> {
  readonly name: keyof Form;
  readonly label: string;
  readonly hint?: string | undefined;
}

/** A field whose text is the choice of that name, as it is typed. */
function Typed({ name, label, hint, ...input }: TypedProps): ReactNode {
  const choices = useChoices();
  const id = useId();
  return (
    <Stack gap={5} className={styles.field}>
      <label htmlFor={id}>{label}</label>
      <input
        {...input}
        id={id}
        value={choices.get(name) ?? ""}
        onChange={({ target }) => choose({ [name]: target.value })}
      />
      {hint && <small>{hint}</small>}
    </Stack>
  );
}

interface PickedProps {
  readonly label: string;
  readonly hint: string;
  /** The label of each value. */
  readonly labels: Readonly<Record<string, string>>;
  readonly value: string;
  readonly onChange: (value: string) => void;
  /** What the picked value asks for in turn. */
  readonly children?: ReactNode;
}

function Picked({ hint, labels, children, ...tabs }: PickedProps): ReactNode {
  return (
    <Stack gap={5} className={styles.field}>
      <b aria-hidden>{tabs.label}</b>
      <Tabs {...tabs} options={Object.entries(labels).map(([value, label]) => ({ value, label }))} />
      {children}
      <small>{hint}</small>
    </Stack>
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
  const now = useNow();
  const hint = "If it fills sooner, everyone can open early and fight at once.";
  return (
    <Picked
      label="Entries close in"
      hint={terms ? `${dateOf(terms.closesAt)}. ${hint}` : hint}
      labels={SPAN_LABELS}
      value={isSpan(form.closes) ? form.closes : "at"}
      onChange={(value) => choose({ closes: value === "at" ? localTimeOf(terms?.closesAt ?? now + 3600) : value })}
    >
      {!isSpan(form.closes) && (
        <input
          type="datetime-local"
          aria-label="Closing time"
          defaultValue={form.closes}
          onChange={({ target }) => choose({ closes: target.value || "at" })}
        />
      )}
    </Picked>
  );
}

function Who({ form, terms, isChallenge }: FieldsProps): ReactNode {
  const { local } = useSite();
  const hints: Record<CupAccess, string> = {
    link: `You get a link to send. Nobody can enter without it.${local ? " To meet the demo's sparring players, pick Anyone." : ""}`,
    anyone: `It is listed for all to enter.${local ? " In the demo, sparring players join within seconds." : ""}`,
    guests: "Nicknames or addresses. You are on the list too.",
  };
  const label = isChallenge ? "Your rival" : "Who may enter";
  return (
    <Picked
      label={label}
      hint={hints[form.who]}
      labels={ACCESS_LABELS}
      value={form.who}
      onChange={(who) => choose({ who })}
    >
      {form.who === "guests" && (
        <textarea
          aria-label="Guests"
          rows={2}
          spellCheck={false}
          value={form.guests}
          onChange={({ target }) => choose({ guests: target.value })}
        />
      )}
      {terms?.guests.slice(1).map((guest) => (
        <PlayerName key={guest} address={guest} withAddress />
      ))}
    </Picked>
  );
}

function MoreFields({ form, children }: { readonly form: Form; readonly children: ReactNode }): ReactNode {
  const { format, generation, stake, prize } = form;
  const { runningFee, allowsStakes } = cupsOf(useSite().deployment);
  // Terms that came with a link must not hide.
  const [startsOpen] = useState(format === "own-bots" || !!stake || !!prize || generation !== STARTER_GENERATION);
  const amount = { inputMode: "decimal", placeholder: "0" } as const;
  const prizeHint = `You put this in the pot.${allowsStakes ? "" : " This arena takes no stakes from entrants."}`;
  return (
    <details className={styles.more} open={startsOpen}>
      <summary>{allowsStakes ? "Stake, prize and format" : "Prize and format"}</summary>
      <Grid {...FIELDS}>
        {children}
        {(allowsStakes || stake) && (
          <Typed name="stake" label="Stake, in ETH" hint="Each entrant puts this in the pot." {...amount} />
        )}
        <Typed name="prize" label="Prize, in ETH" hint={prizeHint} {...amount} />
        <Picked
          label="Format"
          hint={FORMAT_HINTS[format]}
          labels={FORMAT_NAMES}
          value={format}
          onChange={(value) => choose({ format: value })}
        />
        {format === "open-design" && (
          <Slider
            label="Generation of every build"
            value={generation}
            max={LAST_GENERATION}
            reading={`${generation}: Power ${powerOf(generation)}`}
            onChange={(value) => choose({ generation: value })}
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
      </Grid>
    </details>
  );
}

export function HostFields(props: FieldsProps): ReactNode {
  const { form, terms, isChallenge } = props;
  const example = isChallenge ? "Loser buys lunch" : "Friday night cup";
  const title = <Typed name="title" label="Title" maxLength={MAX_CUP_TITLE_BYTES} placeholder={example} />;
  return (
    <>
      <Grid {...FIELDS}>
        {!isChallenge && title}
        {!isChallenge && (
          <Typed
            name="places"
            label="Places"
            hint={terms && `If it fills: ${describeBracket(terms.places)}. Two are enough to play.`}
            type="number"
            min={2}
            max={MAX_CUP_PLACES}
            placeholder={String(terms?.places ?? USUAL_PLACES)}
          />
        )}
        <Who {...props} />
        <Closing {...props} />
      </Grid>
      <MoreFields form={form}>{isChallenge && title}</MoreFields>
    </>
  );
}
