import { lazy, type ReactNode } from "react";
import type { Address } from "viem";
import { useEther } from "../chain/money.ts";
import type { ButtonLook } from "../ui/Button.tsx";
import { DialogButton } from "../ui/Dialog.tsx";
import { roughEther, shortAddress } from "../ui/format.ts";
import { Avatar } from "../ui/pictures.tsx";
import styles from "./Account.module.css";
import { usePlayer, usePlayerName } from "./player.tsx";

const AccountDetails = lazy(() => import("./AccountDetails.tsx"));
const WalletPicker = lazy(async () => ({ default: (await import("./SignIn.tsx")).WalletPicker }));

function Account({ player }: { readonly player: Address }): ReactNode {
  const balance = useEther(player);
  const label = (
    <>
      <Avatar address={player} size={34} />
      <span>
        <span className="visually-hidden">Your account: </span>
        <strong translate="no">{usePlayerName(player)}</strong>{" "}
        <small>
          <span className={styles.short}>{shortAddress(player)} · </span>
          {balance === undefined ? "…" : roughEther(balance)}
        </small>
      </span>
    </>
  );
  return (
    <DialogButton className={styles.account} label={label} title="Your account">
      <AccountDetails player={player} />
    </DialogButton>
  );
}

export function SignInButton(button: ButtonLook & { readonly label: ReactNode }): ReactNode {
  return (
    <DialogButton {...button} title="Sign in">
      <WalletPicker />
    </DialogButton>
  );
}

/** Always on screen, so that a player can see who acts. */
export function AccountButton(): ReactNode {
  const player = usePlayer();
  return player ? <Account player={player} /> : <SignInButton size="small" label="Sign in" />;
}
