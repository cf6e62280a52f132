import type { Four } from "../league.ts";
import { lookup } from "../lookup.ts";
import { oldestFirst, type QueueClock, spreadOf, type Ticket } from "../queue.ts";
import type { Candidate } from "./line.ts";
import { Overlaps } from "./overlaps.ts";
import { FOURSOME, meetingPoints, OpenPoints, pointsBelow } from "./points.ts";

/**
 * Every battle that the queue holds, oldest first: of all valid foursomes the first in order of (entry time, id),
 * member by member, and so on with the tickets that remain. Takes O(n log n) time.
 */
export function matchTickets<Waiting extends Ticket>(tickets: readonly Waiting[], clock: QueueClock): Four<Waiting>[] {
  const leagues = Map.groupBy(tickets.toSorted(oldestFirst), (ticket) => ticket.league);
  return [...leagues.values()].flatMap((queue) => matchLeague(queue, clock)).sort((a, b) => oldestFirst(a[0], b[0]));
}

function matchLeague<Waiting extends Ticket>(queue: readonly Waiting[], clock: QueueClock): Four<Waiting>[] {
  const { candidates, pointCount } = candidatesOf(queue, clock);
  const overlaps = new Overlaps(pointCount, candidates);
  const open = new OpenPoints(pointCount);
  const foursomes: Four<Waiting>[] = [];
  for (const oldest of candidates) {
    if (oldest.gone) continue;
    const members = gather(oldest, overlaps, open);
    for (const member of members ?? [oldest]) member.gone = true;
    if (!members) continue;
    const ticket = (seat: number): Waiting => lookup(queue, lookup(members, seat, "member").rank, "ticket");
    foursomes.push([ticket(0), ticket(1), ticket(2), ticket(3)]);
  }
  return foursomes;
}

function candidatesOf(queue: readonly Ticket[], clock: QueueClock): { candidates: Candidate[]; pointCount: number } {
  const owners = new Map<string, number>();
  const spreads = queue.map((ticket) => {
    const owner = owners.get(ticket.owner) ?? owners.size;
    owners.set(ticket.owner, owner);
    const { low, high } = spreadOf(ticket, clock);
    return { owner, low, high };
  });
  const points = meetingPoints(spreads, owners.size);
  const candidates: Candidate[] = [];
  spreads.forEach((spread, rank) => {
    const low = pointsBelow(points, spread.low);
    const high = pointsBelow(points, spread.high + 1) - 1;
    if (low <= high) candidates.push({ rank, owner: spread.owner, low, high, gone: false });
  });
  return { candidates, pointCount: points.length };
}

/**
 * The first foursome around the oldest ticket. Taking the oldest that fits, again and again, fails only where the
 * shared range has fewer than four owners. Tickets only ever leave, so that range is closed for good, which bounds
 * the retries of the whole queue by the number of points.
 */
function gather(oldest: Candidate, overlaps: Overlaps, open: OpenPoints): Candidate[] | undefined {
  for (let shared = open.trim(oldest.low, oldest.high); shared; shared = open.trim(oldest.low, oldest.high)) {
    const members = [oldest];
    const owners = [oldest.owner];
    for (;;) {
      const next = overlaps.oldestExcept(owners, shared.low, shared.high);
      if (!next) break;
      const narrowed = open.trim(Math.max(shared.low, next.low), Math.min(shared.high, next.high));
      if (!narrowed) {
        // Both ends of the shared range are open, so all of this ticket's range lies between them and is closed.
        next.gone = true;
        continue;
      }
      shared = narrowed;
      owners.push(next.owner);
      if (members.push(next) === FOURSOME) return members;
    }
    open.close(shared);
  }
  return undefined;
}
