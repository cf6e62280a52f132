import {
  BlockNotFoundError,
  type Client,
  type Hex,
  RpcRequestError,
  type TransactionReceipt,
  TransactionReceiptNotFoundError,
} from "viem";
import {
  estimateMaxPriorityFeePerGas,
  getBlock,
  getTransactionCount,
  getTransactionReceipt,
  sendRawTransaction,
} from "viem/actions";
import { causeOf, type Request, type Wallet } from "#client";
import type { Fees, Market } from "./fees.ts";

export type { Request };

export interface Transaction extends Request, Fees {
  readonly gas: bigint;
  readonly nonce: number;
}

/** All that the sender needs of a key and a node. */
export interface Backend {
  market(): Promise<Market>;
  /** How many of the key's transactions are mined, or also those that the node holds for a block. */
  nonce(blockTag: "latest" | "pending"): Promise<number>;
  blockHash(number: bigint): Promise<Hex>;
  hasBlock(number: bigint): Promise<boolean>;
  sign(transaction: Transaction): Promise<Hex>;
  broadcast(bytes: Hex): Promise<unknown>;
  receipt(hashes: readonly Hex[]): Promise<TransactionReceipt | undefined>;
}

/** The receipt of whichever of these offers was mined. The newest is the likeliest. */
export async function receiptOf(client: Client, hashes: readonly Hex[]): Promise<TransactionReceipt | undefined> {
  for (const hash of hashes.toReversed()) {
    try {
      return await getTransactionReceipt(client, { hash });
    } catch (error) {
      if (!(error instanceof TransactionReceiptNotFoundError)) throw error;
    }
  }
  return undefined;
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
    hasBlock: (blockNumber) =>
      getBlock(wallet, { blockNumber }).then(Boolean, (error: unknown) => {
        if (error instanceof BlockNotFoundError || wordsOf(error) !== undefined) return false;
        throw error;
      }),
    sign: (transaction) => account.signTransaction({ ...transaction, chainId, type: "eip1559" }),
    broadcast: (serializedTransaction) => sendRawTransaction(wallet, { serializedTransaction }),
    receipt: (hashes) => receiptOf(wallet, hashes),
  };
}

/** What a node means when it does not take a transaction. After `unclear` it may well have it. */
export type Refusal = "known" | "nonce-used" | "underpriced" | "no-funds" | "unclear";

/** The wordings of geth, Erigon, reth, Besu, Nethermind, Hardhat and anvil, in lower case and without spaces. */
const WORDINGS: readonly (readonly [Refusal, RegExp])[] = [
  ["known", /alreadyknown|(?<!un)knowntransaction|alreadyimported|alreadyexists/],
  ["nonce-used", /noncetoolow|oldnonce|noncehasalreadybeenused/],
  ["underpriced", /underpriced|feetoolow|replacementnotallowed|couldnotreplace|(price|fee)below(configured)?minimum/],
  ["no-funds", /insufficientfunds|enoughfunds|upfrontcostexceeds|exceeds.*balance/],
];

/** What a node said in refusing a request. Nothing, if no node answered at all. */
export function wordsOf(error: unknown): string | undefined {
  return causeOf(error, RpcRequestError)?.details.replace(/\s+/g, " ").trim();
}

export function refusalIn(words: string): Refusal {
  const letters = words.toLowerCase().replace(/[^a-z]/g, "");
  return WORDINGS.find(([, wording]) => wording.test(letters))?.[0] ?? "unclear";
}
