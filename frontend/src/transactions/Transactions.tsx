import { type ReactNode, useEffect } from "react";
import { useSite } from "../site/site.ts";
import { useStored } from "../site/Stored.ts";
import { shortAddress } from "../ui/format.ts";
import { Toast, type ToastTone } from "../ui/Toast.tsx";
import { usePlayer } from "../wallet/player.ts";
import { forget, ledger } from "./ledger.ts";
import type { Stage, Transaction } from "./transaction.ts";
import { useFollowing } from "./useFollowing.ts";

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
  useFollowing(transaction);
  useEffect(() => {
    if (fadesAfterMs === undefined) return;
    const timer = setTimeout(() => forget(id), fadesAfterMs);
    return () => clearTimeout(timer);
  }, [id, fadesAfterMs]);

  return (
    <Toast title={label} tone={tone} onDismiss={() => forget(id)}>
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
  return useStored(ledger).map((transaction) => <TransactionToast key={transaction.id} transaction={transaction} />);
}
