import type { Address, Hex, TransactionReceipt } from "viem";
import { getTransactionCount, sendTransaction } from "viem/actions";
import { confirmed } from "#client";
import { PassingFaultError } from "../faults.ts";
import type { SigningWallet } from "../wallet.ts";

/** Sends one transaction and waits for it. With no `to`, it creates a contract. */
export async function transact(
  wallet: SigningWallet,
  request: { readonly to?: Address; readonly data: Hex; readonly value?: bigint },
): Promise<TransactionReceipt> {
  const { address } = wallet.account;
  const nonce = await getTransactionCount(wallet, { address, blockTag: "pending" });
  // A command that is run again after a time-out must not post a bond, or add a league, twice.
  if (nonce > (await getTransactionCount(wallet, { address, blockTag: "latest" }))) {
    throw new PassingFaultError(`${address} has a transaction pending. Once it is mined, see \`arena status\`.`);
  }
  const hash = await sendTransaction(wallet, { ...request, nonce });
  console.error(`Sent ${hash}`);
  return confirmed(wallet, hash);
}
