import type { Spread } from "../queue.ts";

export const FOURSOME = 4;

export interface OwnedSpread extends Spread {
  readonly owner: number;
}

/**
 * The groups worth looking at, ascending: those where a spread begins and four owners are present. Spreads that share
 * any group share the one at which the last of them begins.
 */
export function meetingPoints(spreads: readonly OwnedSpread[], ownerCount: number): number[] {
  const ending = spreads.toSorted((a, b) => a.high - b.high);
  const present = new Int32Array(ownerCount);
  const points: number[] = [];
  let owners = 0;
  let ended = 0;
  const count = (owner: number, change: 1 | -1): void => {
    const before = present[owner] ?? 0;
    present[owner] = before + change;
    owners += Math.sign(before + change) - Math.sign(before);
  };
  for (const { low, owner } of spreads.toSorted((a, b) => a.low - b.low)) {
    for (let next = ending[ended]; next && next.high < low; next = ending[++ended]) count(next.owner, -1);
    count(owner, 1);
    if (owners >= FOURSOME && points.at(-1) !== low) points.push(low);
  }
  return points;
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
