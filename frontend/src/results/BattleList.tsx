import type { ReactNode } from "react";
import { Link } from "wouter";
import { type ApiBattle, type Battle, type BattleQuery, type BattleState, readBattles, readOverview } from "#client";
import { useArena, useNow } from "../chain/arena.ts";
import { isAboutAnyBattle } from "../chain/events.ts";
import { useChainRead } from "../chain/reads.ts";
import { Loaded } from "../chain/states.tsx";
import { usePaged } from "../site/indexer.ts";
import { ago } from "../ui/format.ts";
import { Badge } from "../ui/messages.tsx";
import { BotPicture, Icon, Squad } from "../ui/pictures.tsx";
import { Empty } from "../ui/states.tsx";
import { usePlayer } from "../wallet/player.tsx";
import styles from "./BattleList.module.css";
import { PagedList } from "./PagedList.tsx";
import { useIsWatched } from "./watched.ts";

interface BattleRowProps {
  readonly battle: { readonly id: number; readonly league: number; readonly startedAt: number };
  readonly badge: ReactNode;
  readonly children?: ReactNode;
}

function BattleRow({ battle: { id, league, startedAt }, badge, children }: BattleRowProps): ReactNode {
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

function BattleRows({ children }: { readonly children: ReactNode }): ReactNode {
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
  const query = useChainRead({
    key: ["latest battles", count],
    async read(atBlock) {
      const { battleCount } = await readOverview(atBlock);
      const ids = Array.from({ length: Math.min(count, battleCount) }, (_, back) => battleCount - back);
      return readBattles(atBlock, ids);
    },
    isChangedBy: isAboutAnyBattle,
  });
  return (
    <Loaded query={query} doing="Reading the chain">
      {(battles) => (battles.length > 0 ? <BattleLinks battles={battles} /> : <Empty title="No battles yet" />)}
    </Loaded>
  );
}

const BADGES: Record<BattleState, ReactNode> = {
  open: <Badge tone="warning">Under way</Badge>,
  settled: <Badge tone="good">Just in</Badge>,
  final: <Badge>Final</Badge>,
  overturned: <Badge tone="bad">Overturned</Badge>,
  voided: <Badge>Voided</Badge>,
};

function IndexedRow({ battle }: { readonly battle: ApiBattle }): ReactNode {
  const player = usePlayer();
  const isWatched = useIsWatched();
  // A player's own result stays hidden until they have watched it.
  const hidden = battle.result && battle.owners.some((owner) => owner === player) && !isWatched(battle);
  const result = hidden ? null : battle.result;
  return (
    <BattleRow battle={battle} badge={hidden ? <Badge tone="warning">Watch it</Badge> : BADGES[battle.state]}>
      <span className={styles.fighters}>
        {battle.inputs.entrants.map(({ squad }) => (
          <span key={squad[0].id} data-won={result ? result.champion === squad[0].id : undefined}>
            <Squad squad={squad} size={46} />#{squad[0].id}
            {result?.champion === squad[0].id && (
              <>
                <Icon name="crown" />
                <span className="visually-hidden"> won</span>
              </>
            )}{" "}
          </span>
        ))}
        <span className={styles.reward}>
          {result ? <BotPicture traits={result.rewardTraits} size={46} /> : <b aria-hidden>?</b>}
          Reward
        </span>
      </span>
    </BattleRow>
  );
}

interface BattleListProps {
  readonly query: BattleQuery;
  readonly brief?: boolean;
  readonly fallback?: ReactNode;
}

export function BattleList({ query, ...options }: BattleListProps): ReactNode {
  const paged = usePaged(["battles", query], (api, cursor) => api.battles({ ...query, cursor }));
  return (
    <PagedList
      paged={paged}
      empty={<Empty title="No battles yet">Each one will be here, with its replay.</Empty>}
      {...options}
    >
      {(battles) => (
        <BattleRows>
          {battles.map((battle) => (
            <IndexedRow key={battle.id} battle={battle} />
          ))}
        </BattleRows>
      )}
    </PagedList>
  );
}
