import { HTTPException } from "hono/http-exception";
import { sql } from "kysely";
import { type Address, getAddress } from "viem";
import type { ApiPage, RankedBot, RankedPlayer } from "#client";
import { traitsOf } from "#rules";
import { type Changes, type Id, loadRows } from "../store/rows.ts";
import {
  type Cursor,
  type Database,
  type Line,
  OVERALL,
  type Projected,
  type RecordRow,
  UNRANKED,
} from "../store/tables.ts";
import type { Snapshot } from "./battles.ts";
import { pageOf, type PageRequest } from "./paging.ts";

export type Records = "botRecords" | "playerRecords" | "standings";

/** A block, with enough of its hash to tell it from one of a fork. */
export type Pin = readonly [block: number, hashEnd: string];

/** It bounds what one request reads. */
const MOST_CHANGES_SINCE_A_PIN = 100;

function pinOf({ block, hash }: Pick<Cursor, "block" | "hash">): Pin {
  return [block, hash.slice(-8)];
}

function isAt([block, hashEnd]: Pin, cursor: Pick<Cursor, "block" | "hash">): boolean {
  return cursor.block === block && cursor.hash.endsWith(hashEnd);
}

/**
 * The lines of a board that have changed since a block, each as it was then, and `undefined` if it is new. The
 * undos that are kept for a reorg hold them already, so a pinned ranking costs the writer nothing.
 */
async function formerRecords<Table extends Records>(
  at: Snapshot,
  table: Table,
  board: number,
  pin: Pin,
): Promise<Map<Id, Projected[Table] | undefined>> {
  const former = new Map<Id, Projected[Table] | undefined>();
  if (isAt(pin, at)) return former;
  const [block] = pin;
  const checkpoint = await at.db.selectFrom("checkpoints").selectAll().where("block", "=", block).executeTakeFirst();
  const since = await at.db
    .selectFrom("undos")
    .select("undo")
    .where("block", ">", block)
    .where("undo", "like", `%"${table}"%`)
    .orderBy("block")
    .limit(MOST_CHANGES_SINCE_A_PIN + 1)
    .execute();
  if (!checkpoint || !isAt(pin, checkpoint) || since.length > MOST_CHANGES_SINCE_A_PIN) {
    throw new HTTPException(410, { message: "The ranking has moved on since its first page. Start again from there." });
  }
  for (const { undo } of since.reverse()) {
    const { put = [], remove = [] } = (JSON.parse(undo) as Changes)[table] ?? {};
    for (const row of put as readonly Projected[Table][]) if (row.board === board) former.set(row.id, row);
    for (const [id = 0, ofBoard] of remove) if (ofBoard === board) former.set(id, undefined);
  }
  return former;
}

type Ranked<Row = RecordRow<Id>> = Row & { readonly rank: number };
type Order = Pick<Line<Id>, "sortKey" | "id">;

/** It carries the rank, so that a page costs the same however deep it lies. */
export type RankPosition<Of extends Id> = readonly [sortKey: number, id: Of, rank: number, pin?: Pin | undefined];

export interface Board {
  /** A league's id, `OVERALL`, or a ladder. */
  readonly board: number;
  /** Leave out the bots that never fought. */
  readonly fought?: boolean;
}

export interface RankingRequest<Of extends Id> extends PageRequest<RankPosition<Of>> {
  readonly pinned: boolean;
}

/** In the words of its index, which a planner would not use otherwise. */
const NEVER_FOUGHT = sql<boolean>`wins = 0 and losses = 0`;

function isListed<Row extends Projected[Records] | RecordRow<Id>>(row: Row | undefined, { fought }: Board): row is Row {
  return !!row && row.sortKey !== UNRANKED && !(fought && "wins" in row && row.wins + row.losses === 0);
}

function byRank(a: Order, b: Order): number {
  return a.sortKey - b.sortKey || Number(a.id > b.id) - Number(a.id < b.id);
}

