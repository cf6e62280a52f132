import { Stored } from "../site/Stored.ts";
import type { Transaction } from "./transaction.ts";

/** The transactions on show, oldest first. */
export const ledger = new Stored<readonly Transaction[]>("transactions", []);

/** Those for which this very page awaits the wallet's answer. After a reload, only the chain can give one. */
export const awaitingWallet = new Set<string>();

export function amend(id: string, change: Partial<Transaction>): void {
  ledger.update((all) =>
    all.map((transaction) => (transaction.id === id ? { ...transaction, ...change } : transaction)),
  );
}

export function forget(id: string): void {
  ledger.update((all) => all.filter((transaction) => transaction.id !== id));
}
