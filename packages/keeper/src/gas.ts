import { estimateGas } from "viem/actions";
import { type Call, type LeagueListing, withHeadroom } from "#client";
import type { Head } from "./head.ts";

/** EIP-7825 allows no transaction more. */
export const TRANSACTION_GAS_CAP = 16_777_216n;

/** To read one more bot in each of four squads, and to emit them. */
const GAS_A_SQUAD_PLACE = 13_000n;
/** To ask for the owners of all six pairs of tickets, as the arena does when their tags are alike. */
const GAS_FOR_ALIKE_TAGS = 26_000n;

/**
 * What a start can cost beyond its estimate. A foursome names only ticket ids, so ahead of the keeper's transaction its
 * players can leave, and enter the same centers in the largest squads, from wallets whose tags are alike.
 */
export function spareGasOfStart(squadSize: number, leagues: readonly LeagueListing[]): bigint {
  const largest = Math.max(...leagues.map((league) => league.squadSize));
  return BigInt(largest - squadSize) * GAS_A_SQUAD_PLACE + GAS_FOR_ALIKE_TAGS;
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
