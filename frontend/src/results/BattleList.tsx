import type { ReactNode } from "react";
import { Link } from "wouter";
import { type BattleQuery, type ApiBattle, type BattleState, readBattles, readOverview } from "#client";
import { useArena, useNow } from "../chain/arena.ts";
import { battleNamedBy } from "../chain/events.ts";
import { useChainRead } from "../chain/reads.ts";
import { Loaded } from "../chain/states.tsx";
import { ago } from "../ui/format.ts";
import { Grid, Title } from "../ui/layout.tsx";
import { Badge } from "../ui/messages.tsx";
import { Empty } from "../ui/states.tsx";
import { usePlayer } from "../wallet/player.tsx";
import styles from "./BattleList.module.css";
import { useIsMarked, watched } from "./marks.ts";
import type { OwnBattle } from "./own.ts";
import { PagedList } from "./PagedList.tsx";
import { RowFighters } from "./RowFighters.tsx";
import {
  type BattleFilter,
  type BattleSummary,
  type Finish,
  finishOf,
  isFiltered,
  passes,
  placeOf,
  placeOfBot,
} from "./summary.ts";

const ROWS = { as: "ol", columns: "520px", gap: 8, isSparse: true } as const;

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
const NO_MATCH = <Empty title="No battle matches">Try another league, or both kinds of rivals.</Empty>;

function FinishBadge({ finish }: { readonly finish: Finish | undefined }): ReactNode {
  return (
    finish && (
      <b className={styles.finish} data-won={finish === "Won"}>
        {finish}
      </b>
    )
  );
}

interface BattleRowProps {
  readonly battle: BattleSummary | OwnBattle;
  readonly badge: ReactNode;
  readonly children?: ReactNode;
}

function BattleRow({ battle, badge, children }: BattleRowProps): ReactNode {
  const { id, league, echo, startedAt } = battle;
  const { leagues } = useArena();
  const now = useNow();
  return (
    <li data-row>
      <Link href={`/battles/${id}`} className={styles.row}>
        <span className={styles.name}>
          <Title size={1.1875}>Battle {id}</Title>{" "}
          <small>
            {leagues[league]?.name}
            {echo && " against echoes"} · {ago(now - startedAt)}
            {"names" in battle && ` · with ${battle.names}`}
          </small>
        </span>
        {children}
        <span className={styles.badge}>{badge}</span>
      </Link>
    </li>
  );
}

interface BattleLinksProps {
  /** One of the player's own says which bot was theirs, and once they have watched it, how that fared. */
  readonly battles: readonly (BattleSummary | OwnBattle)[];
  readonly filter?: BattleFilter;
}

/** Battles with no pictures, since the chain forgets who fought once a result is final. */
export function BattleLinks({ battles, filter = {} }: BattleLinksProps): ReactNode {
  const isWatched = useIsMarked(watched);
  const shown = battles.filter((battle) => passes(battle, filter));
  if (shown.length === 0) return isFiltered(filter) ? NO_MATCH : NO_BATTLES;

  function badgeOf(battle: BattleSummary | OwnBattle): ReactNode {
    if (!battle.result) return battle.status === "voided" ? BADGES.voided : BADGES.open;
    if (!("place" in battle)) return REPLAY;
    return isWatched(battle) ? <FinishBadge finish={finishOf(battle, battle.place)} /> : UNWATCHED;
  }

  return (
    <Grid {...ROWS} className={styles.rows}>
      {shown.map((battle) => (
        <BattleRow key={battle.id} battle={battle} badge={badgeOf(battle)} />
      ))}
    </Grid>
  );
}

/** With no indexer, a filter looks through this many of the newest battles. */
const FILTERED_ON_CHAIN = 100;

/** The newest battles, for when the indexer cannot list them. */
export function LatestOnChain({ count, filter = {} }: { count: number; filter?: BattleFilter }): ReactNode {
  const depth = isFiltered(filter) ? FILTERED_ON_CHAIN : count;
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
      {isFiltered(filter) && <small>With no indexer, only the latest {depth} battles are searched.</small>}
      <Loaded query={query} doing="Reading the chain">
        {(battles) => <BattleLinks battles={battles} filter={filter} />}
      </Loaded>
    </>
  );
}

interface IndexedRowsProps {
  readonly battles: readonly ApiBattle[];
  readonly query: BattleQuery;
}

/** A list of one player's or one bot's battles says how that fared, and any other list how the reader did. */
function IndexedRows({ battles, query }: IndexedRowsProps): ReactNode {
  const player = usePlayer();
  const isWatched = useIsMarked(watched);
  const bot = query.bot ?? query.echoOf;

  function row(battle: ApiBattle): ReactNode {
    const own = placeOf(battle, player);
    const place = bot === undefined ? placeOf(battle, query.owner ?? player) : placeOfBot(battle, bot, !!query.echoOf);
    const hidden = !!battle.result && own !== undefined && !isWatched(battle);
    const finish = place === undefined ? undefined : finishOf(battle, place);
    const badges = (
      <>
        {(!finish || battle.state === "overturned") && BADGES[battle.state]} <FinishBadge finish={finish} />
      </>
    );
    return (
      <BattleRow key={battle.id} battle={battle} badge={hidden ? UNWATCHED : badges}>
        <RowFighters battle={battle} hidden={hidden} own={own} subject={place} showsSquad={bot !== undefined} />
      </BattleRow>
    );
  }

  return (
    <Grid {...ROWS} className={styles.rows}>
      {battles.map(row)}
    </Grid>
  );
}

interface BattleListProps {
  readonly query: BattleQuery;
  readonly size: number;
  readonly brief?: boolean;
  readonly empty?: ReactNode;
  readonly fallback?: ReactNode;
}

export function BattleList({
  query,
  empty = isFiltered(query) ? NO_MATCH : NO_BATTLES,
  ...options
}: BattleListProps): ReactNode {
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
