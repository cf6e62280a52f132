import { type Address, decodeFunctionData } from "viem";
import { call as simulate } from "viem/actions";
import { arenaAbi, type Call, type Connection, readOverview } from "#client";
import { NeedsPersonError, type Network, openNetwork, openWallet } from "#client/node";
import { confirm, toJson } from "../terminal.ts";
import * as actions from "./actions.ts";
import type { Action, AdminFlags } from "./actions.ts";
import { transact } from "./send.ts";

async function senderOf(action: Action, connection: Connection): Promise<Address | undefined> {
  if (action.sender) return action.sender(connection);
  return action.role === "admin" ? (await readOverview(connection)).admin : undefined;
}

/** It is tried first, where its sender is known, so that nobody collects signatures for a call that reverts. */
async function printCall({ client, chain }: Network, call: Call, from: Address | undefined): Promise<void> {
  if (from) await simulate(client, { ...call, account: from });
  const { functionName, args = [] } = decodeFunctionData({ abi: arenaAbi, data: call.data });
  console.log(toJson({ chainId: chain.id, from: from ?? null, ...call, function: functionName, args }));
}

export async function perform(name: keyof typeof actions, argument = "", flags: AdminFlags): Promise<void> {
  const action: Action = actions[name];
  const network = await openNetwork(flags);
  const sender = await senderOf(action, network.connection);
  const wallet = flags.printCall ? undefined : await openWallet(network, flags, action.role);
  if (wallet && sender && wallet.account.address !== sender) {
    throw new NeedsPersonError(
      `Only ${sender} may do this, and the key is that of ${wallet.account.address}.\n` +
        "Use that account's key, or --print-call if it is a multisig.",
    );
  }
  const { call, outcome, question } = await action.intend({ ...network.connection, argument, flags, wallet });
  if (!wallet) return printCall(network, call, sender);
  if (question) await confirm(question, flags);
  await transact(wallet, call);
  console.log(outcome);
}
