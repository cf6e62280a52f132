import { estimateGas, estimateMaxPriorityFeePerGas } from "viem/actions";
import { type Call, withHeadroom } from "#client";
import { rollupFeeOf } from "#node";
import type { Head } from "./head.ts";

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

/** What a call would cost now if it used all of its gas limit, with a rollup's fees. */
export async function costAt(head: Head, call: Call, gas: bigint): Promise<bigint> {
  const [gasPrice, rollupFee] = await Promise.all([gasPriceAt(head), rollupFeeOf(head.connection, call, gas)]);
  return gas * gasPrice + rollupFee;
}
