import type { ReactNode } from "react";
import { type Cup, CUP_FAULTS, type CupEntry, type CupStage, cupsOf, timeOfRound } from "#client";
import { type League, powerOf } from "#rules";
import { weeksFrom } from "../odds/weeks.ts";
import { useSite } from "../site/site.ts";
import { ether, numbersOf } from "../ui/format.ts";
import { Panel } from "../ui/layout.tsx";
import { PITCHES } from "../ui/LeaguePosters.tsx";
import { Badge } from "../ui/messages.tsx";
import { Pager } from "../ui/Pager.tsx";
import { PlayerName } from "../wallet/player.tsx";
import styles from "./Cup.module.css";
import { Lineup } from "./Lineup.tsx";
import { dateOf, describeBracket, isChallenge } from "./words.ts";

const PAGE = 16;

interface CupProps {
  readonly cup: Cup;
  readonly league: League | undefined;
  readonly stage: CupStage;
}

function Entrant({ cup, league, stage, entry }: CupProps & { readonly entry: CupEntry }): ReactNode {
  const isUnopened = entry.state === "sealed" && (cup.drawn || stage.name === "drawing");
  const stake = cup.stake > 0n && !stage.calledOff ? " Its stake stays in the pot." : "";
  const bots =
    entry.state === "illegal" && entry.bots.length > 0
      ? ` It named ${numbersOf(entry.bots.map((id) => ({ id })))}.`
      : "";
  return (
    <li>
      <header>
        <PlayerName address={entry.entrant} />
        {entry.state === "sealed" && (
          <Badge tone={isUnopened ? "bad" : "plain"}>{isUnopened ? "Unopened" : "Sealed"}</Badge>
        )}
        {entry.state === "illegal" && <Badge tone="bad">Out</Badge>}
      </header>
      {entry.state === "legal" && league && <Lineup league={league} lineup={entry.lineup} brief={!isChallenge(cup)} />}
      {entry.state === "illegal" && <small>{CUP_FAULTS[entry.fault] + bots + stake}</small>}
      {isUnopened && <small>It was not opened in time, so it is out.{stake}</small>}
    </li>
  );
}

export function Entrants(props: CupProps): ReactNode {
  const { entries, places } = props.cup;
  return (
    <Panel title="Who is in" aside={<small>{`${entries.length} of ${places}`}</small>}>
      {entries.length === 0 && <small>{props.stage.calledOff ? "Nobody was." : "Nobody yet."}</small>}
      <Pager items={entries} size={PAGE}>
        {(page) => (
          <ul className={styles.entrants}>
            {page.map((entry) => (
              <Entrant key={entry.entrant} {...props} entry={entry} />
            ))}
          </ul>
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

export function Terms({ cup, league, stage }: CupProps): ReactNode {
  const { deployment } = useSite();
  const { generation, stake, prize, guests, linkKey } = cup;
  const week = league && weeksFrom(league, cup.closesAt)[0];
  const fighting = cup.entries.filter(({ state }) => state === "legal" || (state === "sealed" && !cup.drawn)).length;
  const isForecast = stage.name === "entering";
  const bracket = describeBracket(isForecast ? cup.places : fighting);
  const terms = {
    League: league
      ? `${league.name}. ${PITCHES[league.key] ?? ""}${week ? ` ${week.name} week.` : ""}`
      : "Not known to this page",
    Format:
      cup.format === "own-bots"
        ? "Own bots, which must still be yours when the entry is opened."
        : `Open design: any build of generation ${generation} (Power ${powerOf(generation)}). No bot of your own is needed.`,
    Fights: isChallenge(cup)
      ? "A best of three."
      : bracket &&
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
      <dl className={styles.terms}>
        {Object.entries(terms).map(
          ([name, value]) =>
            value && (
              <div key={name}>
                <dt>{name}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
      <small>
        {stake + prize > 0n && !stage.calledOff && "The champion takes the whole pot. "}No bot gains or loses anything
        here.
      </small>
    </Panel>
  );
}
