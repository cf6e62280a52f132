import type { Four } from "../league.ts";
import { bisect } from "../lookup.ts";
import { oldestFirst, type QueueClock, spreadOf, type Ticket, waitsForLiveRivals } from "../queue.ts";
import { FOURSOME } from "./points.ts";

/** What stands between a ticket and a battle, if the queue stays as it is. */
export type Wait =
  | { readonly for: "owners"; readonly missing: number }
  | { readonly for: "spreads"; readonly until: number }
  | { readonly for: "keeper" };

function rivalsOf<Waiting extends Ticket>(ticket: Ticket, queue: readonly Waiting[]): Waiting[] {
  return queue.filter(
    (rival) => rival.league === ticket.league && rival.owner !== ticket.owner && waitsForLiveRivals(rival),
  );
}

/** The lowest group that the ticket shares with three other owners. */
function meetingGroup(ticket: Ticket, rivals: readonly Ticket[], clock: QueueClock): number | undefined {
  const own = spreadOf(ticket, clock);
  const edges = rivals.flatMap((rival) => {
    const spread = spreadOf(rival, clock);
    const low = Math.max(spread.low, own.low);
    const high = Math.min(spread.high, own.high);
    const { owner } = rival;
    const [arrival, departure] = [
      { at: low, owner, change: 1 },
      { at: high + 1, owner, change: -1 },
    ];
    return low > high ? [] : [arrival, departure];
  });
  const present = new Map<string, number>();
  for (const { at, owner, change } of edges.sort((a, b) => a.at - b.at || a.change - b.change)) {
    const count = (present.get(owner) ?? 0) + change;
    if (count === 0) present.delete(owner);
    else present.set(owner, count);
    if (present.size === FOURSOME - 1) return at;
  }
  return undefined;
}

/** A valid foursome that has this ticket, if there is any. A keeper may not choose it, since it serves the oldest. */
export function foursomeWith<Waiting extends Ticket>(
  ticket: Waiting,
  queue: readonly Waiting[],
  clock: QueueClock,
): Four<Waiting> | undefined {
  const rivals = waitsForLiveRivals(ticket) ? rivalsOf(ticket, queue) : [];
  const group = meetingGroup(ticket, rivals, clock);
  if (group === undefined) return undefined;
  const oldestByOwner = new Map<string, Waiting>();
  for (const rival of rivals.sort(oldestFirst)) {
    const { low, high } = spreadOf(rival, clock);
    if (low <= group && group <= high && !oldestByOwner.has(rival.owner)) oldestByOwner.set(rival.owner, rival);
  }
  const [a, b, c] = oldestByOwner.values();
  return a && b && c && [ticket, a, b, c];
}

/** Why a ticket is still in the queue. Older tickets are served first, and may yet take the rivals that it counts on. */
export function waitOf(ticket: Ticket, queue: readonly Ticket[], clock: QueueClock): Wait {
  const rivals = rivalsOf(ticket, queue);
  const missing = FOURSOME - 1 - new Set(rivals.map(({ owner }) => owner)).size;
  if (missing > 0) return { for: "owners", missing };

  const fitsAt = (now: number): boolean => meetingGroup(ticket, rivals, { ...clock, now }) !== undefined;
  if (fitsAt(clock.now)) return { for: "keeper" };
  // Spreads only grow, so the first moment that fits can be bisected.
  const farthest = rivals.reduce((most, { group }) => Math.max(most, Math.abs(group - ticket.group)), 0);
  const latest = Math.max(clock.now, ticket.enteredAt) + farthest * clock.spreadStep;
  return { for: "spreads", until: bisect(clock.now + 1, latest, fitsAt) };
}
