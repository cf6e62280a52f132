import { Stored, useStored } from "../site/Stored.ts";
import { isUnderWay, type Transaction } from "./transaction.ts";

/** Oldest first. */
export const recentTransactions = new Stored<readonly Transaction[]>("transactions", []);

/** The ids of those whose wallet prompt this tab opened, and waits for. */
export const awaitingWallet = new Set<string>();

/** A wallet answers only the page that asked. Of any other prompt, this tab can learn only from the chain. */
export function asSeenHere(transaction: Transaction): Transaction {
  if (transaction.stage !== "wallet" || awaitingWallet.has(transaction.id)) return transaction;
  const remark = transaction.isGuest
    ? "It was begun before a reload, or in another tab."
    : "Your wallet was asked before a reload, or in another tab. If you rejected that, close this card.";
  return { ...transaction, stage: "unknown", remark };
}

export function useTransactions(): Transaction[] {
  return useStored(recentTransactions).map(asSeenHere);
}

/** A new stage is news, so it brings a hidden card back. */
export function updateTransaction(id: string, change: Partial<Transaction>): void {
  recentTransactions.update((all) =>
    all.map((one) => {
      if (one.id !== id) return one;
      const changed = { ...one, ...change };
      return changed.stage === one.stage ? changed : { ...changed, isHidden: false };
    }),
  );
}

export function forgetTransaction(id: string): void {
  recentTransactions.update((all) => all.filter((transaction) => transaction.id !== id));
}

export function closeCard(transaction: Transaction): void {
  if (isUnderWay(transaction)) updateTransaction(transaction.id, { isHidden: true });
  else forgetTransaction(transaction.id);
}
