import type { Batch, BatchResult, SignedRound } from "#client";
import type { Four } from "#rules";
import { describeError } from "./problems.ts";

/** One battle to settle or to start. */
export type Item =
  | (BatchResult & {
      /** Absent if the Beacon has the round already. */
      readonly round: SignedRound | undefined;
    })
  | {
      readonly foursome: Four<number>;
      /** What the gas limit must hold for it, on top of the estimate. */
      readonly spareGas: bigint;
    };

/** Rough gas limits. They only choose how many items to try: the node's estimate decides. */
export const GUESSED_GAS = {
  round: 200_000n,
  settle: (squadSize: number): bigint => 110_000n + 45_000n * BigInt(squadSize),
  start: (squadSize: number): bigint => 45_000n + 20_000n * BigInt(squadSize),
};

export function batchOf(items: readonly Item[]): Batch {
  const settled = items.filter((item) => "battleId" in item);
  const rounds = new Map(settled.flatMap(({ round }) => (round ? [[round.round, round] as const] : [])));
  return {
    rounds: [...rounds.values()],
    results: settled.map(({ battleId, fingerprint, verdict }) => ({ battleId, fingerprint, verdict })),
    foursomes: items.flatMap((item) => ("foursome" in item ? [item.foursome] : [])),
  };
}

/** The batch of as many of the first items as fit in the budget. A single item goes whatever it costs. */
export async function fitBatch(
  items: readonly Item[],
  budget: bigint,
  gasOf: (batch: Batch) => Promise<bigint>,
): Promise<{ readonly batch: Batch; readonly gas: bigint }> {
  for (let count = items.length; ;) {
    const tried = items.slice(0, count);
    const batch = batchOf(tried);
    const spareGas = tried.reduce((sum, item) => sum + ("foursome" in item ? item.spareGas : 0n), 0n);
    try {
      const gas = (await gasOf(batch)) + spareGas;
      if (gas <= budget || count === 1) return { batch, gas };
      count = Math.max(1, Number((BigInt(count) * budget) / gas));
    } catch (error) {
      // Past its own cap a node gives no figure, only an error: about gas, or a bare revert from an inner call.
      if (count === 1 || !/gas|revert/i.test(describeError(error))) throw error;
      count = Math.ceil(count / 2);
    }
  }
}
