import type { ReactNode } from "react";
import { Link } from "wouter";
import { type BattleQuery, type ApiBattle, type BattleState, readBattles, readOverview } from "#client";
import { useArena, useNow } from "../chain/arena.ts";
import { battleNamedBy } from "../chain/events.ts";
import { useChainRead } from "../chain/reads.ts";
import { Loaded } from "../chain/states.tsx";
import { Button } from "../ui/Button.tsx";
import { ago, counted } from "../ui/format.ts";
import { Badge, Note } from "../ui/messages.tsx";
import { Empty } from "../ui/states.tsx";
import { usePlayer } from "../wallet/player.tsx";
import styles from "./BattleList.module.css";
import { mark, useIsMarked, watched } from "./marks.ts";
import { PagedList } from "./PagedList.tsx";
import { RowFighters } from "./RowFighters.tsx";
import { type BattleFilter, type BattleSummary, foughtIn, passes } from "./summary.ts";

const REPLAY = <Badge tone="good">Replay</Badge>;
const UNWATCHED = <Badge tone="warning">Watch it</Badge>;

const BADGES: Record<BattleState, ReactNode> = {
  open: <Badge tone="warning">Under way</Badge>,
  settled: <Badge tone="good">Just in</Badge>,
  final: <Badge>Final</Badge>,
  overturned: <Badge tone="bad">Overturned</Badge>,
  voided: <Badge>Voided</Badge>,
};

const NO_BATTLES = <Empty title="No battles yet">Each one will be here, with its replay.</Empty>;

interface BattleRowProps {
  readonly battle: BattleSummary;
  readonly badge: ReactNode;
  readonly children?: ReactNode;
}

function BattleRow({ battle: { id, league, echo, startedAt }, badge, children }: BattleRowProps): ReactNode {
  const { leagues } = useArena();
  const now = useNow();
  return (
    <li data-row>
      <Link href={`/battles/${id}`} className={styles.row}>
        <span className={styles.name}>
          <strong>Battle {id}</strong>{" "}
          <small>
            {leagues[league]?.name}
            {echo && " against echoes"} · {ago(now - startedAt)}
          </small>
        </span>
        {children}
        <span className={styles.badge}>{badge}</span>
      </Link>
    </li>
  );
}

interface BattleLinksProps {
  readonly battles: readonly BattleSummary[];
  /** A result of the player's own is marked until they have watched it. */
  readonly isOwn?: (battle: BattleSummary) => boolean;
}

/** Battles with no pictures, since the chain forgets who fought once a result is final. */
export function BattleLinks({ battles, isOwn }: BattleLinksProps): ReactNode {
  const isWatched = useIsMarked(watched);
  if (battles.length === 0) return NO_BATTLES;
  return (
    <ol className={styles.rows}>
      {battles.map((battle) => {
        const decided = isOwn?.(battle) && !isWatched(battle) ? UNWATCHED : REPLAY;
        const undecided = battle.status === "voided" ? BADGES.voided : BADGES.open;
        return <BattleRow key={battle.id} battle={battle} badge={battle.result ? decided : undecided} />;
      })}
    </ol>
  );
}

/** With no indexer, a filter looks through this many of the newest battles. */
const FILTERED_ON_CHAIN = 100;

/** The newest battles, for when the indexer cannot list them. */
export function LatestOnChain({ count, filter = {} }: { count: number; filter?: BattleFilter }): ReactNode {
  const isFiltered = Object.values(filter).some((value) => value !== undefined);
  const depth = isFiltered ? FILTERED_ON_CHAIN : count;
  const query = useChainRead({
    key: ["latest battles", depth],
    async read(atBlock) {
      const { battleCount } = await readOverview(atBlock);
      const ids = Array.from({ length: Math.min(depth, battleCount) }, (_, back) => battleCount - back);
      return readBattles(atBlock, ids);
    },
    isChangedBy: (event) => battleNamedBy(event) !== undefined,
  });
  return (
    <>
      {isFiltered && <small>With no indexer, only the latest {depth} battles are searched.</small>}
      <Loaded query={query} doing="Reading the chain">
        {(battles) => <BattleLinks battles={battles.filter((battle) => passes(battle, filter))} />}
      </Loaded>
    </>
  );
}

interface IndexedRowsProps {
  readonly battles: readonly ApiBattle[];
  readonly query: BattleQuery;
}

function IndexedRows({ battles, query }: IndexedRowsProps): ReactNode {
  const player = usePlayer();
  const isWatched = useIsMarked(watched);
  // A player's own result stays hidden until they have watched it.
  const unwatched = battles.filter((battle) => battle.result && foughtIn(battle, player) && !isWatched(battle));
  const reveal = (
    <Button size="small" onClick={() => mark(watched, unwatched)}>
      Mark as watched
    </Button>
  );
  return (
    <>
      {query.owner && query.owner === player && unwatched.length > 0 && (
        <Note tone="warning" action={reveal}>
          {counted(unwatched.length, "result")} here that you have not watched.
        </Note>
      )}
      <ol className={styles.rows}>
        {battles.map((battle) => {
          const hidden = unwatched.includes(battle);
          return (
            <BattleRow key={battle.id} battle={battle} badge={hidden ? UNWATCHED : BADGES[battle.state]}>
              <RowFighters battle={battle} hidden={hidden} bot={query.bot ?? query.echoOf} />
            </BattleRow>
          );
        })}
      </ol>
    </>
  );
}

interface BattleListProps {
  readonly query: BattleQuery;
  readonly size: number;
  readonly brief?: boolean;
  readonly empty?: ReactNode;
  readonly fallback?: ReactNode;
}

export function BattleList({ query, empty = NO_BATTLES, ...options }: BattleListProps): ReactNode {
  return (
    <PagedList
      of={["battles", query]}
      ask={(api, page) => api.battles({ ...query, ...page })}
      empty={empty}
      {...options}
    >
      {(battles) => <IndexedRows battles={battles} query={query} />}
    </PagedList>
  );
}
