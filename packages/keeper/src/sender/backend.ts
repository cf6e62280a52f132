import { BaseError, type Hex, RpcRequestError, type TransactionReceipt, TransactionReceiptNotFoundError } from "viem";
import {
  estimateMaxPriorityFeePerGas,
  getBlock,
  getTransactionCount,
  getTransactionReceipt,
  sendRawTransaction,
} from "viem/actions";
import type { Call, Wallet } from "#client";
import { describeError } from "../problems.ts";
import type { Fees, Market } from "./fees.ts";

export interface Transaction extends Call, Fees {
  readonly gas: bigint;
  readonly nonce: number;
}

/** All that the sender needs of a key and a node. */
export interface Backend {
  market(): Promise<Market>;
  /** How many of the key's transactions are mined, or also those that the node holds for a block. */
  nonce(blockTag: "latest" | "pending"): Promise<number>;
  blockHash(number: bigint): Promise<Hex>;
  sign(transaction: Transaction): Promise<Hex>;
  broadcast(bytes: Hex): Promise<unknown>;
  receipt(hash: Hex): Promise<TransactionReceipt | undefined>;
}

export function backendOf(wallet: Wallet, chainId: number): Backend {
  const { account } = wallet;
  if (account.type !== "local") throw new Error("The wallet must hold its key: pass one made by privateKeyToAccount.");
  return {
    async market() {
      const [block, tip] = await Promise.all([getBlock(wallet), estimateMaxPriorityFeePerGas(wallet)]);
      return { baseFee: block.baseFeePerGas ?? 0n, tip };
    },
    nonce: (blockTag) => getTransactionCount(wallet, { address: account.address, blockTag }),
    blockHash: async (blockNumber) => (await getBlock(wallet, { blockNumber })).hash,
    sign: (transaction) => account.signTransaction({ ...transaction, chainId, type: "eip1559" }),
    broadcast: (serializedTransaction) => sendRawTransaction(wallet, { serializedTransaction }),
    receipt: (hash) =>
      getTransactionReceipt(wallet, { hash }).catch((error: unknown) => {
        if (error instanceof TransactionReceiptNotFoundError) return undefined;
        throw error;
      }),
  };
}

/** What a node means when it does not take a transaction. After `unclear` it may well have it. */
export type Refusal = "known" | "nonce-used" | "underpriced" | "no-funds" | "unclear";

/** The wordings of geth, Erigon, reth, Besu, Nethermind, Hardhat and anvil, in lower case and without spaces. */
const WORDINGS: readonly (readonly [Refusal, RegExp])[] = [
  ["known", /alreadyknown|(?<!un)knowntransaction|alreadyimported|alreadyexists/],
  ["nonce-used", /noncetoolow|oldnonce|noncehasalreadybeenused/],
  ["underpriced", /underpriced|feetoolow|replacementnotallowed|couldnotreplace/],
  ["no-funds", /insufficientfunds|enoughfunds|upfrontcostexceeds/],
];

/** Nothing, if no node answered at all. */
export function refusalOf(error: unknown): Refusal | undefined {
  if (!(error instanceof BaseError && error.walk((cause) => cause instanceof RpcRequestError))) return undefined;
  const text = describeError(error)
    .toLowerCase()
    .replace(/[^a-z]/g, "");
  return WORDINGS.find(([, wording]) => wording.test(text))?.[0] ?? "unclear";
}
