import type { Address, Hash } from "viem";
import { type BattleStatus, type Connection, readBattles, readBots, readCredit, readQueue } from "#client";
import { countBotsOf } from "../chain/bots.ts";

/**
 * What a transaction is meant to bring about. A wallet may swap the transaction for another, and a reload may lose its
 * hash, but the contracts can still tell whether this happened.
 */
export type Goal =
  | { readonly kind: "buy"; readonly total: number }
  | { readonly kind: "enter" | "leave"; readonly bot: number; readonly fought: number }
  | { readonly kind: "start"; readonly ticket: number }
  | { readonly kind: "transfer"; readonly bot: number; readonly to: Address }
  | { readonly kind: "conclude"; readonly battle: number; readonly status: BattleStatus }
  | { readonly kind: "withdraw" };

/** What a goal is about. There is one transaction at a time for each subject. */
export function subjectOf(goal: Goal): string {
  if ("bot" in goal) return `bot ${goal.bot}`;
  if ("ticket" in goal) return `bot ${goal.ticket}`;
  return "battle" in goal ? `battle ${goal.battle}` : goal.kind;
}

export async function isReached(atBlock: Connection, account: Address, goal: Goal): Promise<boolean> {
  switch (goal.kind) {
    case "buy":
      return (await countBotsOf(atBlock, account)) >= goal.total;
    case "enter":
    case "leave": {
      const bots = await readBots(atBlock, [goal.bot]);
      const joined = bots.some(({ entered, wins, losses }) => entered || wins + losses > goal.fought);
      return joined === (goal.kind === "enter");
    }
    case "start":
      return (await readQueue(atBlock)).every(({ id }) => id !== goal.ticket);
    case "transfer":
      return (await readBots(atBlock, [goal.bot])).some(({ owner }) => owner === goal.to);
    case "conclude":
      return (await readBattles(atBlock, [goal.battle])).some(({ status }) => status === goal.status);
    case "withdraw":
      return (await readCredit(atBlock, account)) === 0n;
  }
}

export type Stage = "wallet" | "pending" | "confirmed" | "cancelled" | "failed";

/** One thing that the player set out to do. It is stored as JSON. */
export interface Transaction {
  readonly id: string;
  readonly label: string;
  readonly account: Address;
  readonly goal: Goal;
  readonly stage: Stage;
  /** When it reached the wallet, and then when it left it, by the chain's clock. */
  readonly since: number;
  readonly hash?: Hash;
  /** The account's next nonce when the wallet opened. The wallet may have chosen a higher one. */
  readonly leastNonce?: number;
  /** Known once the node has shown the transaction. */
  readonly nonce?: number;
  /** What the stage alone does not say. */
  readonly remark?: string;
}

export function isUnderWay({ stage }: Transaction): boolean {
  return stage === "wallet" || stage === "pending";
}

/** What the chain says about a transaction at one moment. */
export interface ChainStatus {
  readonly now: number;
  readonly receipt: "success" | "reverted" | undefined;
  /** Its nonce, if the node holds the transaction. */
  readonly nonce: number | undefined;
  /** How many of the account's transactions have been mined. */
  readonly minedCount: number;
  readonly goalReached: boolean;
}

export const PATIENCE_SECONDS = 180;

const REMARKS = {
  reverted: "The arena refused it: things changed while it waited. Only gas was spent.",
  spedUp: "Your wallet replaced it, and the replacement went through.",
  replaced: "Your wallet cancelled or replaced it before it was mined.",
  slow: "This is taking long. You can speed it up or cancel it in your wallet.",
  dropped: "The network has lost it, and nothing was paid. Check your wallet's activity, then try again.",
  unanswered: "Your wallet gave no answer. Reject the request if it is still open there, then try again.",
};

/** How the chain's status changes a transaction that is under way. */
export function progressOf(transaction: Transaction, status: ChainStatus): Partial<Transaction> {
  const { receipt, minedCount, goalReached } = status;
  if (receipt === "success") return { stage: "confirmed", remark: undefined };
  if (receipt === "reverted") return { stage: "failed", remark: REMARKS.reverted };

  const nonce = status.nonce ?? transaction.nonce;
  const overdue = Math.abs(status.now - transaction.since) > PATIENCE_SECONDS;
  // A node may hold a mined transaction for a moment before it has the receipt.
  if (status.nonce !== undefined) return { nonce, remark: overdue ? REMARKS.slow : undefined };

  const nonceSpent = minedCount > (nonce ?? transaction.leastNonce ?? Infinity);
  if (goalReached && (nonceSpent || overdue)) {
    return { stage: "confirmed", remark: transaction.hash && REMARKS.spedUp };
  }
  if (nonceSpent && nonce !== undefined) return { stage: "cancelled", remark: REMARKS.replaced };
  return overdue ? { stage: "failed", remark: transaction.hash ? REMARKS.dropped : REMARKS.unanswered } : {};
}
