import { setTimeout as sleep } from "node:timers/promises";
import {
  type Address,
  type Hex,
  keccak256,
  type Transaction,
  TransactionNotFoundError,
  type TransactionReceipt,
  TransactionReceiptNotFoundError,
} from "viem";
import {
  estimateFeesPerGas,
  estimateGas,
  getTransaction,
  getTransactionCount,
  getTransactionReceipt,
  sendRawTransaction,
  signTransaction,
} from "viem/actions";
import { TransactionRevertedError, type Wallet } from "../send.ts";
import { PassingFaultError } from "./faults.ts";

const PATIENCE_MS = 180_000;

/** One step is one nonce, under which several transactions may have been signed. At most one of them is mined. */
export interface Attempt {
  readonly nonce: number;
  readonly hashes: readonly Hex[];
}

/** By the name of the step. */
export type Attempts = Readonly<Record<string, Attempt>>;

/** With no `to`, it creates a contract. */
export interface StepRequest {
  readonly to?: Address;
  readonly data: Hex;
}

export type StepRunner = (name: string, request: StepRequest) => Promise<TransactionReceipt>;

export interface StepListeners {
  /** Called before each transaction is sent, so that what it stores is never behind the chain. */
  readonly onAttempts: (attempts: Attempts) => void;
  readonly onStep?: (name: string) => void;
}

async function firstFound<Found>(
  hashes: readonly Hex[],
  find: (hash: Hex) => Promise<Found>,
): Promise<Found | undefined> {
  for (const hash of hashes.toReversed()) {
    try {
      return await find(hash);
    } catch (error) {
      if (!(error instanceof TransactionNotFoundError || error instanceof TransactionReceiptNotFoundError)) throw error;
    }
  }
  return undefined;
}

function receiptOf(wallet: Wallet, hashes: readonly Hex[]): Promise<TransactionReceipt | undefined> {
  return firstFound(hashes, (hash) => getTransactionReceipt(wallet, { hash }));
}

function nonceAt(wallet: Wallet, blockTag: "latest" | "pending"): Promise<number> {
  return getTransactionCount(wallet, { address: wallet.account.address, blockTag });
}

/** Whether an attempt's nonce is still to be used. It is not if something else took it, or if the chain was reset. */
async function isOpen(wallet: Wallet, { nonce }: Attempt): Promise<boolean> {
  return (await nonceAt(wallet, "latest")) <= nonce && nonce <= (await nonceAt(wallet, "pending"));
}

/** Nodes take a replacement only if it raises both fees by a tenth. */
function outbid(market: bigint, pending: bigint | undefined): bigint {
  const least = pending === undefined ? 0n : pending + pending / 8n + 1n;
  return market > least ? market : least;
}

/** Signs the step's transaction, unless one that is pending already pays enough. */
async function sign(
  wallet: Wallet,
  request: StepRequest,
  nonce: number,
  pending?: Transaction,
): Promise<Hex | undefined> {
  const { maxFeePerGas, maxPriorityFeePerGas } = await estimateFeesPerGas(wallet);
  const { maxFeePerGas: oldCap, maxPriorityFeePerGas: oldTip } = pending ?? {};
  if (pending && (oldCap ?? 0n) >= maxFeePerGas && (oldTip ?? 0n) >= maxPriorityFeePerGas) return undefined;
  const { to, data } = request;
  return signTransaction(wallet, {
    to,
    data,
    nonce,
    chain: wallet.chain ?? null,
    gas: pending?.gas ?? (await estimateGas(wallet, { to, data, account: wallet.account.address, prepare: false })),
    maxFeePerGas: outbid(maxFeePerGas, oldCap),
    maxPriorityFeePerGas: outbid(maxPriorityFeePerGas, oldTip),
  });
}

async function mined(wallet: Wallet, name: string, { hashes }: Attempt): Promise<TransactionReceipt> {
  for (const deadline = Date.now() + PATIENCE_MS; Date.now() < deadline; await sleep(wallet.pollingInterval)) {
    const receipt = await receiptOf(wallet, hashes);
    if (receipt?.status === "reverted") throw new TransactionRevertedError(receipt.transactionHash);
    if (receipt) return receipt;
  }
  throw new PassingFaultError(
    `The transaction to ${name} has not been mined. Run the same command again, which raises its fee if need be.`,
  );
}

/** Runs named transactions one after another, each exactly once over any number of interrupted runs. */
export function stepRunner(wallet: Wallet, earlier: Attempts, listeners: StepListeners): StepRunner {
  let attempts = earlier;
  // A node that lags would hand out the last step's nonce again.
  let leastNonce = 0;

  async function launch(name: string, request: StepRequest, open: Attempt | undefined): Promise<Attempt> {
    const { nonce, hashes } = open ?? { nonce: Math.max(leastNonce, await nonceAt(wallet, "pending")), hashes: [] };
    const pending = await firstFound(hashes, (hash) => getTransaction(wallet, { hash }));
    const serializedTransaction = await sign(wallet, request, nonce, pending);
    if (!serializedTransaction) return { nonce, hashes };
    const attempt = { nonce, hashes: [...new Set([...hashes, keccak256(serializedTransaction)])] };
    attempts = { ...attempts, [name]: attempt };
    listeners.onAttempts(attempts);
    await sendRawTransaction(wallet, { serializedTransaction }).catch(async (error: unknown) => {
      // A replacement is refused if the original was mined meanwhile.
      if (!(await receiptOf(wallet, hashes))) throw error;
    });
    return attempt;
  }

  return async (name, request) => {
    const tried = attempts[name];
    // In this order, a transaction that is mined between the two looks is not taken for lost.
    const open = tried && (await isOpen(wallet, tried)) ? tried : undefined;
    let receipt = await receiptOf(wallet, tried?.hashes ?? []);
    if (receipt?.status !== "success") {
      listeners.onStep?.(name);
      receipt = await mined(wallet, name, await launch(name, request, receipt ? undefined : open));
    }
    leastNonce = (attempts[name]?.nonce ?? 0) + 1;
    return receipt;
  };
}
