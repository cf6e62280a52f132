import { type ReactNode, useId } from "react";
import type { Address } from "viem";
import { useConnection } from "wagmi";
import { chainTime, useArena } from "../chain/arena.ts";
import { useEther } from "../chain/money.ts";
import { useSite } from "../site/site.ts";
import { Button, type ButtonLook } from "../ui/Button.tsx";
import { useCloseDialog } from "../ui/Dialog.tsx";
import { ether, roughEther } from "../ui/format.ts";
import { SignInButton } from "../wallet/Account.tsx";
import { GUEST_ID } from "../wallet/connectors.ts";
import { FaucetButton } from "../wallet/Faucet.tsx";
import { usePlayer } from "../wallet/player.tsx";
import { providerOf } from "../wallet/provider.ts";
import styles from "./ActionButton.module.css";
import { useTransactions } from "./cards.ts";
import { type Action, submit } from "./submit.ts";
import { areRivals, isOpen, isUnderWay } from "./transaction.ts";

interface ActionButtonProps extends ButtonLook {
  /** What it does, or a sentence that says why it cannot. */
  readonly action: Action | string;
  /** The ether that it sends. */
  readonly cost?: bigint;
  readonly onPress?: () => void;
  readonly children: ReactNode;
}

function shortfall(balance: bigint, cost: bigint): string {
  const needs = cost === 0n ? "a little ether for gas" : `${ether(cost)} and a little for gas`;
  return `This needs ${needs}, and you have ${roughEther(balance)}.`;
}

function PlayersButton(props: ActionButtonProps & { readonly player: Address }): ReactNode {
  const { player, action, cost = 0n, onPress, children, ...look } = props;
  const site = useSite();
  const arena = useArena();
  const { connector } = useConnection();
  // On a public chain a wallet may have its gas paid for it, so only the cost itself is certain.
  const isTooLittle = (wei: bigint): boolean =>
    typeof action !== "string" && (wei < cost || (site.local && wei === 0n));
  const balance = useEther(player, isTooLittle);
  const closeDialog = useCloseDialog();
  const reasonId = useId();
  const earlier = useTransactions().filter(
    (other) => typeof action !== "string" && isOpen(other) && areRivals({ account: player, goal: action.goal }, other),
  );
  const busy = earlier.find((other) => isUnderWay(other) && !other.isHidden);
  // The arena refuses any other action the second time.
  const mayPayTwice = !busy && earlier.some(({ goal }) => goal.kind === "buy");
  const poor = balance !== undefined && isTooLittle(balance);
  const reason = typeof action === "string" ? action : poor && !busy && shortfall(balance, cost);

  function press(): void {
    if (typeof action === "string" || poor || busy || !connector) return;
    const wallet = { isGuest: connector.id === GUEST_ID, provider: providerOf(connector) };
    void submit(action, { site, account: player, ...wallet, now: () => chainTime(arena) });
    closeDialog?.();
    onPress?.();
  }

  return (
    <div className={styles.action}>
      <Button
        {...look}
        aria-disabled={!!reason || !!busy}
        aria-describedby={reason ? reasonId : undefined}
        onClick={press}
      >
        {children}
      </Button>
      {busy && (
        <p>{busy.stage === "wallet" && !busy.isGuest ? "Waiting for your wallet…" : "Waiting for the chain…"}</p>
      )}
      {mayPayTwice && <p>Your earlier purchase may still go through. This would be a second one.</p>}
      {reason && <p id={reasonId}>{reason}</p>}
      {poor && <FaucetButton player={player} />}
    </div>
  );
}

/** The one way in which the page sends a transaction. Whatever cannot be done says why, and opens no wallet. */
export function ActionButton(props: ActionButtonProps): ReactNode {
  const player = usePlayer();
  if (player) return <PlayersButton {...props} player={player} />;
  return (
    <div className={styles.action}>
      <SignInButton tone={props.tone} size={props.size} label={props.children} />
    </div>
  );
}
