import type { ReactNode } from "react";
import type { Address } from "viem";
import { type Api, type ApiPage, type PageQuery, type RankedBot, type RankedPlayer, seasonName } from "#client";
import { weightOf } from "#rules";
import { takesEntries, useArena } from "../chain/arena.ts";
import { Misread } from "../chain/Misread.tsx";
import { ladderLink } from "../results/ladder.ts";
import { PagedList } from "../results/PagedList.tsx";
import { passes } from "../results/summary.ts";
import { Unspoilt } from "../results/Unwatched.tsx";
import { choose, useChoices } from "../site/choices.ts";
import { useIndexed } from "../site/indexer.ts";
import { absoluteUrl } from "../site/site.ts";
import { Tabs } from "../ui/controls.tsx";
import { counted, signed } from "../ui/format.ts";
import { Row, Screen } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { Share } from "../ui/Share.tsx";
import { Empty } from "../ui/states.tsx";
import { usePlayer } from "../wallet/player.tsx";
import { Ladder, useChosenSeason } from "./Ladder.tsx";
import { LeagueTabs, useChosenLeague } from "./LeagueTabs.tsx";
import { PlayerSearch } from "./PlayerSearch.tsx";
import { EmptyPodium, Ranking, RANKING_PAGE } from "./Ranking.tsx";

const KINDS = [
  { value: "bots", label: "Bots" },
  { value: "players", label: "Players" },
  { value: "seasons", label: "Seasons" },
] as const;

type Tallied = RankedBot | RankedPlayer;

const COLUMNS = {
  Weight: (entry: Tallied) => signed(weightOf(entry)),
  "W–L": ({ wins, losses }: Tallied) => `${wins}–${losses}`,
  Titles: ({ battlesWon }: Tallied) => battlesWon,
};

function OwnRank({ player, league }: { readonly player: Address; readonly league: number | undefined }): ReactNode {
  const own = useIndexed(["rank", player, league], (api) => api.playerRank(player, league));
  if (own === undefined) return null;
  if (own === null) return <Note>You have no rank here yet. One battle puts you on the board.</Note>;
  return (
    <Note tone="warning">
      <strong>You are number {own.rank}</strong> among players, with {own.wins}–{own.losses} in bouts and{" "}
      {counted(own.battlesWon, "title")}.
    </Note>
  );
}

function AllTime({ kind }: { readonly kind: "bots" | "players" }): ReactNode {
  const player = usePlayer();
  const league = useChosenLeague();
  const ask = (api: Api, page: PageQuery): Promise<ApiPage<Tallied>> => {
    const query = { league, pinned: true, ...page };
    return kind === "bots" ? api.hallOfFame({ ...query, fought: true }) : api.players(query);
  };
  const empty = <EmptyPodium href="/fight">Nobody has fought here yet.</EmptyPodium>;
  return (
    <Unspoilt counts={(battle) => passes(battle, { league })}>
      <PagedList of={["ranking", kind, league]} ask={ask} size={RANKING_PAGE} empty={empty}>
        {(entries) => (
          <Ranking entries={entries} columns={COLUMNS}>
            {player && <OwnRank player={player} league={league} />}
          </Ranking>
        )}
      </PagedList>
    </Unspoilt>
  );
}

export default function FameScreen(): ReactNode {
  const { leagues } = useArena();
  const choices = useChoices();
  const of = KINDS.find(({ value }) => value === choices.get("of"))?.value;
  const kind = of ?? "bots";
  const league = useChosenLeague();
  const { season } = useChosenSeason();
  // There is no ladder of all leagues together.
  const ladder = leagues[league ?? leagues.find(takesEntries)?.id ?? 0];
  const shown = kind === "seasons" && ladder && season ? { ladder, season } : undefined;
  const filters = (
    <Row>
      <Tabs
        label="Ranking"
        options={KINDS}
        value={kind}
        onChange={(of) => choose({ of, show: undefined, season: undefined })}
      />
      <LeagueTabs only={kind === "seasons" ? ladder?.id : undefined} />
      <Share url={shown && absoluteUrl(`.${ladderLink(shown.ladder.id, shown.season)}`)} />
    </Row>
  );
  const lead =
    kind === "seasons"
      ? "Each month, a new ladder in every league."
      : "By weight (bouts won less bouts lost), then by titles (battles won).";
  return (
    <Screen
      title="Hall of Fame"
      documentTitle={shown && `${shown.ladder.name} ladder, ${seasonName(shown.season)}`}
      lead={lead}
      actions={filters}
    >
      <Misread of={{ of, league }} />
      <PlayerSearch />
      {kind !== "seasons" ? (
        <AllTime kind={kind} />
      ) : ladder ? (
        <Ladder listing={ladder} />
      ) : (
        <Empty title="This arena has no league yet" />
      )}
    </Screen>
  );
}
