import { useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { Link, useLocation } from "wouter";
import { rereadEther } from "../chain/money.ts";
import { rereadNicknames } from "../chain/nicknames.ts";
import { useSite } from "../site/site.ts";
import { DialogButton } from "../ui/Dialog.tsx";
import { shortAddress } from "../ui/format.ts";
import { Toast, type ToastTone } from "../ui/messages.tsx";
import { useTimer } from "../ui/useTimer.ts";
import { usePlayer } from "../wallet/player.tsx";
import { closeCard, forgetTransaction, useTransactions } from "./cards.ts";
import { useTrackOutcomes } from "./tracking.ts";
import { byUrgency, isOpen, type Stage, type Transaction } from "./transaction.ts";

/** A failure stays until it is dismissed. */
const STAGES: Record<Stage, { text: string; tone: ToastTone; fadesAfterMs?: number }> = {
  wallet: { text: "Waiting for your wallet. Open it to confirm.", tone: "busy" },
  pending: { text: "Pending.", tone: "busy" },
  unknown: { text: "Not known yet: it may still go through.", tone: "warning" },
  confirmed: { text: "Confirmed.", tone: "good", fadesAfterMs: 8000 },
  cancelled: { text: "Cancelled.", tone: "plain", fadesAfterMs: 12_000 },
  failed: { text: "Failed.", tone: "bad" },
};

/** More would cover the screen, or run off it. */
const MOST_CARDS = { narrow: 2, wide: 4 };

/** Works for each transaction, whether or not its card is in sight. */
function Aftermath({ transaction }: { readonly transaction: Transaction }): ReactNode {
  const { id, stage, goal } = transaction;
  const { fadesAfterMs } = STAGES[stage];
  const queries = useQueryClient();
  const hasEnded = !isOpen(transaction);
  useEffect(() => {
    if (hasEnded) void rereadEther(queries);
    if (hasEnded && goal.kind === "name") void rereadNicknames(queries);
  }, [queries, hasEnded, goal.kind]);
  useTimer(fadesAfterMs, () => forgetTransaction(id));
  return null;
}

function Card({ transaction }: { readonly transaction: Transaction }): ReactNode {
  const { label, stage, remark, hash, account, isGuest, path } = transaction;
  const [here] = useLocation();
  const { text, tone } = STAGES[isGuest && stage === "wallet" ? "pending" : stage];
  const { explorerUrl } = useSite().network;
  const player = usePlayer();
  return (
    <Toast title={label} tone={tone} onDismiss={() => closeCard(transaction)}>
      {text} {remark} {player && player !== account && `(From ${shortAddress(account)}.) `}
      {path && path !== here && <Link href={path}>Go there</Link>}{" "}
      {hash && explorerUrl && (
        <a href={`${explorerUrl.replace(/\/$/, "")}/tx/${hash}`} target="_blank" rel="noreferrer">
          See it in the explorer
        </a>
      )}
    </Toast>
  );
}

function cardsOf(transactions: readonly Transaction[]): ReactNode {
  return transactions.map((transaction) => <Card key={transaction.id} transaction={transaction} />);
}

function MoreCards({ rest }: { readonly rest: readonly Transaction[] }): ReactNode {
  const failed = rest.filter(({ stage }) => stage === "failed").length;
  const label = `${rest.length} more${failed > 0 ? `, ${failed} failed` : ""}`;
  return (
    <DialogButton size="small" tone={failed > 0 ? "danger" : "plain"} label={label} title="More transactions">
      {cardsOf(rest)}
    </DialogButton>
  );
}

export function Transactions(): ReactNode {
  useTrackOutcomes();
  const all = useTransactions();
  const cards = byUrgency(all.filter(({ isHidden }) => !isHidden));
  const most = MOST_CARDS[matchMedia("(max-width: 559px), (max-height: 699px)").matches ? "narrow" : "wide"];
  return (
    <>
      {all.map((transaction) => (
        <Aftermath key={transaction.id} transaction={transaction} />
      ))}
      {cardsOf(cards.slice(0, most))}
      {cards.length > most && <MoreCards rest={cards.slice(most)} />}
    </>
  );
}
