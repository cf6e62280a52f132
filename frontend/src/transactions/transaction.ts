import type { Address, Hash } from "viem";
import type { Goal } from "./goal.ts";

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
