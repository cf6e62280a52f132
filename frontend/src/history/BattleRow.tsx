import type { ReactNode } from "react";
import { Link } from "wouter";
import { useArena, useNow } from "../chain/arena.ts";
import { ago } from "../ui/format.ts";
import styles from "./BattleRow.module.css";

interface BattleRowProps {
  readonly battle: { readonly id: number; readonly league: number; readonly startedAt: number };
  readonly badge: ReactNode;
  readonly children?: ReactNode;
}

export function BattleRow({ battle: { id, league, startedAt }, badge, children }: BattleRowProps): ReactNode {
  const { leagues } = useArena();
  const now = useNow();
  return (
    <li>
      <Link href={`/battles/${id}`} className={styles.row}>
        <span className={styles.name}>
          <strong>Battle {id}</strong>{" "}
          <small>
            {leagues[league]?.name} · {ago(now - startedAt)}
          </small>
        </span>
        {children}
        <span className={styles.badge}>{badge}</span>
      </Link>
    </li>
  );
}

export function BattleRows({ children }: { readonly children: ReactNode }): ReactNode {
  return <ol className={styles.rows}>{children}</ol>;
}
