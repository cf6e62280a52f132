import { useMutation } from "@tanstack/react-query";
import { Component, type ReactNode, Suspense } from "react";
import { type Connector, useConnection } from "wagmi";
import { Link, useLocation } from "wouter";
import { explainProblem } from "../chain/problems.ts";
import { useFollowChain } from "../chain/reads.ts";
import { NeedsChain } from "../chain/states.tsx";
import { Announcer } from "../results/MyBattles.tsx";
import { useLiveHistory } from "../site/indexer.ts";
import { useSite } from "../site/site.ts";
import { Transactions } from "../transactions/Transactions.tsx";
import { Button } from "../ui/Button.tsx";
import { duration } from "../ui/format.ts";
import { Note, Toasts } from "../ui/messages.tsx";
import { Icon, type IconName } from "../ui/pictures.tsx";
import { Failure, Loading } from "../ui/states.tsx";
import { AccountButton } from "../wallet/Account.tsx";
import { usePlayer } from "../wallet/player.tsx";
import { joinNetwork, providerOf } from "../wallet/provider.ts";
import { usePlace } from "./place.ts";
import styles from "./Shell.module.css";

function NetworkNotice(): ReactNode {
  const site = useSite();
  const { status, chainId, connector } = useConnection();
  const { mutate, error, isPending } = useMutation({
    mutationFn: async (wallet: Connector) => joinNetwork(await providerOf(wallet), site),
  });
  if (status !== "connected" || chainId === site.deployment.chainId) return null;
  return (
    <Note
      tone="warning"
      action={
        <Button tone="primary" size="small" onClick={() => mutate(connector)}>
          Switch network
        </Button>
      }
    >
      Your wallet is on another network, and the arena is on {site.network.name}.{" "}
      {isPending && "Open your wallet to switch."}
      {error && explainProblem(error)}
    </Note>
  );
}

function IndexerNotice({ activeAt }: { readonly activeAt: number }): ReactNode {
  const health = useLiveHistory(activeAt);
  if (health === undefined || (health !== "unreachable" && health.status === "ok")) return null;
  const down = health === "unreachable" || health.status === "down";
  const lag = !down && health.lagSeconds ? `${duration(health.lagSeconds)} ` : "";
  return (
    <Note>
      <strong>The indexer is {down ? "down" : `${lag}behind`}.</strong> History and rankings may be out of date. Your
      bots, tickets and results come straight from the chain, so you can play on.
    </Note>
  );
}

/** Whatever is amiss with the arena as a whole. */
function Notices(): ReactNode {
  const { data: arena, isRefetchError } = useFollowChain();
  return (
    <>
      {isRefetchError && (
        <Note tone="bad">
          <strong>The chain does not answer.</strong> What you see may be out of date. The page keeps trying.
        </Note>
      )}
      {arena?.paused && (
        <Note tone="warning">
          <strong>The arena is paused.</strong> Nobody can buy, enter or start a battle for now. You can still leave the
          queue, dispute and claim your ether.
        </Note>
      )}
      <NetworkNotice />
      <IndexerNotice activeAt={Number(arena?.journal.activeAt ?? 0)} />
    </>
  );
}

/** Keeps the rest of the page alive when a screen breaks, or when its code cannot be fetched. */
class Boundary extends Component<{ readonly children: ReactNode }, { readonly broken: boolean }> {
  override state = { broken: false };

  static getDerivedStateFromError(): { broken: boolean } {
    return { broken: true };
  }

  override render(): ReactNode {
    if (!this.state.broken) return this.props.children;
    return (
      <Failure title="This screen broke down" onRetry={() => location.reload()}>
        The connection may have dropped, or the page has been updated since you opened it. Nothing of yours is lost.
      </Failure>
    );
  }
}

const SECTIONS: readonly { href: string; name: string; icon: IconName }[] = [
  { href: "/fight", name: "Fight", icon: "fight" },
  { href: "/garage", name: "Garage", icon: "garage" },
  { href: "/battles", name: "Battles", icon: "battles" },
  { href: "/hall-of-fame", name: "Fame", icon: "crown" },
  { href: "/lab", name: "Lab", icon: "lab" },
];

export function Shell({ children }: { readonly children: ReactNode }): ReactNode {
  const { network, deployment } = useSite();
  const player = usePlayer();
  const [path] = useLocation();
  const main = usePlace(path);

  return (
    <div className={styles.shell}>
      <header className={styles.header}>
        <a className={styles.skip} href="#main">
          Skip to the content
        </a>
        <div>
          <Link href="/" className={styles.logo}>
            <img src="/icon.svg" alt="" />
            Botarena
          </Link>
          <nav aria-label="Sections">
            {SECTIONS.map(({ href, name, icon }) => (
              <Link key={href} href={href} aria-current={path.startsWith(href) ? "page" : undefined}>
                <Icon name={icon} />
                {name}
              </Link>
            ))}
          </nav>
          <AccountButton />
        </div>
      </header>
      <main id="main" ref={main} tabIndex={-1}>
        <Notices />
        <Boundary key={path}>
          <Suspense fallback={<Loading>Loading</Loading>}>{children}</Suspense>
        </Boundary>
      </main>
      <footer>
        <small>
          {network.name} · arena <code>{deployment.contracts.arena}</code>
        </small>
      </footer>
      <Toasts>
        <NeedsChain quiet>
          {player && <Announcer key={player} player={player} />}
          <Transactions />
        </NeedsChain>
      </Toasts>
    </div>
  );
}
