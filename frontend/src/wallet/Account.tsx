import { lazy, type ReactNode, Suspense, useState } from "react";
import type { Address } from "viem";
import { useEther } from "../chain/money.ts";
import { roughEther, shortAddress } from "../ui/format.ts";
import { DialogButton } from "../ui/layout.tsx";
import { Avatar } from "../ui/pictures.tsx";
import styles from "./Account.module.css";
import { usePlayer, usePlayerName } from "./player.tsx";

const AccountDialog = lazy(() => import("./AccountDialog.tsx"));
const SignInDialog = lazy(async () => ({ default: (await import("./SignIn.tsx")).SignInDialog }));

function SignIn(): ReactNode {
  const dialog = (close: () => void): ReactNode => (
    <Suspense>
      <SignInDialog onClose={close} />
    </Suspense>
  );
  return (
    <DialogButton size="small" dialog={dialog}>
      Sign in
    </DialogButton>
  );
}

function Account({ player }: { readonly player: Address }): ReactNode {
  const [open, setOpen] = useState(false);
  const balance = useEther(player, () => open);
  const funds = balance === undefined ? "…" : roughEther(balance);
  return (
    <>
      <button type="button" className={styles.account} onClick={() => setOpen(true)}>
        <Avatar address={player} size={34} />
        <span>
          <span className="visually-hidden">Your account: </span>
          <strong translate="no">{usePlayerName(player)}</strong>{" "}
          <small>
            <span className={styles.short}>{shortAddress(player)} · </span>
            {funds}
          </small>
        </span>
      </button>
      <Suspense>{open && <AccountDialog player={player} funds={funds} onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}

/** Always on screen, so that a player can see who acts. */
export function AccountButton(): ReactNode {
  const player = usePlayer();
  return player ? <Account player={player} /> : <SignIn />;
}
