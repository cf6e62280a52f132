import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { type Battle, readBattles } from "#client";
import { CHAIN, useArena, useNow } from "../chain/arena.ts";
import { Loaded } from "../chain/states.tsx";
import { useSite } from "../site/site.ts";
import { ago } from "../ui/format.ts";
import { Badge } from "../ui/messages.tsx";
import { Empty } from "../ui/states.tsx";
import styles from "./BattleRows.module.css";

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

function badgeOf({ status }: Battle): ReactNode {
  if (status === "open") return <Badge tone="warning">Under way</Badge>;
  return status === "voided" ? <Badge>Voided</Badge> : <Badge tone="good">Watch</Badge>;
}

/** Battles as the chain lists them: with no pictures, since it forgets who fought once a result is final. */
export function BattleLinks({ battles }: { readonly battles: readonly Battle[] }): ReactNode {
  return (
    <BattleRows>
      {battles.map((battle) => (
        <BattleRow key={battle.id} battle={battle} badge={badgeOf(battle)} />
      ))}
    </BattleRows>
  );
}

/** The newest battles, for when the indexer cannot list them. */
export function LatestOnChain({ count }: { readonly count: number }): ReactNode {
  const site = useSite();
  const { battleCount, openBattleCount } = useArena();
  const ids = Array.from({ length: Math.min(count, battleCount) }, (_, back) => battleCount - back);
  const query = useQuery({
    queryKey: [CHAIN, "latest battles", ids, openBattleCount],
    queryFn: () => readBattles(site, ids),
    placeholderData: keepPreviousData,
  });
  return (
    <Loaded query={query} doing="Reading the chain">
      {(battles) => (battles.length > 0 ? <BattleLinks battles={battles} /> : <Empty title="No battles yet" />)}
    </Loaded>
  );
}
