import { type Address, decodeFunctionData } from "viem";
import { call as simulate, estimateFeesPerGas, estimateGas, getBalance } from "viem/actions";
import {
  type Call,
  type Connection,
  ether,
  onArena,
  readOverview,
  readPendingAdmin,
  readPrices,
  rollupFeeOf,
  toJson,
} from "#client";
import {
  addressOf,
  NeedsPersonError,
  type Network,
  openNetwork,
  openRpc,
  openWallet,
  rpcUrlsOf,
  type SigningWallet,
} from "#node";
import { sendAlone } from "../../send.ts";
import { confirm, table } from "../../terminal.ts";
import { comingPrices, comingRows, termRows } from "../../terms.ts";
import * as actions from "./actions.ts";
import { deployReferee, leagueNamed } from "./referee.ts";

export type ActionName = keyof typeof actions;

/** Any account may send these. On the local chain, the keeper's does. */
const KEEPERS_ACTIONS: readonly ActionName[] = ["postBond", "withdrawBond", "withdrawCredit"];

async function requiredSender(name: ActionName, connection: Connection): Promise<Address | undefined> {
  if (KEEPERS_ACTIONS.includes(name)) return undefined;
  if (name !== "acceptAdmin") return (await readOverview(connection)).admin;
  const next = await readPendingAdmin(connection);
  if (next) return next;
  throw new NeedsPersonError("The role is not on offer. The admin must first run `arena admin handover offer`.");
}

/** It is tried first, where its sender is known, so that nobody collects signatures for a call that reverts. */
async function printCall({ client, chain, connection }: Network, call: Call, from: Address | undefined): Promise<void> {
  if (from) await simulate(client, { ...call, account: from });
  const { functionName, args = [] } = decodeFunctionData({ abi: onArena(connection).abi, data: call.data });
  console.log(toJson({ chainId: chain.id, from: from ?? null, ...call, function: functionName, args }));
}

export async function perform(name: ActionName, argument = "", flags: actions.AdminFlags): Promise<void> {
  const localRole = KEEPERS_ACTIONS.includes(name) ? "cronKeeper" : "admin";
  // Here a twin is only held against a new Referee.
  const network = await openNetwork({ ...flags, twin: undefined });
  const sender = await requiredSender(name, network.connection);
  const wallet = flags.printCall ? undefined : await openWallet(network, flags, localRole);
  if (wallet && sender && wallet.account.address !== sender) {
    throw new NeedsPersonError(
      `Only ${sender} may do this, and the key is that of ${wallet.account.address}.\n` +
        "Use that account's key, or --print-call if it is a multisig.",
    );
  }
  const intents = await actions[name]({ ...network.connection, argument, flags, wallet });
  for (const { call, outcome, question } of [intents].flat()) {
    if (!wallet) return printCall(network, call, sender);
    if (question) await confirm(question, flags);
    await sendAlone(wallet, call);
    console.log(outcome);
  }
}

export async function deployRefereeAlone(name: string, flags: actions.AdminFlags): Promise<void> {
  const league = leagueNamed(name);
  await deployReferee(await openWallet(await openNetwork(flags), flags, "admin"), league);
}

export async function showPrices(flags: actions.AdminFlags): Promise<void> {
  const { connection, deployment } = await openNetwork(flags);
  const schedule = await readPrices(connection);
  const rows = termRows(deployment, schedule.inForce);
  console.log(table([...rows, ...comingRows(schedule.inForce, comingPrices(schedule))]));
}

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
export async function sendEther(flags: actions.AdminFlags & { readonly to: string }): Promise<void> {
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
