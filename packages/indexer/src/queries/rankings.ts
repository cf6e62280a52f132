import { sql } from "kysely";
import { type Address, getAddress } from "viem";
import type { ApiPage, RankedBot, RankedPlayer } from "#client";
import { traitsOf } from "#rules";
import { loadRows } from "../store/rows.ts";
import type { Database, RecordRow } from "../store/tables.ts";
import { pageOf, type PageRequest } from "./paging.ts";

type Id = number | string;
type Records = "botRecords" | "playerRecords";
type Ranked = RecordRow<Id> & { readonly rank: number };

/** It carries the rank, so that a page costs the same however deep it lies. */
export type RankPosition<Of extends Id> = readonly [sortKey: number, id: Of, rank: number];

async function rankedPage(
  db: Database,
  table: Records,
  board: number,
  { limit, cursor }: PageRequest<RankPosition<Id>>,
): Promise<ApiPage<Ranked>> {
  const onBoard = db.selectFrom(table).selectAll().where("board", "=", board).orderBy("sortKey").orderBy("id");
  const [sortKey, id, lastRank = 0] = cursor ?? [];
  const rest =
    sortKey === undefined || id === undefined
      ? onBoard
      : onBoard.where((is) => is(is.refTuple("sortKey", "id"), ">", is.tuple(sortKey, id)));
  const rows = (await rest.limit(limit + 1).execute()).map((row, place) => ({ ...row, rank: lastRank + place + 1 }));
  return pageOf(rows, limit, (last) => [last.sortKey, last.id, last.rank]);
}

/** How many lines of a board have a lower `sortKey`. */
async function countAbove(db: Database, table: Records, { board, sortKey }: RecordRow<Id>): Promise<number> {
  // Bots are too many to count one by one.
  const [source, count] = table === "botRecords" ? (["tiers", sql`sum(bots)`] as const) : [table, sql`count(*)`];
  const { above } = await db
    .selectFrom(source)
    .select(count.as("above"))
    .where("board", "=", board)
    .where("sortKey", "<", sortKey)
    .executeTakeFirstOrThrow();
  return Number(above);
}

async function rankOf(db: Database, table: Records, board: number, id: Id): Promise<Ranked[]> {
  const onBoard = db.selectFrom(table).where("board", "=", board);
  const row = await onBoard.selectAll().where("id", "=", id).executeTakeFirst();
  if (!row) return [];
  const { tied } = await onBoard
    .select(({ fn }) => fn.countAll<number>().as("tied"))
    .where("sortKey", "=", row.sortKey)
    .where("id", "<", id)
    .executeTakeFirstOrThrow();
  return [{ ...row, rank: (await countAbove(db, table, row)) + tied + 1 }];
}

async function asBots(db: Database, records: readonly Ranked[]): Promise<RankedBot[]> {
  const ids = records.map(({ id }) => id);
  const bots = Map.groupBy(await loadRows(db, "bots", ids), ({ id }): Id => id);
  return records.flatMap(({ rank, id: key, wins, losses, battlesWon }) =>
    (bots.get(key) ?? []).map(({ id, owner, genes }) => ({
      rank,
      id,
      owner,
      wins,
      losses,
      battlesWon,
      ...traitsOf(genes),
    })),
  );
}

function asPlayer({ rank, id, wins, losses, battlesWon }: Ranked): RankedPlayer {
  return { rank, owner: getAddress(String(id)), wins, losses, battlesWon };
}

export async function rankBots(
  db: Database,
  board: number,
  page: PageRequest<RankPosition<number>>,
): Promise<ApiPage<RankedBot>> {
  const { items, next } = await rankedPage(db, "botRecords", board, page);
  return { items: await asBots(db, items), next };
}

export async function rankPlayers(
  db: Database,
  board: number,
  page: PageRequest<RankPosition<string>>,
): Promise<ApiPage<RankedPlayer>> {
  const { items, next } = await rankedPage(db, "playerRecords", board, page);
  return { items: items.map(asPlayer), next };
}

export async function rankOfBot(db: Database, board: number, id: number): Promise<RankedBot | undefined> {
  return (await asBots(db, await rankOf(db, "botRecords", board, id)))[0];
}

export async function rankOfPlayer(db: Database, board: number, owner: Address): Promise<RankedPlayer | undefined> {
  return (await rankOf(db, "playerRecords", board, owner.toLowerCase())).map(asPlayer)[0];
}
