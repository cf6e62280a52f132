import { type Address, getAddress } from "viem";
import type {
  ApiLadder,
  ApiListedStanding,
  ApiMove,
  ApiMoves,
  ApiPodium,
  ApiSeason,
  ApiSeasons,
  ApiStanding,
} from "#client";
import { lookup } from "#rules";
import {
  BATTLES_TO_BE_LISTED,
  describeSeason,
  type LadderRecord,
  NEWCOMER,
  ratingOf,
  seasonAt,
  TIER_FLOORS,
  tierOf,
} from "../seasons.ts";
import { unpackOwners } from "../store/entrants.ts";
import { type Database, ladderOf, type Move, seasonAndLeagueOf, type StandingRow, UNRANKED } from "../store/tables.ts";
import type { Snapshot } from "./battles.ts";
import { countAhead, rankedPage, type RankingRequest } from "./rankings.ts";

const PODIUM_PLACES = 3;

function levelOf({
  mu,
  battles,
}: Pick<LadderRecord, "mu" | "battles">): Pick<ApiStanding, "rating" | "tier" | "battlesNeeded"> {
  const [rating, battlesNeeded] = [ratingOf(mu), Math.max(0, BATTLES_TO_BE_LISTED - battles)];
  return { rating, tier: battlesNeeded > 0 ? null : tierOf(rating), battlesNeeded };
}

function asListed({ id, rank, mu, battles, battlesWon }: StandingRow & { readonly rank: number }): ApiListedStanding {
  const rating = ratingOf(mu);
  return { owner: getAddress(id), rank, tier: tierOf(rating), rating, battles, battlesWon, battlesNeeded: 0 };
}

function describeLadder(board: number): { readonly season: ApiSeason; readonly league: number } {
  const { season, league } = seasonAndLeagueOf(board);
  return { season: describeSeason(season), league };
}

function standingRow(db: Database, board: number, owner: Address): Promise<StandingRow | undefined> {
  const onLadder = db.selectFrom("standings").selectAll().where("board", "=", board);
  return onLadder.where("id", "=", owner.toLowerCase()).executeTakeFirst();
}

/** One seek for each season, where `distinct` would read every standing. */
async function ratedSeasonBefore(db: Database, season: number): Promise<number | undefined> {
  const earlier = db.selectFrom("standings").select("board").where("board", "<", ladderOf(season, 0));
  const last = await earlier.orderBy("board", "desc").limit(1).executeTakeFirst();
  return last && seasonAndLeagueOf(last.board).season;
}

export async function listSeasons({ db, time }: Snapshot): Promise<ApiSeasons> {
  const items: ApiSeason[] = [];
  let season: number | undefined = seasonAt(time);
  for (; season !== undefined; season = await ratedSeasonBefore(db, season)) items.push(describeSeason(season));
  return { time, items, tiers: TIER_FLOORS, battlesToBeListed: BATTLES_TO_BE_LISTED };
}

export async function pageOfLadder(at: Snapshot, board: number, page: RankingRequest<string>): Promise<ApiLadder> {
  const { items, next } = await rankedPage(at, "standings", { board }, page);
  const players = await countAhead(at.db, "standings", { board, sortKey: UNRANKED, id: "" });
  return { ...describeLadder(board), time: at.time, players, items: items.map(asListed), next };
}

async function withRank(db: Database, row: StandingRow): Promise<ApiListedStanding> {
  return asListed({ ...row, rank: (await countAhead(db, "standings", row)) + 1 });
}

export async function standingOf(db: Database, board: number, owner: Address): Promise<ApiStanding> {
  const row = await standingRow(db, board, owner);
  if (row && row.sortKey !== UNRANKED) return withRank(db, row);
  const { mu, battles, battlesWon } = row ?? NEWCOMER;
  return { owner, rank: null, ...levelOf({ mu, battles }), battles, battlesWon };
}

async function moveOf(db: Database, board: number, owner: Address, [from, to, battles]: Move): Promise<ApiMove> {
  const now = await standingRow(db, board, owner);
  const rankWith = async (mu: number, fought: number): Promise<number | null> => {
    if (now?.battles !== battles || fought < BATTLES_TO_BE_LISTED) return null;
    const isBehindOwnRow = now.mu > mu;
    return (await countAhead(db, "standings", { ...now, sortKey: 0 - mu })) + (isBehindOwnRow ? 0 : 1);
  };
  const { rating, tier } = levelOf({ mu: from, battles: battles - 1 });
  return {
    owner,
    before: { rating, tier, rank: await rankWith(from, battles - 1) },
    after: { ...levelOf({ mu: to, battles }), rank: await rankWith(to, battles) },
  };
}

export async function movesIn(db: Database, id: number): Promise<ApiMoves | undefined> {
  const battle = await db
    .selectFrom("battles")
    .leftJoin("moves", "moves.id", "battles.id")
    .select(["league", "startedAt", "owners", "moves.moves"])
    .where("battles.id", "=", id)
    .executeTakeFirst();
  if (!battle) return undefined;
  const board = ladderOf(seasonAt(battle.startedAt), battle.league);
  const items: ApiMove[] = [];
  for (const [place, move] of (JSON.parse(battle.moves ?? "[]") as Move[]).entries()) {
    items.push(await moveOf(db, board, lookup(unpackOwners(battle.owners), place, "owner"), move));
  }
  return { ...describeLadder(board), items };
}

export async function podiumsOf({ db, time }: Snapshot, owner: Address): Promise<ApiPodium[]> {
  const rows = await db
    .selectFrom("standings as own")
    .selectAll()
    .where("id", "=", owner.toLowerCase())
    .where("board", "<", ladderOf(seasonAt(time), 0))
    .where("sortKey", "<", UNRANKED)
    .where("id", "in", (query) =>
      query
        .selectFrom("standings as top")
        .select("top.id")
        .whereRef("top.board", "=", "own.board")
        .orderBy("top.sortKey")
        .orderBy("top.id")
        .limit(PODIUM_PLACES),
    )
    .orderBy("board", "desc")
    .execute();
  const podiums: ApiPodium[] = [];
  for (const row of rows) podiums.push({ ...describeLadder(row.board), ...(await withRank(db, row)) });
  return podiums;
}
