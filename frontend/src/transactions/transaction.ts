import type { Address, Hash } from "viem";
import type { Goal, Report } from "./goals.ts";

/** `unknown`: it may yet go through, or have done so, and the page has no proof either way. */
export type Stage = "wallet" | "pending" | "unknown" | "confirmed" | "cancelled" | "failed";

/** One thing that the player set out to do. It is stored as JSON. */
export interface Transaction {
  readonly id: string;
  readonly label: string;
  readonly account: Address;
  /** The page itself signed it, so there is no wallet to speak of. */
  readonly isGuest?: boolean;
  readonly goal: Goal;
  readonly stage: Stage;
  /** When it reached the wallet, and then when it left it, by the chain's clock. */
  readonly since: number;
  readonly hash?: Hash;
  /** Known once the node has shown the transaction. */
  readonly nonce?: number;
  /** What the stage alone does not say. */
  readonly remark?: string;
  /** The page of what it made. */
  readonly path?: string;
  /** The player closed its card while it was under way. The card comes back with the outcome. */
  readonly isHidden?: boolean;
}

export function isUnderWay({ stage }: Transaction): boolean {
  return stage === "wallet" || stage === "pending";
}

export function isOpen(transaction: Transaction): boolean {
  return isUnderWay(transaction) || transaction.stage === "unknown";
}

function subjectsOf(goal: Goal): string[] {
  if (goal.kind === "cup") return [`cup ${"cup" in goal ? goal.cup : goal.act}`];
  const others = ("others" in goal && goal.others) || [];
  if ("bot" in goal) return [goal.bot, ...others].map((id) => `${"isOld" in goal ? "old " : ""}bot ${id}`);
  return "battle" in goal ? [goal.battle, ...others].map((id) => `battle ${id}`) : [goal.kind];
}

/** Whether two are attempts by one account on the same thing. */
export function areRivals(a: Pick<Transaction, "account" | "goal">, b: Transaction): boolean {
  return a.account === b.account && subjectsOf(a.goal).some((subject) => subjectsOf(b.goal).includes(subject));
}

/** What the chain says about a transaction at one block. */
export type Evidence =
  /** It was mined, and its events or its revert tell what the arena did. */
  | { readonly from: "receipt"; readonly report: Report }
  /** The node has it, and has yet to mine it. */
  | { readonly from: "pool"; readonly nonce: number }
  | {
      readonly from: "state";
      readonly report: Report | undefined;
      /** How many of the account's transactions have been mined. */
      readonly minedCount: number;
      /** It was mined without reaching the arena, as a multisig's first signature is. */
      readonly isMined: boolean;
    }
  /** A rival is under way, and the state cannot tell whose doing it shows. */
  | { readonly from: "nowhere" };

/** Failures first, then what waits for the player. Among equals the newest leads, so no news is left out of sight. */
export function byUrgency(transactions: readonly Transaction[]): Transaction[] {
  const urgency = ({ stage }: Transaction): number => ["wallet", "failed"].indexOf(stage);
  return transactions.toReversed().sort((a, b) => urgency(b) - urgency(a));
}

export const OVERDUE_SECONDS = 180;

const REMARKS = {
  replaced: "Your wallet cancelled or replaced it before it was mined.",
  slow: "This is taking long. You can speed it up or cancel it in your wallet.",
  unseen: "The network does not show it. It may be waiting for more signatures, or for your wallet to send it again.",
  indirect: "Your wallet's transaction was mined, and the arena has not acted. It may need more signatures.",
};

const GUEST_REMARKS: typeof REMARKS = {
  replaced: "Another transaction of this account was mined in its place.",
  slow: "This is taking long. The chain may have stopped mining.",
  unseen: "The chain does not show it. It may have been restarted.",
  indirect: "It was mined, and the arena has not acted.",
};

/** How evidence changes an open transaction. Only proof ends one: time alone never does. */
export function progressOf(transaction: Transaction, evidence: Evidence, now: number): Partial<Transaction> {
  const remarks = transaction.isGuest ? GUEST_REMARKS : REMARKS;
  const isOverdue = Math.abs(now - transaction.since) > OVERDUE_SECONDS;
  if (evidence.from === "pool") {
    return { stage: "pending", nonce: evidence.nonce, remark: isOverdue ? remarks.slow : undefined };
  }
  if (evidence.from !== "nowhere" && evidence.report) {
    const { isReached, text, path } = evidence.report;
    return { stage: isReached ? "confirmed" : "failed", remark: text, ...(path && { path }) };
  }
  if (evidence.from === "state") {
    if (evidence.isMined) return { stage: "unknown", remark: remarks.indirect };
    if (evidence.minedCount > (transaction.nonce ?? Infinity)) return { stage: "cancelled", remark: remarks.replaced };
  }
  return isOverdue && transaction.stage === "pending" ? { stage: "unknown", remark: remarks.unseen } : {};
}

/**
 * The list once one of them is confirmed, so that no other takes the credit. Another purchase may still go through,
 * with later bots. Any other repeat that has gone quiet is dropped, since the arena would now refuse it.
 */
export function afterConfirming(all: readonly Transaction[], done: Transaction, report: Report): Transaction[] {
  return all.flatMap((other) => {
    const { goal } = other;
    if (other.id === done.id || !isOpen(other) || goal.kind !== done.goal.kind || !areRivals(done, other)) return other;
    if (goal.kind === "buy")
      return { ...other, goal: { ...goal, after: Math.max(goal.after, report.lastBought ?? 0) } };
    return other.stage === "pending" ? other : [];
  });
}