export async function rankedPage<Table extends Records>(
  at: Snapshot,
  table: Table,
  listed: Board,
  { limit, cursor, pinned }: RankingRequest<Id>,
): Promise<ApiPage<Ranked<Projected[Table]>>> {
  const [sortKey, id, lastRank, pin = pinned ? pinOf(at) : undefined] = cursor ?? [-UNRANKED, 0, 0];
  const { board, fought } = listed;
  const former = await formerRecords(at, table, board, pin ?? pinOf(at));
  let rest = at.db.selectFrom<Records>(table).selectAll().where("board", "=", board).orderBy("sortKey").orderBy("id");
  if (fought) rest = rest.where(sql`wins + losses`, ">", 0);
  if (cursor) rest = rest.where((is) => is(is.refTuple("sortKey", "id"), ">", is.tuple(sortKey, id)));
  const present = (await rest.limit(limit + 1 + former.size).execute()) as unknown as Projected[Table][];
  const rows = [...present.filter((row) => !former.has(row.id)), ...former.values()]
    .filter((row) => isListed(row, listed))
    .filter((row) => byRank(row, { sortKey, id }) > 0)
    .sort(byRank)
    .map((row, place) => ({ ...row, rank: lastRank + place + 1 }));
  return pageOf(rows, limit, (last) => [last.sortKey, last.id, last.rank, ...(pin ? [pin] : [])]);
}

/** How many lines of a board come before this one, which need not be on it. */
export async function countAhead(db: Database, table: Records, { board, sortKey, id }: Line<Id>): Promise<number> {
  // Bots are too many to count one by one.
  const [source, count] = table === "botRecords" ? (["tiers", sql`sum(bots)`] as const) : [table, sql`count(*)`];
  const { above } = await db
    .selectFrom(source)
    .select(count.as("above"))
    .where("board", "=", board)
    .where("sortKey", "<", sortKey)
    .executeTakeFirstOrThrow();
  const { tied } = await db
    .selectFrom(table)
    .select(({ fn }) => fn.countAll<number>().as("tied"))
    .where("board", "=", board)
    .where("sortKey", "=", sortKey)
    .where("id", "<", id)
    .executeTakeFirstOrThrow();
  return Number(above) + tied;
}

/** How many bots that never fought come before a line. They all have the `sortKey` 0. */
async function countIdleAhead(db: Database, { board, sortKey, id }: RecordRow<Id>): Promise<number> {
  if (board !== OVERALL || sortKey < 0) return 0;
  let idle = db.selectFrom("botRecords").where("board", "=", board).where("sortKey", "=", 0).where(NEVER_FOUGHT);
  if (sortKey === 0) idle = idle.where("id", "<", Number(id));
  return (await idle.select(({ fn }) => fn.countAll<number>().as("count")).executeTakeFirstOrThrow()).count;
}

async function rankOf(db: Database, table: Exclude<Records, "standings">, listed: Board, id: Id): Promise<Ranked[]> {
  const onBoard = db.selectFrom(table).where("board", "=", listed.board);
  const row = await onBoard.selectAll().where("id", "=", id).executeTakeFirst();
  if (!isListed(row, listed)) return [];
  const leftOut = listed.fought ? await countIdleAhead(db, row) : 0;
  return [{ ...row, rank: (await countAhead(db, table, row)) - leftOut + 1 }];
}

async function asBots(db: Database, records: readonly Ranked[]): Promise<RankedBot[]> {
  const ids = records.map(({ id }) => id);
  const bots = new Map((await loadRows(db, "bots", ids)).map((bot) => [bot.id, bot]));
  return records.flatMap(({ rank, id, wins, losses, battlesWon }) => {
    const bot = bots.get(Number(id));
    return bot ? { rank, id: bot.id, owner: bot.owner, wins, losses, battlesWon, ...traitsOf(bot.genes) } : [];
  });
}

function asPlayer({ rank, id, wins, losses, battlesWon }: Ranked): RankedPlayer {
  return { rank, owner: getAddress(String(id)), wins, losses, battlesWon };
}

export async function rankBots(at: Snapshot, board: Board, page: RankingRequest<number>): Promise<ApiPage<RankedBot>> {
  const { items, next } = await rankedPage(at, "botRecords", board, page);
  return { items: await asBots(at.db, items), next };
}

export async function rankPlayers(
  at: Snapshot,
  board: Board,
  page: RankingRequest<string>,
): Promise<ApiPage<RankedPlayer>> {
  const { items, next } = await rankedPage(at, "playerRecords", board, page);
  return { items: items.map(asPlayer), next };
}

export async function rankOfBot(db: Database, board: Board, id: number): Promise<RankedBot | undefined> {
  return (await asBots(db, await rankOf(db, "botRecords", board, id)))[0];
}

export async function rankOfPlayer(db: Database, board: Board, owner: Address): Promise<RankedPlayer | undefined> {
  return (await rankOf(db, "playerRecords", board, owner.toLowerCase())).map(asPlayer)[0];
}
