import { type Address, type EIP1193Provider, numberToHex } from "viem";
import { call as simulate, getTransactionCount } from "viem/actions";
import type { Call } from "#client";
import type { Site } from "../site/site.ts";
import { explainProblem, hasCode, REJECTED } from "../wallet/problems.ts";
import { joinNetwork, requireSigner } from "../wallet/provider.ts";
import { type Goal, subjectOf } from "./goal.ts";
import { amend, awaitingWallet, ledger } from "./ledger.ts";
import { isUnderWay, type Transaction } from "./transaction.ts";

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
  // The arena's own objection, before the wallet opens.
  await simulate(site.client, { ...call, account, blockTag: "pending" });
  await joinNetwork(provider, site);
  amend(id, { leastNonce: await getTransactionCount(site.client, { address: account, blockTag: "pending" }) });
  await requireSigner(provider, site, account);
  // With the chain's id in it, a wallet refuses the request if the player switches networks at the last moment.
  const request = {
    ...call,
    from: account,
    value: numberToHex(call.value),
    chainId: numberToHex(site.client.chain.id),
  };
  const hash = await provider.request({ method: "eth_sendTransaction", params: [request] });
  amend(id, { stage: "pending", hash, since: sender.now(), remark: undefined });
}

/** Takes an action as far as the network, and records each step in the ledger. `useFollowing` does the rest. */
export async function submit(action: Action, sender: Sender): Promise<void> {
  const { label, goal } = action;
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const transaction: Transaction = { id, label, goal, account: sender.account, stage: "wallet", since: sender.now() };
  const isStillNews = (other: Transaction): boolean => isUnderWay(other) || subjectOf(other.goal) !== subjectOf(goal);
  awaitingWallet.add(id);
  ledger.update((all) => [...all.filter(isStillNews), transaction]);
  try {
    await handToWallet(id, action, sender);
  } catch (error) {
    if (hasCode(error, REJECTED)) amend(id, { stage: "cancelled", remark: "Nothing was sent, and nothing was paid." });
    else amend(id, { stage: "failed", remark: explainProblem(error) });
  } finally {
    awaitingWallet.delete(id);
  }
}
