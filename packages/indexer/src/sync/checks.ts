// What the audit holds against the contracts' views. A page of a check is one request.
import { isDeepStrictEqual } from "node:util";
import { getAddress } from "viem";
import {
  abilitiesOf,
  chunksOf,
  type Connection,
  type Cup,
  type Deployment,
  jsonOfCup,
  readBattles,
  readBots,
  readCups,
  readNicknames,
  readOverview,
  readPrices,
  readQueue,
  type SeenCup,
} from "#client";
import { cupIn } from "../parts/cups.ts";
import { BrokenHistoryError } from "../projection/draft.ts";
import { botsByIds } from "../queries/bots.ts";
import { priceListOf, pricesAt } from "../queries/prices.ts";
import { loadRows } from "../store/rows.ts";
import type { Store } from "../store/store.ts";
import { type Database, OVERALL, type Scope } from "../store/tables.ts";

const A_PAGE = { bots: 500, battles: 40, cups: 10, names: 200 };
/** A battle or a cup is still looked at for this long after it could last change. */
const LOOK_BACK_SECONDS = 3600;

/** The store and the chain, at one block. */
export interface Sides {
  readonly read: Store["read"];
  readonly chain: Connection;
  readonly time: number;
}

export interface Check<Page = unknown> {
  readonly scope: Scope;
  /** What a round is to look at. */
  pages(sides: Sides): Promise<Page[]>;
  /** A difference throws `BrokenHistoryError`. */
  compare(sides: Sides, page: Page): Promise<void>;
}

function requireEqual(stored: unknown, shown: unknown, difference: string): void {
  if (!isDeepStrictEqual(stored, shown)) throw new BrokenHistoryError(difference);
}

function newestFirst(rows: readonly { readonly id: number }[]): number[] {
  return rows.map(({ id }) => id).sort((a, b) => b - a);
}

async function lastId(db: Database, table: "leagues" | "bots" | "battles" | "cups"): Promise<number | undefined> {
  return (await db.selectFrom(table).select("id").orderBy("id", "desc").limit(1).executeTakeFirst())?.id;
}

function whole(compare: (sides: Sides) => Promise<void>): Check {
  return { scope: "game", pages: () => Promise.resolve([0]), compare };
}

const counts = whole(async ({ read, chain }) => {
  const { botCount, battleCount, leagues } = await readOverview(chain);
  const stored = await read(async (db) => [
    (await lastId(db, "bots")) ?? 0,
    (await lastId(db, "battles")) ?? 0,
    ((await lastId(db, "leagues")) ?? -1) + 1,
  ]);
  const difference = "The arena has other numbers of bots, battles or leagues than the store.";
  requireEqual(stored, [botCount, battleCount, leagues.length], difference);
});

/** A change of mode leaves no mark on a ticket's bots. */
const tickets = whole(async ({ read, chain }) => {
  const modes = (waiting: readonly { id: number; mode: string }[]): unknown =>
    new Map(waiting.map(({ id, mode }) => [id, mode]));
  const shown = await readQueue(chain);
  const stored = await read((db) => db.selectFrom("tickets").select(["id", "mode"]).execute());
  requireEqual(modes(stored), modes(shown), "The arena has other waiting tickets than the store.");
});

const prices = whole(async ({ read, chain, time }) => {
  const { inForce, coming } = await readPrices(chain);
  const shown = {
    inForce: priceListOf(inForce),
    coming: coming ? { ...priceListOf(coming), from: coming.from } : null,
  };
  const stored = await read((db) => pricesAt({ db, deployment: chain.deployment, time }));
  requireEqual(stored, shown, "The arena has other prices than the store.");
});

/** A page is its first bot. */
const bots: Check<number> = {
  scope: "game",
  async pages({ read }) {
    const count = (await read((db) => lastId(db, "bots"))) ?? 0;
    return Array.from({ length: Math.ceil(count / A_PAGE.bots) }, (_, page) => 1 + page * A_PAGE.bots);
  },
  async compare({ read, chain }, first) {
    const count = (await read((db) => lastId(db, "bots"))) ?? 0;
    const ids = Array.from({ length: Math.min(A_PAGE.bots, count - first + 1) }, (_, place) => first + place);
    const stored = new Map((await read((db) => botsByIds(db, ids))).map((bot) => [bot.id, bot]));
    for (const bot of await readBots(chain, ids)) {
      const ours = stored.get(bot.id);
      requireEqual(ours, { ...ours, ...bot }, `Bot ${bot.id} is not in the store as it is in the arena.`);
    }
  },
};

