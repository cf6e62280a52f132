import type { ReactNode } from "react";
import type { Address } from "viem";
import { useConfig, useConnection } from "wagmi";
import { disconnect, getConnections } from "wagmi/actions";
import { Link } from "wouter";
import { useEther } from "../chain/money.ts";
import { useSite } from "../site/site.ts";
import { Button, ButtonLink } from "../ui/Button.tsx";
import { roughEther } from "../ui/format.ts";
import { Facts, Row } from "../ui/layout.tsx";
import { Avatar } from "../ui/pictures.tsx";
import styles from "./Account.module.css";
import { FaucetButton } from "./Faucet.tsx";
import { NotifySwitch } from "./NotifySwitch.tsx";
import { usePlayerName } from "./player.tsx";

export default function AccountDetails({ player }: { readonly player: Address }): ReactNode {
  const { network, deployment } = useSite();
  const config = useConfig();
  const wallet = useConnection().connector?.name;
  const balance = useEther(player, () => true);

  async function signOut(): Promise<void> {
    // Otherwise wagmi would fall back to another wallet that was once connected.
    for (const { connector } of getConnections(config)) await disconnect(config, { connector });
  }

  return (
    <>
      <Row>
        <Avatar address={player} size={64} />
        <div className={styles.who}>
          <strong translate="no">{usePlayerName(player)}</strong>
          <Link href={`/players/${player}`}>Your page</Link>
        </div>
      </Row>
      <code className={styles.address}>{player}</code>
      <Facts
        facts={{ Wallet: wallet, Network: network.name, Balance: balance === undefined ? "…" : roughEther(balance) }}
      />
      <Row>
        {deployment.names && (
          <ButtonLink href={`/players/${player}?nickname=1`} size="small">
            Nickname
          </ButtonLink>
        )}
        <NotifySwitch />
      </Row>
      <Row>
        <FaucetButton player={player} />
        <Button onClick={() => void signOut()}>Sign out</Button>
      </Row>
    </>
  );
}
