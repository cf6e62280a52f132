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

export function older(a: Candidate | undefined, b: Candidate | undefined): Candidate | undefined {
  return a === undefined || (b !== undefined && b.rank < a.rank) ? b : a;
}

/**
 * Candidates, oldest first. Those that a search passes over move to a pile for their owner, so that an owner with
 * many tickets is passed over once and not by every search. A search excludes three owners at most, so there are
 * never more than three piles that hold a ticket.
 */
export class Line {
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
