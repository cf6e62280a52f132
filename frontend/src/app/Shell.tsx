import { type ReactNode, Suspense, useEffect, useRef } from "react";
import { Link, useLocation } from "wouter";
import { NeedsChain } from "../chain/NeedsChain.tsx";
import { Announcer } from "../results/Announcer.tsx";
import { useSite } from "../site/site.ts";
import { Transactions } from "../transactions/Transactions.tsx";
import { Icon, type IconName } from "../ui/Icon.tsx";
import { Loading } from "../ui/states.tsx";
import { Toasts } from "../ui/Toast.tsx";
import { AccountButton } from "../wallet/AccountButton.tsx";
import { usePlayer } from "../wallet/player.ts";
import { Boundary } from "./Boundary.tsx";
import { Notices } from "./Notices.tsx";
import styles from "./Shell.module.css";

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
  const main = useRef<HTMLElement>(null);
  const shownPath = useRef(path);

  // A new screen begins at its top, for the eye and for the keyboard, as a new page would.
  useEffect(() => {
    if (shownPath.current === path) return;
    shownPath.current = path;
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [path]);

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
