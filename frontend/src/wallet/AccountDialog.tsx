import type { ReactNode } from "react";
import type { Address } from "viem";
import { useConfig, useConnection } from "wagmi";
import { disconnect, getConnections } from "wagmi/actions";
import { Link } from "wouter";
import { useSite } from "../site/site.ts";
import { Button, ButtonLink } from "../ui/Button.tsx";
import { Dialog, Facts, Row } from "../ui/layout.tsx";
import { Avatar } from "../ui/pictures.tsx";
import styles from "./Account.module.css";
import { FaucetButton } from "./Faucet.tsx";
import { NotifySwitch } from "./NotifySwitch.tsx";
import { usePlayerName } from "./player.tsx";

interface AccountDialogProps {
  readonly player: Address;
  readonly funds: string;
  readonly onClose: () => void;
}

export default function AccountDialog({ player, funds, onClose }: AccountDialogProps): ReactNode {
  const { network, deployment } = useSite();
  const config = useConfig();
  const wallet = useConnection().connector?.name;

  async function signOut(): Promise<void> {
    // Otherwise wagmi would fall back to another wallet that was once connected.
    for (const { connector } of getConnections(config)) await disconnect(config, { connector });
  }

  return (
    <Dialog title="Your account" onClose={onClose}>
      <Row>
        <Avatar address={player} size={64} />
        <div className={styles.who}>
          <strong translate="no">{usePlayerName(player)}</strong>
          <Link href={`/players/${player}`} onClick={onClose}>
            Your page
          </Link>
        </div>
      </Row>
      <code className={styles.address}>{player}</code>
      <Facts facts={{ Wallet: wallet, Network: network.name, Balance: funds }} />
      <Row>
        {deployment.names && (
          <ButtonLink href={`/players/${player}?nickname=1`} size="small" onClick={onClose}>
            Nickname
          </ButtonLink>
        )}
        <NotifySwitch />
      </Row>
      <Row>
        <FaucetButton player={player} />
        <Button onClick={() => void signOut()}>Sign out</Button>
      </Row>
    </Dialog>
  );
}
