import type { Account, Chain, Client, Hex, TransactionReceipt, Transport } from "viem";
import { sendTransaction, waitForTransactionReceipt } from "viem/actions";
import type { Call } from "./calls.ts";

/** A viem client with an account. */
export type Wallet = Client<Transport, Chain | undefined, Account>;

export class TransactionRevertedError extends Error {
  override readonly name = "TransactionRevertedError";

  constructor(hash: Hex) {
    super(`Transaction ${hash} was mined, but reverted.`);
  }
}

export async function confirmed(client: Client, hash: Hex): Promise<TransactionReceipt> {
  const receipt = await waitForTransactionReceipt(client, { hash });
  if (receipt.status !== "success") throw new TransactionRevertedError(receipt.transactionHash);
  return receipt;
}

/** Sends one call and waits until it is mined. It never raises the fee, so it suits a person at a terminal. */
export async function send(wallet: Wallet, call: Call): Promise<TransactionReceipt> {
  return confirmed(wallet, await sendTransaction(wallet, { ...call, chain: wallet.chain ?? null }));
}
