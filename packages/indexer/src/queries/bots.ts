import { type Address, zeroAddress } from "viem";
import type { ApiBot, ApiPage, LeagueTally } from "#client";
import { traitsOf } from "#rules";
import { loadRows } from "../store/rows.ts";
import { type BotRow, type Database, OVERALL } from "../store/tables.ts";
import { pageOf, type PageRequest } from "./paging.ts";

async function withRecords(db: Database, rows: readonly BotRow[]): Promise<ApiBot[]> {
  const ids = rows.map(({ id }) => id);
  const records = Map.groupBy(await loadRows(db, "botRecords", ids), ({ id }) => id);
  return rows.map(({ genes, entered, parents, ...bot }) => {
    const tallies = (records.get(bot.id) ?? [])
      .map(({ board, wins, losses, battlesWon }): LeagueTally => ({ league: board, wins, losses, battlesWon }))
      .sort((a, b) => a.league - b.league);
    const { wins = 0, losses = 0, battlesWon = 0 } = tallies.find(({ league }) => league === OVERALL) ?? {};
    return {
      ...bot,
      ...traitsOf(genes),
      gone: bot.owner === zeroAddress,
      entered: entered === 1,
      parents: parents === null ? null : (JSON.parse(parents) as number[]),
      wins,
      losses,
      battlesWon,
      leagues: tallies.filter(({ league }) => league !== OVERALL),
    };
  });
}

export async function botsByIds(db: Database, ids: readonly number[]): Promise<ApiBot[]> {
  return withRecords(db, await loadRows(db, "bots", ids));
}

/** Newest first. */
export async function botsOf(
  db: Database,
  owner: Address,
  { limit, cursor }: PageRequest<readonly [id: number]>,
): Promise<ApiPage<ApiBot>> {
  if (owner === zeroAddress) return { items: [], next: null };
  let query = db.selectFrom("bots").selectAll().where("owner", "=", owner);
  if (cursor) query = query.where("id", "<", cursor[0]);
  const rows = await query
    .orderBy("id", "desc")
    .limit(limit + 1)
    .execute();
  const { items, next } = pageOf(rows, limit, ({ id }) => [id]);
  return { items: await withRecords(db, items), next };
}
