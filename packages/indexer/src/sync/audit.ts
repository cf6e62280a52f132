import { isDeepStrictEqual } from "node:util";
import { type Connection, readBots, readOverview } from "#client";
import { botsByIds } from "../queries/bots.ts";
import { BrokenHistoryError } from "../projection/draft.ts";
import type { Store } from "../store/store.ts";
import type { Database } from "../store/tables.ts";

const BOTS_A_PAGE = 500;

async function lastId(db: Database, table: "leagues" | "bots" | "battles"): Promise<number | undefined> {
  return (await db.selectFrom(table).select("id").orderBy("id", "desc").limit(1).executeTakeFirst())?.id;
}

/**
 * Holds the store's counts, and a page of its bots, against the contracts' views at the cursor's block. A missed event
 * of any kind leaves its mark on one of them.
 * @returns The first bot of the next page, if there is one.
 */
export async function auditPage(store: Store, atCursor: Connection, firstBot: number): Promise<number | undefined> {
  const { botCount, battleCount, leagues } = await readOverview(atCursor);
  const ids = Array.from({ length: Math.min(BOTS_A_PAGE, botCount - firstBot + 1) }, (_, place) => firstBot + place);
  const stored = await store.read(async (db) => ({
    counts: [
      (await lastId(db, "bots")) ?? 0,
      (await lastId(db, "battles")) ?? 0,
      ((await lastId(db, "leagues")) ?? -1) + 1,
    ],
    bots: new Map((await botsByIds(db, ids)).map((bot) => [bot.id, bot])),
  }));
  if (!isDeepStrictEqual(stored.counts, [botCount, battleCount, leagues.length])) {
    throw new BrokenHistoryError("The arena has other numbers of bots, battles or leagues than the store.");
  }
  for (const bot of await readBots(atCursor, ids)) {
    const ours = stored.bots.get(bot.id);
    if (!isDeepStrictEqual(ours, { ...ours, ...bot })) {
      throw new BrokenHistoryError(`Bot ${bot.id} is not in the store as it is in the arena.`);
    }
  }
  return firstBot + BOTS_A_PAGE <= botCount ? firstBot + BOTS_A_PAGE : undefined;
}
