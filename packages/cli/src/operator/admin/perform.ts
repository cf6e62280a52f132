import { type Address, decodeFunctionData } from "viem";
import { call as simulate } from "viem/actions";
import { arenaAbi, type Call, type Connection, readOverview } from "#client";
import { confirm } from "../confirm.ts";
import { toJson } from "../display.ts";
import { NeedsPersonError } from "../faults.ts";
import { type Network, openNetwork } from "../network.ts";
import type { KeyOptions, NetworkOptions } from "../options.ts";
import { type LocalRole, openWallet, type SigningWallet } from "../wallet.ts";
import * as actions from "./actions.ts";
import { transact } from "./transact.ts";

export interface AdminFlags extends NetworkOptions, KeyOptions {
  readonly printCall?: boolean;
  readonly amount?: bigint;
  readonly to?: string;
  readonly yes?: boolean;
}

export interface Context extends Connection {
  /** The command's one argument, or "". */
  readonly argument: string;
  readonly flags: AdminFlags;
  /** There is none when the call is only printed. */
  readonly wallet: SigningWallet | undefined;
}

export interface Intent {
  readonly call: Call;
  /** What is true once it is mined. */
  readonly outcome: string;
  /** Asked first, where the call cannot be undone. */
  readonly question?: string;
}

export interface Action {
  /** Whose call it is, which on the local chain also picks the key. */
  readonly role: LocalRole;
  /** Who has to send it, if that is not the role's holder. */
  readonly sender?: (connection: Connection) => Promise<Address>;
  readonly intend: (context: Context) => Intent | Promise<Intent>;
}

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
