import { bisect, lookup } from "../lookup.ts";
import { type QueueClock, type Spread, spreadOf, type Ticket } from "../queue.ts";

const RADIX = 2 ** 11;

/** One league's tickets, field by field. A long queue's columns fit the processor's cache, and its objects do not. */
export interface Columns {
  readonly owners: readonly string[];
  readonly ids: Float64Array;
  readonly times: Float64Array;
  /** The ends of each spread. */
  readonly lows: Float64Array;
  readonly highs: Float64Array;
}

export function columnsOf(tickets: readonly Ticket[], clock: QueueClock): Columns {
  const column = (): Float64Array => new Float64Array(tickets.length);
  const [ids, times, lows, highs] = [column(), column(), column(), column()];
  const owners = tickets.map((ticket, place) => {
    const { low, high } = spreadOf(ticket, clock);
    ids[place] = ticket.id;
    times[place] = ticket.enteredAt;
    lows[place] = low;
    highs[place] = high;
    return ticket.owner;
  });
  return { owners, ids, times, lows, highs };
}

/**
 * The places 0 to `length` − 1, in ascending order of their whole-number keys, the first column foremost. It is a radix
 * sort, so it takes linear time.
 */
export function ascendingPlaces(length: number, ...columns: Float64Array[]): Int32Array {
  let places: Int32Array = new Int32Array(length).map((_, place) => place);
  for (const keys of columns.toReversed()) {
    let least = Infinity;
    let most = -Infinity;
    for (let place = 0; place < length; place++) {
      least = Math.min(least, keys[place] ?? 0);
      most = Math.max(most, keys[place] ?? 0);
    }
    for (let unit = 1; unit <= most - least; unit *= RADIX) places = byDigit(places, keys, least, unit);
  }
  return places;
}

/** One stable pass of counting sort. */
function byDigit(places: Int32Array, keys: Float64Array, least: number, unit: number): Int32Array {
  const digitAt = (place: number): number => (((keys[place] ?? 0) - least) / unit) & (RADIX - 1);
  const starts = new Int32Array(RADIX + 1);
  const add = (digit: number, count: number): number => (starts[digit] = (starts[digit] ?? 0) + count);
  for (let place = 0; place < places.length; place++) add(digitAt(place) + 1, 1);
  for (let digit = 1; digit < RADIX; digit++) add(digit, starts[digit - 1] ?? 0);
  const sorted = new Int32Array(places.length);
  places.forEach((place) => (sorted[add(digitAt(place), 1) - 1] = place));
  return sorted;
}

export const FOURSOME = 4;

/** The highest group that an owner is present in. */
interface Reach {
  readonly owner: string;
  readonly high: number;
}

/**
 * The groups worth looking at, ascending: those where a spread begins and four owners are present. Spreads that share
 * any group share the one at which the last of them begins.
 */
export function meetingPoints({ owners, lows, highs }: Columns): number[] {
  const points: number[] = [];
  // The four owners whose spreads, of those begun so far, reach highest. The highest comes first.
  const leaders: Reach[] = [];
  const reachOfFour = (): number => leaders[FOURSOME - 1]?.high ?? -Infinity;
  for (const place of ascendingPlaces(owners.length, lows)) {
    const low = lows[place] ?? 0;
    const high = highs[place] ?? 0;
    if (high > reachOfFour()) promote(leaders, { owner: lookup(owners, place, "ticket"), high });
    if (low <= reachOfFour() && points.at(-1) !== low) points.push(low);
  }
  return points;
}

/** Puts a reach in its place among the leaders, in exchange for its owner's lower one or else for the last. */
function promote(leaders: Reach[], reach: Reach): void {
  const own = leaders.findIndex(({ owner }) => owner === reach.owner);
  let place = own < 0 ? Math.min(leaders.length, FOURSOME - 1) : own;
  if (reach.high <= (leaders[place]?.high ?? -Infinity)) return;
  for (let ahead = leaders[place - 1]; ahead && ahead.high < reach.high; ahead = leaders[place - 1]) {
    leaders[place--] = ahead;
  }
  leaders[place] = reach;
}

/** How many of the ascending points lie below this group. */
export function pointsBelow(points: readonly number[], group: number): number {
  return bisect(0, points.length, (place) => (points[place] ?? group) >= group);
}

/** The meeting points that may still hold a foursome. Closed ones are skipped by union-find. */
export class OpenPoints {
  readonly #above: Int32Array;
  readonly #below: Int32Array;

  constructor(size: number) {
    this.#above = Int32Array.from({ length: size }, (_, point) => point);
    this.#below = this.#above.slice();
  }

  /** The part of low..high from its first open point to its last, if it has any. */
  trim(low: number, high: number): Spread | undefined {
    const first = follow(this.#above, low);
    return first > high ? undefined : { low: first, high: follow(this.#below, high) };
  }

  close({ low, high }: Spread): void {
    for (let point = follow(this.#above, low); point <= high; point = follow(this.#above, point)) {
      this.#above[point] = point + 1;
      this.#below[point] = point - 1;
    }
  }
}

function follow(links: Int32Array, start: number): number {
  let point = start;
  for (let next = links[point] ?? point; next !== point; next = links[point] ?? point) {
    point = links[point] = links[next] ?? next;
  }
  return point;
}
