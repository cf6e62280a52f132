import { type Address, zeroAddress } from "viem";
import { estimateGas, estimateMaxPriorityFeePerGas, getBalance, getBlock, getTransactionCount } from "viem/actions";
import {
  type Call,
  type Connection,
  countOpenBattles,
  LOCAL_CHAIN_ID,
  type Overview,
  readOverview,
  rollupFeeOf,
  withHeadroom,
} from "#client";
import type { Clock, PlannedBlock } from "#node";
import { type Problem, severityOf } from "./problems.ts";

/** What was read is believed for no longer than this, in case nodes on different forks had answered in turn. */
export const MEMORY_SECONDS = 600;

/** The one block that a pass reads. */
export interface Head extends PlannedBlock {
  /** Pinned to this block. */
  readonly connection: Connection;
  readonly overview: Overview;
  readonly openBattleCount: number;
  /** The account that acts. A dry run with no key has the zero address. */
  readonly address: Address;
  readonly balance: bigint;
  readonly baseFee: bigint;
  readonly gasLimit: bigint;
  /** Seconds by which the chain's clock is behind real time. */
  readonly lag: number;
}

/** The time that a block made now would have. Some chains make none until somebody sends a transaction. */
export function presentTime({ overview, lag }: { overview: Pick<Overview, "time">; lag: number }): number {
  return overview.time + Math.max(0, lag);
}

/** A local beacon follows its chain, so a local chain never lags. */
export function lagOf({ deployment }: Connection, clock: Clock, time: number): number {
  return deployment.chainId === LOCAL_CHAIN_ID ? 0 : Math.floor(clock.now() / 1000) - time;
}

/** Whether no reorg has replaced this block. It takes one request. */
export async function isInChain({ connection, number, hash }: Head): Promise<boolean> {
  // A reorg can leave the chain shorter.
  const block = await getBlock(connection.client, { blockNumber: number }).catch(() => undefined);
  return block?.hash === hash;
}

/** Reads go by the block's number, so a reorg between two of them can make a sound arena seem to need a person. */
export async function isMisread(head: Head, problems: readonly Problem[]): Promise<boolean> {
  return problems.some((problem) => severityOf(problem) === "person") && !(await isInChain(head));
}

/** Whether what was learnt from the time `since` up to this block may be relied on `now`. */
export async function stillHolds(head: Head, since: number, now: number): Promise<boolean> {
  return now - since < MEMORY_SECONDS && (await isInChain(head));
}

export async function readHead(latest: Connection, clock: Clock, address: Address = zeroAddress): Promise<Head> {
  const { client } = latest;
  const { number, hash, timestamp, baseFeePerGas, gasLimit } = await getBlock(client);
  const lag = lagOf(latest, clock, Number(timestamp));
  const connection = { ...latest, blockNumber: number };
  const [overview, nonce, balance] = await Promise.all([
    readOverview(connection),
    getTransactionCount(client, { address, blockNumber: number }),
    getBalance(client, { address, blockNumber: number }),
  ]);
  const openBattleCount = overview.openBattleCount ?? (await countOpenBattles(connection));
  const baseFee = baseFeePerGas ?? 0n;
  return { number, hash, nonce, connection, overview, openBattleCount, address, balance, baseFee, gasLimit, lag };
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

/** What a call would cost now if it used all of its gas limit, with a rollup's fees. */
export async function costAt(head: Head, call: Call, gas: bigint): Promise<bigint> {
  const [gasPrice, rollupFee] = await Promise.all([gasPriceAt(head), rollupFeeOf(head.connection, call, gas)]);
  return gas * gasPrice + rollupFee;
}
