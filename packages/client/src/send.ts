import type { Account, Chain, Client, Hex, TransactionReceipt, Transport } from "viem";
import { estimateGas, sendTransaction, waitForTransactionReceipt } from "viem/actions";
import type { Call } from "./calls.ts";

/** A viem client with an account. */
export type Wallet = Client<Transport, Chain | undefined, Account>;

export class TransactionRevertedError extends Error {
  override readonly name = "TransactionRevertedError";

  constructor(hash: Hex) {
    super(`Transaction ${hash} was mined, but reverted.`);
  }
}

/** A gas limit: the estimate, and a fifth for what may change before the transaction is mined, if only the time. */
export function withHeadroom(estimate: bigint): bigint {
  return estimate + estimate / 5n;
}

export async function confirmed(client: Client, hash: Hex): Promise<TransactionReceipt> {
  const receipt = await waitForTransactionReceipt(client, { hash });
  if (receipt.status !== "success") throw new TransactionRevertedError(receipt.transactionHash);
  return receipt;
}

/** Sends one call and waits until it is mined. It never raises the fee, so it suits a person at a terminal. */
export async function send(wallet: Wallet, call: Call): Promise<TransactionReceipt> {
  const gas = withHeadroom(await estimateGas(wallet, { ...call, account: wallet.account.address, prepare: false }));
  return confirmed(wallet, await sendTransaction(wallet, { ...call, gas, chain: wallet.chain ?? null }));
}
