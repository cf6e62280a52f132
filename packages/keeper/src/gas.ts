import { estimateGas, estimateMaxPriorityFeePerGas } from "viem/actions";
import { type Call, type LeagueListing, withHeadroom } from "#client";
import type { Head } from "./head.ts";

/** EIP-7825 allows no transaction more. */
export const TRANSACTION_GAS_CAP = 16_777_216n;

export type BattleKind = "live" | "echo";

/** Gas that was measured: what a battle costs with one bot a ticket, and for each more. */
const START = { live: [48_000n, 13_000n], echo: [42_000n, 16_000n] } as const;
const SETTLE = { live: [46_000n, 26_000n], echo: [26_000n, 7000n] } as const;
const REWARD = 55_000n;
export const GAS_OF_ROUND = 150_000n;
/** What battles that start together share: two transactions, their cold reads, and a round. */
export const GAS_OF_BATCH = GAS_OF_ROUND + 88_000n;

function bySquad([first, eachMore]: readonly [bigint, bigint], squadSize: number): bigint {
  return first + eachMore * BigInt(squadSize - 1);
}

export function guessedGasOfStart(kind: BattleKind, squadSize: number): bigint {
  return bySquad(START[kind], squadSize);
}

export function guessedGasOfSettle(kind: BattleKind, squadSize: number, isRewarded: boolean): bigint {
  return bySquad(SETTLE[kind], squadSize) + (isRewarded ? REWARD : 0n);
}

/** What one more battle adds to a batch, from start to settle. One echo battle in four has a reward. */
export function gasOfBattle(kind: BattleKind, squadSize: number): bigint {
  const reward = kind === "live" ? REWARD : REWARD / 4n;
  return guessedGasOfStart(kind, squadSize) + guessedGasOfSettle(kind, squadSize, false) + reward;
}

const NEW_WORD = 22_100n;
/** To read and to emit one more bot of a ticket. */
const GAS_A_BOT = 3250n;
/** To ask for the owners of all six pairs of tickets, as the arena does when their tags are alike. */
const GAS_FOR_ALIKE_TAGS = 26_000n;

/**
 * What any batch can cost beyond its estimate, once another keeper's has come between: its first result is then out of
 * order, and its reward and battle ids may each open a word of a set.
 */
export const SPARE_GAS_OF_BATCH = 3n * NEW_WORD;

/**
 * What a start can cost beyond its estimate. It names only ticket ids, so ahead of the keeper's transaction players can
 * leave, and enter the same centers in the largest squads, from wallets whose tags are alike. An echo ticket may then
 * be the first of its pool, which takes two new words, and have wings, which take one.
 */
export function spareGasOfStart(kind: BattleKind, squadSize: number, leagues: readonly LeagueListing[]): bigint {
  const moreBots = BigInt(Math.max(...leagues.map((league) => league.squadSize)) - squadSize);
  if (kind === "live") return 4n * moreBots * GAS_A_BOT + GAS_FOR_ALIKE_TAGS;
  return moreBots * GAS_A_BOT + (squadSize === 1 && moreBots > 0n ? 3n : 2n) * NEW_WORD;
}

/** What one gas would cost now. */
export async function gasPriceAt({ connection, baseFee }: Head): Promise<bigint> {
  return baseFee + (await estimateMaxPriorityFeePerGas(connection.client));
}

/** A call's gas limit. */
export async function gasFor({ connection, address, number }: Head, call: Call): Promise<bigint> {
  // In the plan's own block. In a later one a rival's batch may make ours look cheap, and then be reorged away.
  const estimate = await estimateGas(connection.client, {
    ...call,
    account: address,
    blockNumber: number,
    prepare: false,
  });
  return withHeadroom(estimate);
}
