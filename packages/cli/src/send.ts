import type { Hex, TransactionReceipt } from "viem";
import { getTransactionCount } from "viem/actions";
import { TransactionRevertedError } from "#client";
import { PassingFaultError, type Request, type SigningWallet, transact } from "#node";
import { warn } from "./terminal.ts";

export async function sendAlone(wallet: SigningWallet, request: Request): Promise<TransactionReceipt> {
  const { address } = wallet.account;
  const nonce = await getTransactionCount(wallet, { address, blockTag: "pending" });
  // A command that is run again after a time-out must not post a bond, or add a league, twice.
  if (nonce > (await getTransactionCount(wallet, { address, blockTag: "latest" }))) {
    throw new PassingFaultError(`${address} has a transaction pending. Once it is mined, see \`arena status\`.`);
  }
  let last: Hex | undefined;
  const beforeSend = (hash: Hex): void => console.error(`Sending ${(last = hash)}`);
  return transact(wallet, request, { nonce, beforeSend }).catch((error: unknown) => {
    if (last && !(error instanceof TransactionRevertedError)) {
      warn(`${last} may still be mined. See \`arena status\` before you run this again.`);
    }
    throw error;
  });
}
