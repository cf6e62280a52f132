import { type Address, type EIP1193Provider, numberToHex } from "viem";
import { getTransactionCount, call as simulate } from "viem/actions";
import type { Call } from "#client";
import { explainProblem, hasCode, REJECTED } from "../chain/problems.ts";
import type { Site } from "../site/site.ts";
import { Stored } from "../site/Stored.ts";
import { joinNetwork, requireSigner } from "../wallet/provider.ts";
import { type Goal, isUnderWay, subjectOf, type Transaction } from "./transaction.ts";

/** The transactions on show, oldest first. */
export const recentTransactions = new Stored<readonly Transaction[]>("transactions", []);

/** The ids of those whose wallet prompt this tab opened. After a reload, only the chain can tell how they ended. */
export const awaitingWallet = new Set<string>();

export function updateTransaction(id: string, change: Partial<Transaction>): void {
  recentTransactions.update((all) =>
    all.map((transaction) => (transaction.id === id ? { ...transaction, ...change } : transaction)),
  );
}

export function dismissTransaction(id: string): void {
  recentTransactions.update((all) => all.filter((transaction) => transaction.id !== id));
}

/** Something that a player can ask the arena to do. */
export interface Action {
  readonly label: string;
  readonly goal: Goal;
  /** Built only when it is wanted, since it may need a download. */
  readonly call: () => Call | Promise<Call>;
}

interface Sender {
  readonly site: Site;
  readonly account: Address;
  readonly provider: Promise<EIP1193Provider>;
  /** Reads the chain's clock. */
  readonly now: () => number;
}

async function handToWallet(id: string, action: Action, sender: Sender): Promise<void> {
  const { site, account } = sender;
  const [call, provider] = await Promise.all([action.call(), sender.provider]);
  // A call that would revert fails here, before the wallet opens.
  await simulate(site.client, { ...call, account, blockTag: "pending" });
  await joinNetwork(provider, site);
  updateTransaction(id, {
    leastNonce: await getTransactionCount(site.client, { address: account, blockTag: "pending" }),
  });
  await requireSigner(provider, site, account);
  // With the chain's id in it, a wallet refuses the request if the player switches networks at the last moment.
  const request = {
    ...call,
    from: account,
    value: numberToHex(call.value),
    chainId: numberToHex(site.client.chain.id),
  };
  const hash = await provider.request({ method: "eth_sendTransaction", params: [request] });
  updateTransaction(id, { stage: "pending", hash, since: sender.now(), remark: undefined });
}

/** Takes an action as far as the network, and records each step in `recentTransactions`. `useTrackOutcome` does the rest. */
export async function submit(action: Action, sender: Sender): Promise<void> {
  const { label, goal } = action;
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const transaction: Transaction = { id, label, goal, account: sender.account, stage: "wallet", since: sender.now() };
  const staysOnScreen = (other: Transaction): boolean => isUnderWay(other) || subjectOf(other.goal) !== subjectOf(goal);
  awaitingWallet.add(id);
  recentTransactions.update((all) => [...all.filter(staysOnScreen), transaction]);
  try {
    await handToWallet(id, action, sender);
  } catch (error) {
    if (hasCode(error, REJECTED))
      updateTransaction(id, { stage: "cancelled", remark: "Nothing was sent, and nothing was paid." });
    else updateTransaction(id, { stage: "failed", remark: explainProblem(error) });
  } finally {
    awaitingWallet.delete(id);
  }
}
