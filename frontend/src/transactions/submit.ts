import { type Address, type EIP1193Provider, type Hash, numberToHex } from "viem";
import { call as simulate } from "viem/actions";
import { type Call, type Connection, contractErrorOf, explainContractError } from "#client";
import { explainProblem, isRefusal, isRejection, isRevert } from "../chain/problems.ts";
import type { Site } from "../site/site.ts";
import { joinNetwork, requireSigner } from "../wallet/provider.ts";
import { awaitingWallet, recentTransactions, updateTransaction } from "./cards.ts";
import type { Goal } from "./goals.ts";
import { areRivals, isOpen, type Transaction } from "./transaction.ts";

/** Something that a player can ask the arena to do. */
export interface Action {
  readonly label: string;
  readonly goal: Goal;
  /** Built only when it is wanted, since it may need a download. */
  readonly call: (connection: Connection) => Call | Promise<Call>;
}

interface Sender {
  readonly site: Site;
  readonly account: Address;
  readonly isGuest: boolean;
  readonly provider: Promise<EIP1193Provider>;
  /** Reads the chain's clock. */
  readonly now: () => number;
}

function tryOut({ client }: Site, account: Address, call: Call): Promise<unknown> {
  return simulate(client, { ...call, account, blockTag: "pending" });
}

/** Why the arena refused a call. A receipt never says, and a wallet may pass on only its node's words. */
export async function explainRefusal(site: Site, account: Address, call: Call | null | undefined): Promise<string> {
  const refusal = call && (await tryOut(site, account, call).then(() => undefined, contractErrorOf));
  return refusal ? explainContractError(refusal) : "The arena refused it: things changed while it waited.";
}

/** All that comes before the wallet is asked to sign. A call that would revert fails here. */
async function prepare(action: Action, { site, account, provider }: Sender): Promise<Call> {
  const call = await action.call(site);
  await tryOut(site, account, call);
  await joinNetwork(await provider, site);
  await requireSigner(await provider, site, account);
  return call;
}

async function askToSend(call: Call, { site, account, provider }: Sender): Promise<Hash> {
  // With the chain's id in it, a wallet refuses the request if the player switches networks at the last moment.
  const chainId = numberToHex(site.client.chain.id);
  const request = { ...call, from: account, value: numberToHex(call.value), chainId };
  return (await provider).request({ method: "eth_sendTransaction", params: [request] });
}

/** Once the wallet has been asked, only some errors prove that nothing was sent. */
async function outcomeOf(action: Action, sender: Sender): Promise<Partial<Transaction>> {
  let call: Call | undefined;
  try {
    call = await prepare(action, sender);
    return { stage: "pending", hash: await askToSend(call, sender), since: sender.now() };
  } catch (error) {
    if (isRejection(error)) return { stage: "cancelled", remark: "This request was not sent, and cost nothing." };
    if (!call || isRefusal(error)) return { stage: "failed", remark: explainProblem(error) };
    if (isRevert(error)) return { stage: "failed", remark: await explainRefusal(sender.site, sender.account, call) };
    const remark = sender.isGuest
      ? "The chain did not answer, perhaps after taking it."
      : "Your wallet reported a fault, perhaps after sending it. Check its activity.";
    return { stage: "unknown", remark };
  }
}

/** Takes an action as far as the network, and gives it a card. `useTrackOutcomes` does the rest. */
export async function submit(action: Action, sender: Sender): Promise<void> {
  const { label, goal } = action;
  const { account, isGuest } = sender;
  const id = crypto.getRandomValues(new Uint32Array(2)).join("-");
  const transaction: Transaction = { id, label, goal, account, isGuest, stage: "wallet", since: sender.now() };
  const staysOnScreen = (other: Transaction): boolean => isOpen(other) || !areRivals(transaction, other);
  awaitingWallet.add(id);
  recentTransactions.update((all) => [...all.filter(staysOnScreen), transaction]);
  const outcome = await outcomeOf(action, sender);
  awaitingWallet.delete(id);
  // Another tab may have closed the card meanwhile, and the player must still hear how it ended.
  recentTransactions.update((all) => (all.some((one) => one.id === id) ? all : [...all, transaction]));
  updateTransaction(id, outcome);
}
