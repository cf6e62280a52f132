import { type Candidate, Line, older } from "./line.ts";

/** A segment tree over the meeting points that finds the oldest candidate overlapping a range, in logarithmic time. */
export class Overlaps {
  readonly #size: number;
  /** By node: the candidates that cover all of it, and those whose range begins in it. */
  readonly #covering: (Line | undefined)[];
  readonly #beginning: (Line | undefined)[];

  /** The candidates come oldest first. */
  constructor(size: number, candidates: readonly Candidate[]) {
    this.#size = size;
    this.#covering = new Array<Line | undefined>(2 * size).fill(undefined);
    this.#beginning = this.#covering.slice();
    for (const candidate of candidates) {
      this.#eachWithin(candidate.low, candidate.high, (node) => (this.#covering[node] ??= new Line()).push(candidate));
      for (let node = candidate.low + size; node > 0; node >>= 1)
        (this.#beginning[node] ??= new Line()).push(candidate);
    }
  }

  oldestExcept(owners: readonly string[], low: number, high: number): Candidate | undefined {
    // A range overlaps low..high when it covers low, or begins after low and not after high.
    let oldest: Candidate | undefined;
    for (let node = low + this.#size; node > 0; node >>= 1) {
      oldest = older(oldest, this.#covering[node]?.oldestExcept(owners));
    }
    this.#eachWithin(low + 1, high, (node) => {
      oldest = older(oldest, this.#beginning[node]?.oldestExcept(owners));
    });
    return oldest;
  }

  /** Visits the fewest nodes that together are exactly low..high. */
  #eachWithin(low: number, high: number, visit: (node: number) => void): void {
    for (let left = low + this.#size, right = high + this.#size + 1; left < right; left >>= 1, right >>= 1) {
      if (left & 1) visit(left++);
      if (right & 1) visit(--right);
    }
  }
}
