import { Component, lazy, type ReactNode, Suspense, useEffect } from "react";
import { Link, useLocation } from "wouter";
import { NeedsChain } from "../chain/states.tsx";
import { absoluteUrl, useSite } from "../site/site.ts";
import { useStored } from "../site/Stored.ts";
import { recentTransactions } from "../transactions/cards.ts";
import { Toasts } from "../ui/messages.tsx";
import { Icon, type IconName } from "../ui/pictures.tsx";
import { Failure, Loading } from "../ui/states.tsx";
import { AccountButton } from "../wallet/Account.tsx";
import { usePlayer } from "../wallet/player.tsx";
import { catchFallingFocus } from "./focus.ts";
import { Notices } from "./Notices.tsx";
import { usePlace } from "./place.ts";
import styles from "./Shell.module.css";

const PlayerNews = lazy(() => import("./PlayerNews.tsx"));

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
  { href: "/cups", name: "Cups", icon: "cup" },
  { href: "/garage", name: "Garage", icon: "garage" },
  { href: "/forge", name: "Forge", icon: "forge" },
  { href: "/battles", name: "Battles", icon: "battles" },
  { href: "/hall-of-fame", name: "Fame", icon: "crown" },
  { href: "/lab", name: "Lab", icon: "lab" },
];

export function Shell({ children }: { readonly children: ReactNode }): ReactNode {
  const { network, deployment, can, sites } = useSite();
  const player = usePlayer();
  const hasTransactions = useStored(recentTransactions).length > 0;
  const [path] = useLocation();
  const isOffered: Partial<Record<string, boolean>> = { "/forge": can.forge, "/cups": !!deployment.cups };
  const main = usePlace(path);
  useEffect(catchFallingFocus, []);

  return (
    <div className={styles.shell}>
      <header className={styles.header}>
        <a className={styles.skip} href="#main">
          Skip to the content
        </a>
        <Link href="/" className={styles.logo}>
          <img src={absoluteUrl("icon.svg")} alt="" />
          Botarena
        </Link>
        <nav aria-label="Sections">
          {SECTIONS.filter(({ href }) => isOffered[href] ?? true).map(({ href, name, icon }) => (
            <Link key={href} href={href} aria-current={path.startsWith(href) ? "page" : undefined}>
              <Icon name={icon} />
              {name}
            </Link>
          ))}
        </nav>
        <Boundary>
          <AccountButton />
        </Boundary>
      </header>
      <main id="main" ref={main} tabIndex={-1}>
        <Notices />
        <Boundary key={path}>
          <Suspense fallback={<Loading>Loading</Loading>}>{children}</Suspense>
        </Boundary>
      </main>
      <footer>
        <small>
          {network.name} · arena <code>{deployment.contracts.arena}</code> · <Link href="/report">Report</Link>
          {sites.predecessor && (
            <>
              {" · "}
              <a href={sites.predecessor}>The old arena</a>
            </>
          )}
        </small>
      </footer>
      <Toasts>
        <NeedsChain quiet>
          <Boundary>
            <Suspense>{(player ?? hasTransactions) && <PlayerNews />}</Suspense>
          </Boundary>
        </NeedsChain>
      </Toasts>
    </div>
  );
}