/** A dispute need not leave a mark on any bot. */
async function compareBattles({ read, chain }: Sides, ids: readonly number[]): Promise<void> {
  const stored = new Map((await read((db) => loadRows(db, "battles", ids))).map((row) => [row.id, row]));
  for (const { id, status } of await readBattles(chain, ids)) {
    const ours = stored.get(id);
    if (ours?.status === status) continue;
    throw new BrokenHistoryError(`Battle ${id} is not in the store as it is in the arena.`, ours && ours.changedIn - 1);
  }
}

/** A result that was settled after this time is recent. */
function recentSince({ chain, time }: Sides): number {
  return time - chain.deployment.parameters.disputeWindow - LOOK_BACK_SECONDS;
}

const recentBattles: Check<number[]> = {
  scope: "game",
  async pages(sides) {
    const since = recentSince(sides);
    const rows = await sides.read(async (db) => {
      const ids = db.selectFrom("battles").select("id");
      const open = await ids.where("settledAt", "is", null).where("status", "=", "open").execute();
      return open.concat(await ids.where("settledAt", ">", since).where("status", "=", "settled").execute());
    });
    return chunksOf(newestFirst(rows), A_PAGE.battles);
  },
  compare: compareBattles,
};

/** A backlog's results were never recent. They are gone through once, newest first, and a round is one page. */
function olderBattles(): Check<number[]> {
  let comparedFrom = Number.MAX_SAFE_INTEGER;
  return {
    scope: "game",
    async pages(sides) {
      const rows = await sides.read((db) => {
        const left = db.selectFrom("battles").select("id").where("id", "<", comparedFrom).orderBy("id", "desc");
        const undisputed = left.where("status", "=", "settled").where("settledAt", "<=", recentSince(sides));
        return undisputed.limit(A_PAGE.battles).execute();
      });
      return chunksOf(newestFirst(rows), A_PAGE.battles);
    },
    async compare(sides, ids) {
      await compareBattles(sides, ids);
      comparedFrom = Math.min(...ids);
    },
  };
}

/** The view has a cup's seed before any event does. */
function withoutSeed({ seenAt, ...cup }: Cup & Partial<SeenCup>): unknown {
  return jsonOfCup({ ...cup, seed: undefined });
}

const cups: Check<number[]> = {
  scope: "cups",
  async pages({ read, time }) {
    const rows = await read(async (db) => {
      const ids = db.selectFrom("cups").select("id");
      const mayChange = ids.where((is) => is("endedAt", "is", null).or("endedAt", ">", time - LOOK_BACK_SECONDS));
      // The next number must be free.
      return [...(await mayChange.execute()), { id: ((await lastId(db, "cups")) ?? 0) + 1 }];
    });
    return chunksOf(newestFirst(rows), A_PAGE.cups);
  },
  async compare({ read, chain }, ids) {
    const stored = new Map((await read((db) => loadRows(db, "cups", ids))).map((row) => [row.id, cupIn(row)]));
    for (const cup of await readCups(chain, ids)) {
      const ours = stored.get(cup.id);
      // The store takes a cup's rules from the record, and the view from the Referee's code.
      const shown = withoutSeed({ ...cup, rules: ours?.rules ?? cup.rules });
      requireEqual(ours && withoutSeed(ours), shown, `Cup ${cup.id} is not in the store as it is on the chain.`);
    }
  },
};

/** Names has no list, so it is asked about everyone whom the site may show. */
const names: Check<string[]> = {
  scope: "names",
  async pages({ read }) {
    const rows = await read((db) =>
      db
        .selectFrom("nicknames")
        .select("id")
        .union(db.selectFrom("playerRecords").select("id").where("board", "=", OVERALL))
        .union(db.selectFrom("bots").select("owner as id").distinct())
        .union(db.selectFrom("cupPlayers").select("player as id"))
        .execute(),
    );
    return chunksOf([...new Set(rows.map(({ id }) => id.toLowerCase()))], A_PAGE.names);
  },
  async compare({ read, chain }, ids) {
    const named = (await read((db) => loadRows(db, "nicknames", ids))).filter(({ nickname }) => nickname !== "");
    const stored = new Map(named.map(({ id, nickname }) => [getAddress(id), nickname]));
    const accounts = ids.map((id) => getAddress(id));
    requireEqual(stored, await readNicknames(chain, accounts), "The chain has other nicknames than the store.");
  },
};

export function checksOf(deployment: Deployment): Check[] {
  return [
    ...[counts, tickets, bots, recentBattles, olderBattles()],
    ...(abilitiesOf(deployment).changePrices ? [prices] : []),
    ...(deployment.cups ? [cups] : []),
    ...(deployment.names ? [names] : []),
  ];
}
