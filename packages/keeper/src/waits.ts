import { counted, echoStartTimes, type QueuedTicket, type TicketMode } from "#client";
import { waitOf } from "#rules";
import { type ArenaState, type Plan, servesLeague } from "./plan.ts";

/** Explaining one ticket takes O(n log n) time in the length of the queue. */
const MOST_EXPLAINED = 50;

export interface Waits {
  /** How many tickets cannot start now. */
  readonly count: number;
  /** The oldest of them. */
  readonly tickets: readonly {
    readonly id: number;
    readonly league: number;
    readonly mode: TicketMode;
    readonly reason: string;
  }[];
}

/** Why tickets would still be waiting after the plan has been carried out. */
export function waitsOf({ overview, deployment, queue }: ArenaState, { starts, hold }: Plan): Waits {
  const now = overview.time;
  const starting = new Set(starts.flat());
  const waiting = queue.filter((ticket) => !starting.has(ticket));

  function reasonFor(ticket: QueuedTicket): string {
    if (!servesLeague(overview, ticket.league)) return "its league's Referee is neither known nor trusted";
    const untilEchoes = echoStartTimes(ticket, deployment).byKeeper - now;
    if (untilEchoes <= 0) return `it can fight echoes, but ${hold}`;
    const wait = waitOf(ticket, waiting, { now, spreadStep: deployment.parameters.spreadStep });
    const orEchoes = untilEchoes === Infinity ? "" : `, or it fights echoes in ${untilEchoes} s`;
    if (wait.for === "owners") return `its league needs ${counted(wait.missing, "more owner")}${orEchoes}`;
    if (wait.for === "spreads") return `its spread meets three rivals' in ${wait.until - now} s${orEchoes}`;
    return `it has rivals, but ${hold}`;
  }

  const tickets = waiting
    .slice(0, MOST_EXPLAINED)
    .map((ticket) => ({ id: ticket.id, league: ticket.league, mode: ticket.mode, reason: reasonFor(ticket) }));
  return { count: waiting.length, tickets };
}
