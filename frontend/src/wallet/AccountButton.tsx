import { type ReactNode, useState } from "react";
import type { Address } from "viem";
import { useConfig, useConnection } from "wagmi";
import { disconnect, getConnections } from "wagmi/actions";
import { useEther } from "../chain/money.ts";
import { useSite } from "../site/site.ts";
import { Avatar } from "../ui/Avatar.tsx";
import { Button } from "../ui/Button.tsx";
import { Dialog } from "../ui/Dialog.tsx";
import { Facts } from "../ui/Facts.tsx";
import { roughEther, shortAddress } from "../ui/format.ts";
import { Row } from "../ui/layout.tsx";
import styles from "./AccountButton.module.css";
import { FaucetButton } from "./FaucetButton.tsx";
import { usePlayer } from "./player.ts";
import { SignInDialog } from "./SignInDialog.tsx";

function SignIn(): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button size="small" onClick={() => setOpen(true)}>
        Sign in
      </Button>
      {open && <SignInDialog onClose={() => setOpen(false)} />}
    </>
  );
}

function Account({ player }: { readonly player: Address }): ReactNode {
  const [open, setOpen] = useState(false);
  const { network } = useSite();
  const config = useConfig();
  const wallet = useConnection().connector?.name;
  const balance = useEther(player);
  const funds = balance === undefined ? "…" : roughEther(balance);

  async function signOut(): Promise<void> {
    // Otherwise wagmi would fall back to another wallet that was once connected.
    for (const { connector } of getConnections(config)) await disconnect(config, { connector });
  }

  return (
    <>
      <button type="button" className={styles.account} onClick={() => setOpen(true)}>
        <Avatar address={player} size={34} />
        <span>
          <span className="visually-hidden">Your account: </span>
          <strong>{shortAddress(player)}</strong> <small>{funds}</small>
        </span>
      </button>
      {open && (
        <Dialog title="Your account" onClose={() => setOpen(false)}>
          <code className={styles.address}>{player}</code>
          <Facts facts={{ Wallet: wallet, Network: network.name, Balance: funds }} />
          <Row>
            <FaucetButton player={player} />
            <Button onClick={() => void signOut()}>Sign out</Button>
          </Row>
        </Dialog>
      )}
    </>
  );
}

/** Always on screen, so that a player can see who acts. */
export function AccountButton(): ReactNode {
  const player = usePlayer();
  return player ? <Account player={player} /> : <SignIn />;
}
