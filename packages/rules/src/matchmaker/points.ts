import { lookup } from "../lookup.ts";
import type { Spread } from "../queue.ts";
import { ascendingPlaces, type Columns } from "./columns.ts";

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
  let low = 0;
  let high = points.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((points[middle] ?? group) < group) low = middle + 1;
    else high = middle;
  }
  return low;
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
