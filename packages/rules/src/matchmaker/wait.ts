import { type QueueClock, spreadOf, type Ticket } from "../queue.ts";
import { FOURSOME } from "./points.ts";

/** What stands between a ticket and a battle, if the queue stays as it is. */
export type Wait =
  | { readonly for: "owners"; readonly missing: number }
  | { readonly for: "spreads"; readonly until: number }
  | { readonly for: "keeper" };

/** The most other owners that share one group with the ticket. */
function mostRivals(ticket: Ticket, rivals: readonly Ticket[], clock: QueueClock): number {
  const own = spreadOf(ticket, clock);
  const edges = rivals.flatMap((rival) => {
    const spread = spreadOf(rival, clock);
    const low = Math.max(spread.low, own.low);
    const high = Math.min(spread.high, own.high);
    const { owner } = rival;
    return low > high
      ? []
      : [
          { at: low, owner, change: 1 },
          { at: high + 1, owner, change: -1 },
        ];
  });
  const present = new Map<string, number>();
  let most = 0;
  for (const { owner, change } of edges.sort((a, b) => a.at - b.at || a.change - b.change)) {
    const count = (present.get(owner) ?? 0) + change;
    if (count === 0) present.delete(owner);
    else present.set(owner, count);
    most = Math.max(most, present.size);
  }
  return most;
}

/** Why a ticket is still in the queue. Older tickets are served first, and may yet take the rivals that it counts on. */
export function waitOf(ticket: Ticket, queue: readonly Ticket[], clock: QueueClock): Wait {
  const rivals = queue.filter(({ league, owner }) => league === ticket.league && owner !== ticket.owner);
  const missing = FOURSOME - 1 - new Set(rivals.map(({ owner }) => owner)).size;
  if (missing > 0) return { for: "owners", missing };

  const fitsAt = (now: number): boolean => mostRivals(ticket, rivals, { ...clock, now }) >= FOURSOME - 1;
  if (fitsAt(clock.now)) return { for: "keeper" };
  // Spreads only grow, so the first moment that fits can be bisected.
  const farthest = rivals.reduce((most, { group }) => Math.max(most, Math.abs(group - ticket.group)), 0);
  let tooEarly = clock.now;
  let until = Math.max(clock.now, ticket.enteredAt) + farthest * clock.spreadStep;
  while (until - tooEarly > 1) {
    const middle = Math.floor((tooEarly + until) / 2);
    if (fitsAt(middle)) until = middle;
    else tooEarly = middle;
  }
  return { for: "spreads", until };
}
