import { isDeepStrictEqual } from "node:util";
import { type Connection, readBots, readOverview, readQueue } from "#client";
import { botsByIds } from "../queries/bots.ts";
import { BrokenHistoryError } from "../projection/draft.ts";
import type { Store } from "../store/store.ts";
import type { Database } from "../store/tables.ts";

const BOTS_A_PAGE = 500;
/** Counts are small, and show most faults at once. */
const STEPS_A_PAGE = 4;
const NO_BLOCK = -1;

async function lastId(db: Database, table: "leagues" | "bots" | "battles"): Promise<number | undefined> {
  return (await db.selectFrom(table).select("id").orderBy("id", "desc").limit(1).executeTakeFirst())?.id;
}

async function auditCounts(store: Store, atCursor: Connection): Promise<void> {
  const { botCount, battleCount, leagues } = await readOverview(atCursor);
  const counts = await store.read(async (db) => [
    (await lastId(db, "bots")) ?? 0,
    (await lastId(db, "battles")) ?? 0,
    ((await lastId(db, "leagues")) ?? -1) + 1,
  ]);
  if (!isDeepStrictEqual(counts, [botCount, battleCount, leagues.length])) {
    throw new BrokenHistoryError("The arena has other numbers of bots, battles or leagues than the store.");
  }
}

/** @returns The first bot of the next page, if there is one. */
async function auditBots(store: Store, atCursor: Connection, firstBot: number): Promise<number | undefined> {
  const botCount = (await store.read((db) => lastId(db, "bots"))) ?? 0;
  const ids = Array.from({ length: Math.min(BOTS_A_PAGE, botCount - firstBot + 1) }, (_, place) => firstBot + place);
  const stored = new Map((await store.read((db) => botsByIds(db, ids))).map((bot) => [bot.id, bot]));
  for (const bot of await readBots(atCursor, ids)) {
    const ours = stored.get(bot.id);
    if (!isDeepStrictEqual(ours, { ...ours, ...bot })) {
      throw new BrokenHistoryError(`Bot ${bot.id} is not in the store as it is in the arena.`);
    }
  }
  return firstBot + BOTS_A_PAGE <= botCount ? firstBot + BOTS_A_PAGE : undefined;
}

/** A change of mode leaves no mark on a ticket's bots. */
async function auditTickets(store: Store, atCursor: Connection): Promise<void> {
  const waiting = new Map((await readQueue(atCursor)).map(({ id, mode }) => [id, mode]));
  const stored = await store.read((db) => db.selectFrom("tickets").select(["id", "mode"]).execute());
  if (!isDeepStrictEqual(new Map(stored.map(({ id, mode }) => [id, mode])), waiting)) {
    throw new BrokenHistoryError("The arena has other waiting tickets than the store.");
  }
}

/**
 * Holds the store against the contracts' views, round and round: its counts, its bots page by page, and its
 * tickets. A missed event that moves a bot or a battle leaves its mark on one of them.
 */
export class Audit {
  readonly #store: Store;
  readonly #connection: Connection;
  #isUrgent = true;
  #steps = 0;
  /** Once the bots are done, the tickets are next. */
  #nextBot: number | undefined = 1;
  #countedAt = NO_BLOCK;
  #roundFrom = NO_BLOCK;
  #soundAt = NO_BLOCK;

  constructor(store: Store, connection: Connection) {
    this.#store = store;
    this.#connection = connection;
  }

  /** A whole round is owed, as it is when the process begins. */
  get isUrgent(): boolean {
    return this.#isUrgent;
  }

  /** The last whole round found no event missing up to this block. */
  get soundAt(): number {
    return this.#soundAt;
  }

  urge(): void {
    [this.#isUrgent, this.#nextBot] = [true, 1];
  }

  /** For when the store has gone back. */
  forgetAfter(block = NO_BLOCK): void {
    this.#countedAt = Math.min(this.#countedAt, block);
    this.#roundFrom = Math.min(this.#roundFrom, block);
    this.#soundAt = Math.min(this.#soundAt, block);
  }

  /** One request, unless it is urgent or the queue fills several pages. A difference throws `BrokenHistoryError`. */
  async step(cursorBlock: number): Promise<void> {
    const atCursor = { ...this.#connection, blockNumber: BigInt(cursorBlock) };
    const isPagesTurn = ++this.#steps % STEPS_A_PAGE === 0;
    if (this.#isUrgent || !isPagesTurn) {
      await auditCounts(this.#store, atCursor);
      this.#countedAt = cursorBlock;
    }
    if (this.#isUrgent || isPagesTurn) await this.#turnPage(atCursor);
    if (this.#isUrgent && this.#nextBot === undefined) await this.#turnPage(atCursor);
  }

  async #turnPage(atCursor: Connection): Promise<void> {
    if (this.#nextBot === 1) this.#roundFrom = this.#countedAt;
    if (this.#nextBot === undefined) {
      await auditTickets(this.#store, atCursor);
      [this.#isUrgent, this.#nextBot, this.#soundAt] = [false, 1, this.#roundFrom];
    } else {
      this.#nextBot = await auditBots(this.#store, atCursor, this.#nextBot);
    }
  }
}
