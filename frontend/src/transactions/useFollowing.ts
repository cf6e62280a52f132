import { useQuery } from "@tanstack/react-query";
import { TransactionNotFoundError, TransactionReceiptNotFoundError } from "viem";
import { getTransaction, getTransactionCount, getTransactionReceipt } from "viem/actions";
import { type Connection, contractErrorOf, pinned } from "#client";
import { CHAIN, chainTime, useArena } from "../chain/arena.ts";
import { useSite } from "../site/site.ts";
import { isReached } from "./goal.ts";
import { amend, awaitingWallet } from "./ledger.ts";
import { isUnderWay, progressOf, type Sighting, type Transaction } from "./transaction.ts";

function unlessMissing(error: unknown): undefined {
  if (error instanceof TransactionNotFoundError || error instanceof TransactionReceiptNotFoundError) return undefined;
  throw error;
}

async function sight(connection: Connection, { account, hash, goal }: Transaction, now: number): Promise<Sighting> {
  const { client } = connection;
  const atBlock = await pinned(connection);
  // The receipt is asked for after the block is chosen, so a nonce that it spent is never taken for a replacement.
  const [receipt, held, minedCount, goalReached] = await Promise.all([
    hash && getTransactionReceipt(client, { hash }).catch(unlessMissing),
    hash && getTransaction(client, { hash }).catch(unlessMissing),
    getTransactionCount(client, { address: account, blockNumber: atBlock.blockNumber }),
    // A restarted local chain may no longer have the bot that the goal names.
    isReached(atBlock, account, goal).catch((error: unknown) =>
      contractErrorOf(error) ? false : Promise.reject(error as Error),
    ),
  ]);
  return { now, receipt: receipt?.status, nonce: held?.nonce, minedCount, goalReached };
}

/** Watches the chain until a transaction has an outcome. */
export function useFollowing(transaction: Transaction): void {
  const site = useSite();
  const arena = useArena();
  useQuery({
    queryKey: ["transaction", transaction.id, transaction.hash],
    async queryFn({ client }) {
      if (awaitingWallet.has(transaction.id) && !transaction.hash) return null;
      const progress = progressOf(transaction, await sight(site, transaction, chainTime(arena)));
      // The screen catches up first, so that a button is never live again over what it has just changed.
      if (progress.stage) await client.invalidateQueries({ queryKey: [CHAIN] });
      amend(transaction.id, progress);
      return null;
    },
    enabled: isUnderWay(transaction),
    refetchInterval: site.pollMs / 2,
    refetchIntervalInBackground: true,
  });
}
