import type { QueuedTicket } from "#client";
import { waitOf } from "#rules";
import { isKnown, planOf, type Situation } from "./plan.ts";

/** Explaining one ticket takes O(n log n) time in the length of the queue. */
const MOST_EXPLAINED = 50;

export interface Waits {
  /** How many tickets are in no foursome that can start now. */
  readonly count: number;
  /** The oldest of them. */
  readonly tickets: readonly { readonly id: number; readonly league: number; readonly reason: string }[];
}

/** Why tickets would still be in the queue after the plan has been carried out. */
export function waitsOf(situation: Situation): Waits {
  const { overview, deployment, queue } = situation;
  const { start, hold } = planOf(situation);
  const starting = new Set(start.flat());
  const waiting = queue.filter((ticket) => !starting.has(ticket));
  const reasonFor = (ticket: QueuedTicket): string => {
    if (!isKnown(overview, ticket.league)) return "this version does not know its league";
    const wait = waitOf(ticket, waiting, { now: overview.time, spreadStep: deployment.parameters.spreadStep });
    if (wait.for === "owners")
      return `its league needs ${wait.missing} more ${wait.missing === 1 ? "owner" : "owners"}`;
    if (wait.for === "spreads") return `its spread meets three rivals' in ${wait.until - overview.time} s`;
    return `it has rivals, but ${hold}`;
  };
  const tickets = waiting
    .slice(0, MOST_EXPLAINED)
    .map((ticket) => ({ id: ticket.id, league: ticket.league, reason: reasonFor(ticket) }));
  return { count: waiting.length, tickets };
}
