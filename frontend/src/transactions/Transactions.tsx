import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { TransactionNotFoundError, TransactionReceiptNotFoundError } from "viem";
import { getTransaction, getTransactionCount, getTransactionReceipt } from "viem/actions";
import { type Connection, contractErrorOf, pinned } from "#client";
import { CHAIN, chainTime, useArena } from "../chain/arena.ts";
import { useSite } from "../site/site.ts";
import { useStored } from "../site/Stored.ts";
import { shortAddress } from "../ui/format.ts";
import { Toast, type ToastTone } from "../ui/messages.tsx";
import { usePlayer } from "../wallet/player.tsx";
import { awaitingWallet, dismissTransaction, recentTransactions, updateTransaction } from "./submit.ts";
import { type ChainStatus, isReached, isUnderWay, progressOf, type Stage, type Transaction } from "./transaction.ts";

function ignoreNotFound(error: unknown): undefined {
  if (error instanceof TransactionNotFoundError || error instanceof TransactionReceiptNotFoundError) return undefined;
  throw error;
}

async function readStatus(
  connection: Connection,
  { account, hash, goal }: Transaction,
  now: number,
): Promise<ChainStatus> {
  const { client } = connection;
  const atBlock = await pinned(connection);
  // The receipt is asked for after the block is chosen, so a nonce that it spent is never taken for a replacement.
  const [receipt, held, minedCount, goalReached] = await Promise.all([
    hash && getTransactionReceipt(client, { hash }).catch(ignoreNotFound),
    hash && getTransaction(client, { hash }).catch(ignoreNotFound),
    getTransactionCount(client, { address: account, blockNumber: atBlock.blockNumber }),
    // A restarted local chain may no longer have the bot that the goal names.
    isReached(atBlock, account, goal).catch((error: unknown) =>
      contractErrorOf(error) ? false : Promise.reject(error as Error),
    ),
  ]);
  return { now, receipt: receipt?.status, nonce: held?.nonce, minedCount, goalReached };
}

/** Watches the chain until a transaction has an outcome. */
function useTrackOutcome(transaction: Transaction): void {
  const site = useSite();
  const arena = useArena();
  useQuery({
    queryKey: ["transaction", transaction.id, transaction.hash],
    async queryFn({ client }) {
      if (awaitingWallet.has(transaction.id) && !transaction.hash) return null;
      const progress = progressOf(transaction, await readStatus(site, transaction, chainTime(arena)));
      // The screen catches up first, so that a button is never live again over what it has just changed.
      if (progress.stage) await client.invalidateQueries({ queryKey: [CHAIN] });
      updateTransaction(transaction.id, progress);
      return null;
    },
    enabled: isUnderWay(transaction),
    refetchInterval: site.pollMs / 2,
    refetchIntervalInBackground: true,
  });
}

/** A failure stays until it is dismissed. */
const STAGES: Record<Stage, { text: string; tone: ToastTone; fadesAfterMs?: number }> = {
  wallet: { text: "Waiting for your wallet. Open it to confirm.", tone: "busy" },
  pending: { text: "Pending.", tone: "busy" },
  confirmed: { text: "Confirmed.", tone: "good", fadesAfterMs: 5000 },
  cancelled: { text: "Cancelled.", tone: "plain", fadesAfterMs: 12_000 },
  failed: { text: "Failed.", tone: "bad" },
};

function TransactionToast({ transaction }: { readonly transaction: Transaction }): ReactNode {
  const { id, label, stage, remark, hash, account } = transaction;
  const { text, tone, fadesAfterMs } = STAGES[stage];
  const { explorerUrl } = useSite().network;
  const player = usePlayer();
  useTrackOutcome(transaction);
  useEffect(() => {
    if (fadesAfterMs === undefined) return;
    const timer = setTimeout(() => dismissTransaction(id), fadesAfterMs);
    return () => clearTimeout(timer);
  }, [id, fadesAfterMs]);

  return (
    <Toast title={label} tone={tone} onDismiss={() => dismissTransaction(id)}>
      {text} {remark} {player && player !== account && `(From ${shortAddress(account)}.) `}
      {hash && explorerUrl && (
        <a href={`${explorerUrl.replace(/\/$/, "")}/tx/${hash}`} target="_blank" rel="noreferrer">
          See it in the explorer
        </a>
      )}
    </Toast>
  );
}

export function Transactions(): ReactNode {
  return useStored(recentTransactions).map((transaction) => (
    <TransactionToast key={transaction.id} transaction={transaction} />
  ));
}
