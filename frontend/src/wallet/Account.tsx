import { useMutation, useQueryClient } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import type { Address } from "viem";
import { useConfig, useConnection } from "wagmi";
import { disconnect, getConnections } from "wagmi/actions";
import { rereadEther, useEther } from "../chain/money.ts";
import { explainProblem } from "../chain/problems.ts";
import { useSite } from "../site/site.ts";
import { Button } from "../ui/Button.tsx";
import { roughEther, shortAddress } from "../ui/format.ts";
import { Dialog, Facts, Row } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { Avatar } from "../ui/pictures.tsx";
import styles from "./Account.module.css";
import { giveLocalEther } from "./connectors.ts";
import { usePlayer } from "./player.tsx";
import { SignInDialog } from "./SignIn.tsx";

/** Shows only on a local chain. */
export function FaucetButton({ player }: { readonly player: Address }): ReactNode {
  const site = useSite();
  const queries = useQueryClient();
  const { mutate, error } = useMutation({
    mutationFn: () => giveLocalEther(site, player),
    onSuccess: () => rereadEther(queries),
  });
  if (!site.local) return null;
  return (
    <>
      <Button tone="primary" onClick={() => mutate()}>
        Get local ether
      </Button>
      {error && <Note tone="bad">{explainProblem(error)}</Note>}
    </>
  );
}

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
  const balance = useEther(player, () => open);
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
