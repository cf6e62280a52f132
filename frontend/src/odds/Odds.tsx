import type { ReactNode } from "react";
import type { QueuedTicket } from "#client";
import { type Entrant, type League, starterTraits } from "#rules";
import { useNow } from "../chain/arena.ts";
import { counted, percent } from "../ui/format.ts";
import { Squad } from "../ui/pictures.tsx";
import styles from "./Odds.module.css";
import { madeUpEntrant, RIVALS } from "./rivals.ts";
import { useOdds } from "./useSimulation.ts";

const HOUR = 3600;
/** Below this chance, the page suggests another pick. */
const LONG_SHOT = 0.05;

interface OddsProps {
  readonly league: League;
  readonly mine: Entrant;
  readonly rivals: readonly QueuedTicket[];
}

/** Plain starters, to fill a place for which nobody waits yet. */
function starterEntrant(league: League, place: number, bornAt: number): Entrant {
  return madeUpEntrant(league, (seat) => {
    const id = place * league.squadSize + seat + 1;
    return { ...starterTraits(id), id, bornAt, heat: 0 };
  });
}

function describeRivals(waiting: number): string {
  if (waiting === RIVALS) return "against the nearest three who wait";
  if (waiting === 0) return "against plain starters, since no rival waits yet";
  return `against ${counted(waiting, "waiting rival")} and ${counted(RIVALS - waiting, "plain starter")}`;
}

export function Odds({ league, mine, rivals }: OddsProps): ReactNode {
  // Ages count in days, and a time that ticked would start the simulation again every second.
  const startedAt = Math.ceil(useNow() / HOUR) * HOUR;
  const rival = (place: number): Entrant => {
    const { squad, tactics } = rivals[place] ?? starterEntrant(league, place, startedAt);
    return { squad, tactics };
  };
  const { answer, pending, error } = useOdds(league, { startedAt, entrants: [mine, rival(0), rival(1), rival(2)] });
  const rate = error ? undefined : answer?.[0].champion.rate;
  const longShot = rate !== undefined && rate < LONG_SHOT;
  return (
    <div className={styles.odds} role="group" aria-label="Your odds" aria-busy={pending}>
      <strong data-long-shot={longShot}>{rate === undefined ? "…" : percent(rate, 0)}</strong>
      <p>
        <b>to win the battle</b>{" "}
        <small>
          {error ?? describeRivals(rivals.length)}
          {longShot && ". Another bot or league may do better."}
        </small>
      </p>
      <div>
        {rivals.map(({ id, squad }) => (
          <Squad key={id} squad={squad} size={42} />
        ))}
      </div>
    </div>
  );
}
