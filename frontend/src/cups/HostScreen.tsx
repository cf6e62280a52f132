import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { createPortal } from "react-dom";
import { zeroAddress } from "viem";
import { Redirect } from "wouter";
import { type CupAccess, cupLeagues, type CupTerms, nicknameProblem, priceOfEntry, priceOfHosting } from "#client";
import { type CupLineup, type League, leagueByName, lookup } from "#rules";
import { useArena, useNow } from "../chain/arena.ts";
import { nameBeside } from "../chain/versions.ts";
import { Misread } from "../chain/Misread.tsx";
import { holdersQuery } from "../chain/nicknames.ts";
import { useCodeWarning } from "../chain/Verification.tsx";
import { choose, useChoices } from "../site/choices.ts";
import { useSite } from "../site/site.ts";
import { useTransactions } from "../transactions/cards.ts";
import { ether } from "../ui/format.ts";
import { Columns, Panel, Screen } from "../ui/layout.tsx";
import { LeaguePosters } from "../ui/LeaguePosters.tsx";
import { Note } from "../ui/messages.tsx";
import { usePlayer } from "../wallet/player.tsx";
import { host } from "./actions.ts";
import { Builder, builderTitle, Receipt } from "./Builder.tsx";
import { HostFields } from "./HostFields.tsx";
import { choicesIn, closingTimeOf, type Form, formIn, guestWordsOf, termsOf } from "./plan.ts";
import { dateOf, FORMAT_NAMES, OWN_BOTS_WARNING, PAUSED } from "./words.ts";

const NEXT_STEPS: Record<CupAccess, string> = {
  link: "send the link",
  anyone: "wait for a taker",
  guests: "your rival finds the challenge here",
};

/** The form's terms, or a sentence that says why it has none. */
function useTerms(form: Form, league: League): CupTerms | string {
  const site = useSite();
  const now = useNow();
  const player = usePlayer();
  const nicknames = guestWordsOf(form).filter((word) => !nicknameProblem(word));
  const { data: holders, isError } = useQuery(holdersQuery(site, nicknames));
  if (nicknames.length > 0 && !holders)
    return isError ? "The nicknames could not be looked up." : "Looking up the nicknames…";
  return termsOf(form, { deployment: site.deployment, league, now, host: player ?? zeroAddress, holders });
}

/** The page of a cup that the player has hosted since this screen opened, or was hosting as it did. */
function useHostedPath(): string | undefined {
  const player = usePlayer();
  const hosted = useTransactions().filter(({ goal, path }) => goal.kind === "cup" && path);
  const [earlier] = useState(hosted.map(({ id }) => id));
  return hosted.find(({ id, account }) => account === player && !earlier.includes(id))?.path;
}

interface ConfirmProps {
  readonly form: Form;
  readonly league: League;
  readonly terms: CupTerms | string;
  /** The host's own entry, in a challenge. */
  readonly lineup?: CupLineup | string;
}

function Confirm({ form, league, terms, lineup }: ConfirmProps): ReactNode {
  const { deployment } = useSite();
  const { paused, leagues } = useArena();
  const entrant = usePlayer() ?? zeroAddress;
  const label = !lineup ? "Host the cup" : form.who === "link" ? "Seal and get the link" : "Seal and challenge";
  if (typeof terms === "string") return <Note tone="warning">{terms}</Note>;

  const price = priceOfHosting(deployment, terms) + (lineup ? priceOfEntry(deployment, terms) : 0n);
  const stake = lineup ? terms.stake : 0n;
  const costs = {
    "Your stake, into the pot": stake,
    "Your prize, into the pot": terms.prize,
    [terms.hostPaysFees ? `Running fees for ${terms.places}` : "Running fee"]: price - stake - terms.prize,
  };
  const refusal = paused ? PAUSED : typeof lineup === "string" && lineup;
  const pick = typeof lineup === "object" ? { ...lineup, entrant } : undefined;
  const remark = [
    `${nameBeside(league, leagues)}, ${FORMAT_NAMES[terms.format].toLowerCase()}, ${terms.places} places, until ${dateOf(terms.closesAt)}.`,
    terms.stake > 0n ? `Each entrant stakes ${ether(terms.stake)}.` : "",
    "The terms cannot be changed. Until somebody else enters you can cancel, and get back all but gas.",
    !lineup ? "You can enter it yourself on the next screen." : terms.format === "own-bots" ? OWN_BOTS_WARNING : "",
  ].join(" ");
  const action = refusal || host(terms, form.who === "link", pick);
  return (
    <Receipt league={league} lineup={lineup} costs={costs} remark={remark} action={action}>
      {label}
    </Receipt>
  );
}

export default function HostScreen({ isChallenge = false }: { readonly isChallenge?: boolean }): ReactNode {
  const choices = useChoices();
  const now = useNow();
  const arena = useArena();
  const unknownCode = useCodeWarning();
  const leagues = cupLeagues(useSite().deployment);
  const named = leagueByName(leagues, choices.get("league") ?? "");
  const league = named ?? lookup(leagues, 0, "league");
  const form = formIn(choices, isChallenge);
  const terms = useTerms(form, league);
  const hostedPath = useHostedPath();
  // The builder has the lineup, and the button that seals it stands below the terms.
  const [receiptPlace, setReceiptPlace] = useState<HTMLElement | null>(null);
  if (hostedPath) return <Redirect to={hostedPath} replace />;

  const { format } = form;
  return (
    <Screen
      title={isChallenge ? "Challenge a friend" : "Host a cup"}
      lead={
        isChallenge
          ? `Pick a league, seal your fighter, and ${NEXT_STEPS[form.who]}. Best of three.`
          : "A knock-out for 2 to 64. Entries are sealed, so not even you can rig it."
      }
    >
      <Misread of={{ league: named, ...choicesIn(choices) }} />
      {arena.paused && <Note tone="warning">{PAUSED}</Note>}
      {unknownCode && <Note tone="bad">{unknownCode}</Note>}
      <LeaguePosters
        options={leagues.map((value) => ({ value, key: value.key, name: nameBeside(value, arena.leagues) }))}
        value={league}
        onChange={({ key }) => choose({ league: key })}
      />
      <Columns>
        {isChallenge && (
          <Panel title={builderTitle(format, league)}>
            <Builder
              format={format}
              league={league}
              closesAt={closingTimeOf(form, now) || now}
              generation={form.generation}
            >
              {(lineup) => receiptPlace && createPortal(<Confirm {...{ form, league, terms, lineup }} />, receiptPlace)}
            </Builder>
          </Panel>
        )}
        <Panel title="Terms">
          <HostFields form={form} terms={typeof terms === "string" ? undefined : terms} isChallenge={isChallenge} />
          {isChallenge && <div ref={setReceiptPlace} />}
        </Panel>
        {!isChallenge && (
          <Panel title="Ready?">
            <Confirm form={form} league={league} terms={terms} />
          </Panel>
        )}
      </Columns>
    </Screen>
  );
}
