import type { ReactNode } from "react";
import { type Cup, type CupEntry, cupsOf, timeOfRound } from "#client";
import { powerOf } from "#rules";
import { useArena } from "../chain/arena.ts";
import { nameBeside } from "../chain/versions.ts";
import { useBotNames } from "../chain/bots.ts";
import { weeksFrom } from "../odds/weeks.ts";
import { ether } from "../ui/format.ts";
import { Facts, Grid, Panel, Stack } from "../ui/layout.tsx";
import { PITCHES } from "../ui/LeaguePosters.tsx";
import { Badge } from "../ui/messages.tsx";
import { Pager } from "../ui/Pager.tsx";
import { PlayerName } from "../wallet/player.tsx";
import styles from "./Cup.module.css";
import { Lineup } from "./Lineup.tsx";
import { fateOfStake, whyOut } from "./status.ts";
import { useVisit } from "./visit.ts";
import { dateOf, describeBracket, isChallenge } from "./words.ts";

const PAGE = 16;

function Entrant({ entry }: { readonly entry: CupEntry }): ReactNode {
  const { cup, league, stage } = useVisit();
  const fault = whyOut(cup, stage, entry);
  const ids = entry.state === "illegal" ? entry.bots : [];
  const nameOf = useBotNames(ids);
  return (
    <Stack as="li" gap={8} className="well">
      <header>
        <PlayerName address={entry.entrant} />
        {fault ? <Badge tone="bad">Out</Badge> : entry.state === "sealed" && <Badge>Sealed</Badge>}
      </header>
      {entry.state === "legal" && league && <Lineup league={league} lineup={entry.lineup} brief={!isChallenge(cup)} />}
      {fault && (
        <small>
          {fault}
          {ids.length > 0 && ` It named ${ids.map(nameOf).join(", ")}.`}
          {cup.stake > 0n && ` Its stake ${fateOfStake(cup, stage)}`}
        </small>
      )}
    </Stack>
  );
}

export function Entrants(): ReactNode {
  const { cup, stage } = useVisit();
  const { entries, places } = cup;
  return (
    <Panel title="Who is in" aside={<small>{`${entries.length} of ${places}`}</small>}>
      {entries.length === 0 && <small>{stage.calledOff ? "Nobody was." : "Nobody yet."}</small>}
      <Pager items={entries} size={PAGE}>
        {(page) => (
          <Grid as="ul" columns="17rem" gap={8}>
            {page.map((entry) => (
              <Entrant key={entry.entrant} entry={entry} />
            ))}
          </Grid>
        )}
      </Pager>
    </Panel>
  );
}

function Guests({ guests }: Pick<Cup, "guests">): ReactNode {
  return (
    <details>
      <summary>{guests.length} invited players</summary>
      <ul>
        {guests.map((guest) => (
          <li key={guest}>
            <PlayerName address={guest} withAddress />
          </li>
        ))}
      </ul>
    </details>
  );
}

export function Terms(): ReactNode {
  const { deployment, cup, league, stage } = useVisit();
  const arena = useArena();
  const { generation, stake, prize, guests, linkKey } = cup;
  const week = league && weeksFrom(league, cup.closesAt)[0];
  const fighting = cup.entries.filter((entry) => !whyOut(cup, stage, entry)).length;
  const isForecast = stage.name === "entering";
  const bracket = describeBracket(isForecast ? cup.places : fighting);
  const terms = {
    League: league
      ? `${nameBeside(league, arena.leagues)}. ${PITCHES[league.key] ?? ""}${week ? ` ${week.name} week.` : ""}`
      : "Not known to this page",
    Format:
      cup.format === "own-bots"
        ? "Own bots, which must still be yours when the entry is opened."
        : `Open design: any build of generation ${generation} (Power ${powerOf(generation)}). No bot of your own is needed.`,
    Fights: isChallenge(cup)
      ? "A best of three."
      : !!bracket &&
        `${isForecast ? "If it fills" : `For ${fighting}`}: ${bracket}.${bracket.includes("duel") ? " A duel is a best of three." : ""}`,
    "Open to": guests.length > 0 ? <Guests guests={guests} /> : linkKey ? "Whoever has the link" : "Anyone",
    Closes: `${dateOf(cup.closesAt)}, or when it is full`,
    "Seals open": `${dateOf(timeOfRound(deployment.drand, cup.timelockRound))}, or when all open early`,
    Stake: stake > 0n ? `${ether(stake)} each, into the pot` : "None",
    Prize: prize > 0n && `${ether(prize)}, from the host`,
    Fee: `${ether(cupsOf(deployment).runningFee)} a place for running it, paid by ${cup.hostPaysFees ? "the host" : "each entrant"}`,
    Host: <PlayerName address={cup.host} withAddress />,
  };
  return (
    <Panel title="Terms">
      <Facts className={styles.terms} facts={terms} />
      <small>
        {stake + prize > 0n && !stage.calledOff && "The champion takes the whole pot. "}No bot gains or loses anything
        here.
      </small>
    </Panel>
  );
}
