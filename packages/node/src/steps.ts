import type { Hex, TransactionReceipt } from "viem";
import { getTransaction, getTransactionCount } from "viem/actions";
import { TransactionRevertedError, type Wallet } from "#client";
import { receiptOf, type Request } from "./sender/backend.ts";
import { transact } from "./sender/transact.ts";

const TRIES_A_STEP = 3;

/** One step is one nonce, under which several transactions may have been signed. At most one of them is mined. */
export interface Attempt {
  readonly nonce: number;
  readonly hashes: readonly Hex[];
}

/** By the name of the step. */
export type Attempts = Readonly<Record<string, Attempt>>;

export type StepRunner = (name: string, request: Request) => Promise<TransactionReceipt>;

export interface StepListeners {
  /** Called before each transaction is sent, so that what it stores is never behind the chain. */
  readonly onAttempts: (attempts: Attempts) => void;
  readonly onStep?: (name: string) => void;
}

/** A step's name proves nothing: under it, another build may have deployed other code, or called another arena. */
async function carriedOut(wallet: Wallet, receipt: TransactionReceipt, { to, data }: Request): Promise<boolean> {
  if (receipt.status !== "success" || receipt.to?.toLowerCase() !== to?.toLowerCase()) return false;
  return (await getTransaction(wallet, { hash: receipt.transactionHash })).input === data.toLowerCase();
}

/** Runs named transactions one after another, each exactly once over any number of interrupted runs. */
export function stepRunner(wallet: Wallet, earlier: Attempts, listeners: StepListeners): StepRunner {
  let attempts = earlier;
  // A node that lags would hand out the last step's nonce again.
  let leastNonce = 0;

  /** The nonce of an attempt that is not mined yet, so that nothing waits behind it, or else the next free one. */
  async function nextNonce(): Promise<number> {
    const countAt = async (blockTag: "latest" | "pending"): Promise<number> =>
      Math.max(leastNonce, await getTransactionCount(wallet, { address: wallet.account.address, blockTag }));
    const [mined, pending] = [await countAt("latest"), await countAt("pending")];
    const open = Object.values(attempts).filter(({ nonce }) => nonce >= mined);
    return Math.min(pending, ...open.map(({ nonce }) => nonce));
  }

  async function run(name: string, request: Request, triesLeft = TRIES_A_STEP): Promise<TransactionReceipt> {
    const tried = attempts[name];
    // In this order, a transaction that is mined between the two looks is not taken for lost.
    const nonce = await nextNonce();
    const found = await receiptOf(wallet, tried?.hashes ?? []);
    if (tried && found && (await carriedOut(wallet, found, request))) {
      leastNonce = Math.max(leastNonce, tried.nonce + 1);
      return found;
    }

    listeners.onStep?.(name);
    const sentBefore = tried?.nonce === nonce ? tried.hashes : [];
    const hashes = new Set(sentBefore);
    const beforeSend = (hash: Hex): void => {
      attempts = { ...attempts, [name]: { nonce, hashes: [...hashes.add(hash)] } };
      listeners.onAttempts(attempts);
    };
    const receipt = await transact(wallet, request, { nonce, earlier: sentBefore, beforeSend }).catch(
      (error: unknown) => {
        if (!(error instanceof TransactionRevertedError) || triesLeft === 1) throw error;
      },
    );
    leastNonce = nonce + 1;
    // It may have run out of gas. If the contract refuses it, the new estimate says why, and nothing is sent.
    if (!receipt) return run(name, request, triesLeft - 1);
    const isOther = sentBefore.includes(receipt.transactionHash) && !(await carriedOut(wallet, receipt, request));
    return isOther ? run(name, request) : receipt;
  }

  return run;
}
