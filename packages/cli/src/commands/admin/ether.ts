import type { Address } from "viem";
import { estimateFeesPerGas, estimateGas, getBalance } from "viem/actions";
import { ether } from "#client";
import { addressOf, NeedsPersonError, openRpc, openWallet, rollupFeeOf, rpcUrlsOf, type SigningWallet } from "#node";
import { confirm } from "../../terminal.ts";
import type { AdminFlags } from "./actions.ts";
import { sendAlone } from "./send.ts";

/** The balance, less what the transaction may cost if fees double. */
async function spendable(wallet: SigningWallet, to: Address): Promise<bigint> {
  const { address } = wallet.account;
  const balance = await getBalance(wallet, { address });
  if (balance === 0n) return 0n;
  const gas = await estimateGas(wallet, { account: address, to, value: 1n, prepare: false });
  const { maxFeePerGas } = await estimateFeesPerGas(wallet);
  const rollupFee = await rollupFeeOf({ client: wallet }, { to, data: "0x", value: balance }, gas);
  return balance - 2n * (gas * maxFeePerGas + rollupFee);
}

/** It needs no arena, so it also serves a key whose arena is long gone. */
export async function sendEther(flags: AdminFlags & { readonly to: string }): Promise<void> {
  const to = addressOf(flags.to);
  const wallet = await openWallet(await openRpc(rpcUrlsOf(flags)), flags, "cronKeeper");
  const from = wallet.account.address;
  if (from === to) throw new NeedsPersonError(`The key is that of ${to} itself. Name the other key, or another --to.`);
  const value = flags.amount ?? (await spendable(wallet, to));
  if (value <= 0n) throw new NeedsPersonError(`There is nothing to send from ${from}, once its gas is paid.`);
  await confirm(`Send ${ether(value)} from ${from} to ${to}?`, flags);
  await sendAlone(wallet, { to, data: "0x", value });
  console.log(`Sent ${ether(value)} to ${to}.`);
}
