/** A ticket during matching. Its range is in meeting points, not in groups. */
export interface Candidate {
  /** Its index in the columns. */
  readonly place: number;
  /** Where it comes in the order of (entry time, id). */
  readonly rank: number;
  readonly owner: string;
  readonly low: number;
  readonly high: number;
  /** Matched, or known to fit no foursome. */
  gone: boolean;
}

interface Pile {
  readonly owner: string;
  readonly candidates: Candidate[];
  head: number;
}

function older(a: Candidate | undefined, b: Candidate | undefined): Candidate | undefined {
  return a === undefined || (b !== undefined && b.rank < a.rank) ? b : a;
}

/**
 * Candidates, oldest first. Those that a search passes over move to a pile for their owner, so that an owner with
 * many tickets is passed over once and not by every search. A search excludes three owners at most, so there are
 * never more than three piles that hold a ticket.
 */
class Line {
  readonly #candidates: Candidate[] = [];
  #cursor = 0;
  #piles: Pile[] = [];

  push(candidate: Candidate): void {
    this.#candidates.push(candidate);
  }

  oldestExcept(owners: readonly string[]): Candidate | undefined {
    let oldest: Candidate | undefined;
    for (const pile of this.#piles) {
      while (pile.candidates[pile.head]?.gone) pile.head++;
      if (!owners.includes(pile.owner)) oldest = older(oldest, pile.candidates[pile.head]);
    }
    return oldest ?? this.#advance(owners);
  }

  #advance(owners: readonly string[]): Candidate | undefined {
    for (let next = this.#candidates[this.#cursor]; next; next = this.#candidates[++this.#cursor]) {
      if (next.gone) continue;
      if (!owners.includes(next.owner)) return next;
      this.#pileOf(next.owner).candidates.push(next);
    }
    return undefined;
  }

  #pileOf(owner: string): Pile {
    let pile = this.#piles.find((candidate) => candidate.owner === owner);
    if (!pile) {
      pile = { owner, candidates: [], head: 0 };
      this.#piles = [...this.#piles.filter(({ candidates, head }) => head < candidates.length), pile];
    }
    return pile;
  }
}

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
