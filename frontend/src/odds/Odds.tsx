import type { ReactNode } from "react";
import type { Address } from "viem";
import type { QueuedTicket } from "#client";
import { classOf, type Entrant, type League, type Opposition } from "#rules";
import { useNow } from "../chain/arena.ts";
import { explainProblem } from "../chain/problems.ts";
import { Squad } from "../ui/pictures.tsx";
import { describeChance, describeMeeting, describePool } from "./wording.ts";
import styles from "./Odds.module.css";
import { liveRivalsOf, startingSoon, usePools, useStrangers } from "./opposition.ts";
import type { Meeting } from "./rivals.ts";
import { useSimulation } from "./useSimulation.ts";
import { weeksFrom } from "./weeks.ts";

/** Below this chance, the page suggests another pick. */
const LONG_SHOT = 0.05;

interface OddsProps {
  readonly league: League;
  readonly entrant: Entrant;
}

interface FigureProps extends OddsProps {
  /** Such as "against echoes". */
  readonly kind: string;
  /** Missing until it has been read. */
  readonly against: Opposition | undefined;
  readonly readError: Error | null;
  readonly assumption: string | undefined;
  readonly children?: ReactNode;
}

function Figure({ league, entrant, kind, against, readError, assumption, children }: FigureProps): ReactNode {
  const ticket = startingSoon(entrant, useNow());
  const { answer, pending, error } = useSimulation("ticket", against && { rules: league.rules, ticket, against });
  const problem = !against && readError ? explainProblem(readError) : error;
  const shown = problem ? undefined : answer;
  const longShot = !pending && shown !== undefined && shown.rate < LONG_SHOT;
  const [week] = weeksFrom(league, ticket.startedAt);
  const title = `to win ${kind}${week ? " this week" : ""}${!pending && shown?.margin === 0 ? ", exactly" : ""}`;
  const remark = pending
    ? "Working it out…"
    : `${assumption}${longShot ? " Another bot or league may do better." : ""}`;
  return (
    <div className={styles.odds} role="group" aria-label={`Odds to win ${kind}`} aria-busy={pending && !problem}>
      <strong data-long-shot={longShot}>{shown ? describeChance(shown) : "…"}</strong>
      <p>
        <b>{title}</b> <small>{problem ?? remark}</small>
      </p>
      {children}
    </div>
  );
}

/** The odds of a ticket, or of a build that is not a bot yet, against the pool of its class. */
export function EchoOdds({ leagueId, ...props }: OddsProps & { readonly leagueId: number }): ReactNode {
  const key = classOf(props.entrant.squad);
  const { data, error } = usePools(leagueId, [key]);
  const pool = data?.[key];
  return (
    <Figure {...props} kind="against echoes" against={pool} readError={error} assumption={pool && describePool(pool)} />
  );
}

interface LiveOddsProps extends OddsProps {
  readonly player: Address;
  readonly meeting: Meeting<QueuedTicket>;
}

export function LiveOdds({ player, meeting, ...props }: LiveOddsProps): ReactNode {
  const { data, error } = useStrangers(player);
  const against = data && liveRivalsOf(meeting.rivals, data.bots);
  return (
    <Figure {...props} kind="against players" against={against} readError={error} assumption={describeMeeting(meeting)}>
      <div>
        {meeting.rivals.map(({ id, squad }) => (
          <Squad key={id} squad={squad} size={42} />
        ))}
      </div>
    </Figure>
  );
}
