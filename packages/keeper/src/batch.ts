import { type Batch, type BatchResult, type SignedRound, type Start, withHeadroom } from "#client";
import { least, summaryOf } from "#node";

interface Costed {
  /** It only chooses how many items to try: the node's estimate decides. */
  readonly guessedGas: bigint;
  /** What the gas limit must hold for it, on top of the estimate. */
  readonly spareGas?: bigint;
}

export interface ResultItem extends BatchResult, Costed {
  /** Absent if the Beacon has the round already. */
  readonly round: SignedRound | undefined;
}

/** One battle to settle or to start. */
export type Item = ResultItem | (Costed & { readonly start: Start });

export type Load = Required<Batch>;

/** Takes items for as long as their guessed gas fits in a budget. It takes the first whatever that costs. */
export class Basket {
  readonly items: Item[] = [];
  readonly #rounds = new Set<number>();
  readonly #gasOfRound: bigint;
  #room: bigint;

  constructor(budget: bigint, gasOfRound: bigint) {
    this.#gasOfRound = gasOfRound;
    this.#room = budget;
  }

  add(item: Item): boolean {
    const round = "round" in item ? item.round?.round : undefined;
    const isNewRound = round !== undefined && !this.#rounds.has(round);
    const gas = withHeadroom(item.guessedGas + (isNewRound ? this.#gasOfRound : 0n)) + (item.spareGas ?? 0n);
    if (gas > this.#room && this.items.length > 0) return false;
    if (isNewRound) this.#rounds.add(round);
    this.#room -= gas;
    this.items.push(item);
    return true;
  }
}

export function batchOf(items: readonly Item[]): Load {
  const settled = items.filter((item) => "battleId" in item);
  const rounds = new Map(settled.flatMap(({ round }) => (round ? [[round.round, round] as const] : [])));
  return {
    rounds: [...rounds.values()],
    results: settled.map(({ battleId, fingerprint, verdict }) => ({ battleId, fingerprint, verdict })),
    starts: items.flatMap((item) => ("start" in item ? [item.start] : [])),
  };
}

/**
 * The batch of as many of the first items as fit in the budget. A single item goes whatever it costs. `affordableFor`
 * gives a lower budget where the batch has to pay for more than its gas.
 */
export async function fitBatch(
  items: readonly Item[],
  budget: bigint,
  gasOf: (batch: Load) => Promise<bigint>,
  affordableFor?: (batch: Load, gas: bigint) => Promise<bigint>,
): Promise<{ readonly batch: Load; readonly gas: bigint }> {
  for (let count = items.length; ;) {
    const tried = items.slice(0, count);
    const batch = batchOf(tried);
    const spareGas = tried.reduce((sum, item) => sum + (item.spareGas ?? 0n), 0n);
    try {
      const gas = (await gasOf(batch)) + spareGas;
      const room = least(budget, (await affordableFor?.(batch, gas)) ?? budget);
      if (gas <= room || count === 1) return { batch, gas };
      count = Math.max(1, Number((BigInt(count) * room) / gas));
    } catch (error) {
      // Past its own cap a node gives no figure, only an error: about gas, or a bare revert from an inner call.
      if (count === 1 || !/gas|revert/i.test(summaryOf(error))) throw error;
      count = Math.ceil(count / 2);
    }
  }
}
