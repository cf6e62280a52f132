import { type Address, decodeFunctionData } from "viem";
import { call as simulate } from "viem/actions";
import { type Call, type Connection, onArena, readOverview, readPendingAdmin, readPrices, toJson } from "#client";
import { NeedsPersonError, type Network, openNetwork, openWallet } from "#node";
import { confirm, table } from "../../terminal.ts";
import { comingPrices, comingRows, termRows } from "../../terms.ts";
import * as actions from "./actions.ts";
import { deployReferee, leagueNamed, sendAlone } from "./send.ts";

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
  const { call, outcome, question, next } = await actions[name]({ ...network.connection, argument, flags, wallet });
  if (!wallet) return printCall(network, call, sender);
  if (question) await confirm(question, flags);
  await sendAlone(wallet, call);
  console.log(outcome);
  if (!next) return;
  await sendAlone(wallet, next.call);
  console.log(next.outcome);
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
