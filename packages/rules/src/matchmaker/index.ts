import type { Four } from "../league.ts";
import { lookup } from "../lookup.ts";
import { oldestFirst, type QueueClock, type Ticket, waitsForLiveRivals } from "../queue.ts";
import {
  ascendingPlaces,
  type Columns,
  columnsOf,
  FOURSOME,
  meetingPoints,
  OpenPoints,
  pointsBelow,
} from "./points.ts";
import { type Candidate, Overlaps } from "./overlaps.ts";

/**
 * Every live battle that the queue holds, oldest first: of all valid foursomes the first in order of (entry time, id),
 * member by member, and so on with the tickets that remain. Takes O(n log n) time.
 */
export function matchTickets<Waiting extends Ticket>(tickets: readonly Waiting[], clock: QueueClock): Four<Waiting>[] {
  if (!hasFourOwners(tickets)) return [];
  const leagues = Map.groupBy(tickets.filter(waitsForLiveRivals), ({ league }) => league);
  return [...leagues.values()].flatMap((queue) => matchLeague(queue, clock)).sort((a, b) => oldestFirst(a[0], b[0]));
}

function hasFourOwners(tickets: readonly Ticket[]): boolean {
  const owners = new Set<string>();
  return tickets.some(({ owner }) => owners.add(owner).size === FOURSOME);
}

function matchLeague<Waiting extends Ticket>(tickets: readonly Waiting[], clock: QueueClock): Four<Waiting>[] {
  const columns = columnsOf(tickets, clock);
  const points = meetingPoints(columns);
  if (points.length === 0) return [];
  const candidates = candidatesOf(columns, points);
  const overlaps = new Overlaps(points.length, candidates);
  const open = new OpenPoints(points.length);
  const foursomes: Four<Waiting>[] = [];
  for (const oldest of candidates) {
    if (oldest.gone) continue;
    const members = gather(oldest, overlaps, open);
    for (const member of members ?? [oldest]) member.gone = true;
    if (!members) continue;
    const ticket = (seat: number): Waiting => lookup(tickets, lookup(members, seat, "member").place, "ticket");
    foursomes.push([ticket(0), ticket(1), ticket(2), ticket(3)]);
  }
  return foursomes;
}

/** The tickets that cover a meeting point, oldest first. */
function candidatesOf({ owners, lows, highs, times, ids }: Columns, points: readonly number[]): Candidate[] {
  const candidates: Candidate[] = [];
  ascendingPlaces(owners.length, times, ids).forEach((place, rank) => {
    const low = pointsBelow(points, lows[place] ?? 0);
    const high = pointsBelow(points, (highs[place] ?? 0) + 1) - 1;
    if (low <= high) candidates.push({ place, rank, owner: lookup(owners, place, "ticket"), low, high, gone: false });
  });
  return candidates;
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
