import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { rereadEther } from "../chain/money.ts";
import { useSite } from "../site/site.ts";
import { shortAddress } from "../ui/format.ts";
import { Toast, type ToastTone } from "../ui/messages.tsx";
import { usePlayer } from "../wallet/player.tsx";
import { closeCard, forgetTransaction, useTransactions } from "./cards.ts";
import { useTrackOutcomes } from "./tracking.ts";
import { isOpen, type Stage, type Transaction } from "./transaction.ts";

/** A failure stays until it is dismissed. */
const STAGES: Record<Stage, { text: string; tone: ToastTone; fadesAfterMs?: number }> = {
  wallet: { text: "Waiting for your wallet. Open it to confirm.", tone: "busy" },
  pending: { text: "Pending.", tone: "busy" },
  unknown: { text: "Not known yet: it may still go through.", tone: "warning" },
  confirmed: { text: "Confirmed.", tone: "good", fadesAfterMs: 8000 },
  cancelled: { text: "Cancelled.", tone: "plain", fadesAfterMs: 12_000 },
  failed: { text: "Failed.", tone: "bad" },
};

function TransactionToast({ transaction }: { readonly transaction: Transaction }): ReactNode {
  const { id, label, stage, remark, hash, account } = transaction;
  const { text, tone, fadesAfterMs } = STAGES[stage];
  const { explorerUrl } = useSite().network;
  const queries = useQueryClient();
  const player = usePlayer();
  const hasEnded = !isOpen(transaction);
  useEffect(() => {
    if (hasEnded) void rereadEther(queries);
  }, [queries, hasEnded]);
  useEffect(() => {
    if (fadesAfterMs === undefined) return;
    const timer = setTimeout(() => forgetTransaction(id), fadesAfterMs);
    return () => clearTimeout(timer);
  }, [id, fadesAfterMs]);

  return (
    <Toast title={label} tone={tone} onDismiss={() => closeCard(transaction)}>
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
  useTrackOutcomes();
  return useTransactions()
    .filter(({ isHidden }) => !isHidden)
    .map((transaction) => <TransactionToast key={transaction.id} transaction={transaction} />);
}
