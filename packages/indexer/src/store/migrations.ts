import { type ColumnDataType, type CreateTableBuilder, sql } from "kysely";
import type { Engine } from "./engine.ts";
import type { Untyped } from "./tables.ts";

/**
 * Takes a store from one version to the next, inside a transaction. One that has shipped is never edited.
 * A table that is rebuilt takes a new name: under its old one, a PostgreSQL reader in mid-request would find it empty.
 */
export type Migration = (db: Untyped, kind: Engine["kind"]) => Promise<void>;

interface TablePlan {
  readonly key: readonly string[];
  /** A name that ends in "?" may be null. */
  readonly numbers: readonly string[];
  readonly texts?: readonly string[];
  readonly indexes?: readonly (readonly string[])[];
}

const RECORD = ["board", "wins", "losses", "battlesWon", "sortKey"];
const RANKING = [["board", "sortKey", "id"]];

const VERSION_1: Readonly<Record<string, TablePlan>> = {
  botarena: {
    key: ["chainId"],
    numbers: ["version", "chainId", "block?", "time?", "head?", "headTime?", "checkedAt", "revision", "rewinds"],
    texts: ["arena", "hash?"],
  },
  checkpoints: { key: ["block"], numbers: ["block", "time"], texts: ["hash", "undo"] },
  leagues: { key: ["id"], numbers: ["id"], texts: ["rules"] },
  bots: {
    key: ["id"],
    numbers: ["id", "genes", "bornAt", "bornIn?", "heat", "readyAt", "lockedUntil", "entered"],
    texts: ["owner"],
    indexes: [["owner", "id"]],
  },
  botRecords: { key: ["id", "board"], numbers: ["id", ...RECORD], indexes: RANKING },
  playerRecords: { key: ["id", "board"], numbers: RECORD, texts: ["id"], indexes: RANKING },
  tickets: {
    key: ["id"],
    numbers: ["id", "league", "enteredAt", "group"],
    texts: ["owner", "entrant"],
    indexes: [
      ["enteredAt", "id"],
      ["league", "enteredAt", "id"],
    ],
  },
  battles: {
    key: ["id"],
    numbers: [
      ...["id", "league", "changedIn", "startedAt", "round"],
      ...["verdict?", "reward?", "rewardGenes?", "settledAt?", "falseVerdict?"],
    ],
    texts: ["status", "entrants", "owners", "seed?", "settler?", "disputer?", "slashed?"],
    indexes: [["league", "id"], ["changedIn"], ["settledAt"]],
  },
  botBattles: { key: ["bot", "battle"], numbers: ["bot", "battle", "league"], texts: ["owner"] },
  playerBattles: {
    key: ["owner", "battle"],
    numbers: ["battle", "league"],
    texts: ["owner"],
    indexes: [["owner", "league", "battle"]],
  },
  rounds: { key: ["id"], numbers: ["id"], texts: ["randomness", "signature"] },
};

const VERSION_2 = {
  battlesOfBots: { key: ["era", "bot", "battle"], numbers: ["era", "bot", "battle", "league"], texts: ["owner"] },
  battlesOfPlayers: {
    key: ["era", "owner", "battle"],
    numbers: ["era", "battle", "league"],
    texts: ["owner"],
    indexes: [["era", "owner", "league", "battle"]],
  },
  tiers: { key: ["board", "sortKey"], numbers: ["board", "sortKey", "bots"] },
} satisfies Record<string, TablePlan>;

const VERSION_3: Readonly<Record<string, TablePlan>> = {
  echoes: { key: ["id"], numbers: ["id", "battle", "startedAt"], texts: ["owner", "entrant"] },
  battlesOfEchoes: {
    key: ["era", "bot", "battle"],
    numbers: ["era", "bot", "battle", "league", "wins", "losses", "battlesWon"],
  },
  prices: { key: ["from"], numbers: ["from"], texts: ["entryFee", "starterPrice", "forgePrice", "keeperShare"] },
};

const VERSION_4: Readonly<Record<string, TablePlan>> = {
  standings: {
    key: ["id", "board"],
    numbers: ["board", "sortKey", "mu", "sigma", "battles", "battlesWon"],
    texts: ["id"],
    indexes: RANKING,
  },
  rivalries: { key: ["id"], numbers: ["lead"], texts: ["id"] },
  moves: { key: ["id"], numbers: ["id"], texts: ["moves"] },
};

const VERSION_5: Readonly<Record<string, TablePlan>> = {
  undos: { key: ["block", "scope"], numbers: ["block"], texts: ["scope", "undo"] },
  readings: {
    key: ["lastBlock", "scope"],
    numbers: ["firstBlock", "lastBlock", "time", "logs", "readAt", "readAgainBy"],
    texts: ["scope"],
  },
  cups: {
    key: ["id"],
    numbers: ["id", "changedIn", "openUntil", "canRun", "endedAt?"],
    texts: ["access", "champion?", "cup"],
    indexes: [["changedIn"], ["openUntil", "id"], ["canRun", "id"], ["champion", "id"], ["endedAt"]],
  },
  cupPlayers: {
    key: ["cup", "player"],
    numbers: ["cup", "takesPart", "isGuest"],
    texts: ["player"],
    indexes: [["player", "cup"]],
  },
  nicknames: { key: ["id"], numbers: ["changedIn"], texts: ["id", "nickname"], indexes: [["changedIn"]] },
  days: {
    key: ["id"],
    numbers: ["id", "players", "newPlayers", "liveBattles", "echoBattles", "cupsHosted", "cupsWon", "cupsCalledOff"],
    texts: ["liveWaits", "echoWaits", "starters", "forge", "liveFees", "echoFees"],
  },
  keeperDays: {
    key: ["day", "keeper"],
    numbers: ["day", "started", "settled", "transactions", "unpriced"],
    texts: ["keeper", "battlePay", "cupPay", "cost", "slashed"],
  },
  keepers: { key: ["id"], numbers: ["admittedIn"], texts: ["id"] },
  visitors: { key: ["id"], numbers: ["lastDay"], texts: ["id", "generatedName"] },
  entryTimes: { key: ["id"], numbers: ["id", "enteredAt"] },
  heldFees: { key: ["id"], numbers: ["id", "echo"], texts: ["starter", "fees", "keeperShare"] },
};

/** Each has 64 bits. Only under this name does SQLite make a key its row id. */
const NUMBER = { sqlite: "integer", postgres: "bigint" } as const;

function createIndex(db: Untyped, table: string, columns: readonly string[]): Promise<void> {
  return db.schema
    .createIndex(`${table}_by_${columns.join("_")}`)
    .on(table)
    .columns([...columns])
    .execute();
}

async function createTable(db: Untyped, kind: Engine["kind"], name: string, plan: TablePlan): Promise<void> {
  const { key, numbers, texts = [], indexes = [] } = plan;
  let table: CreateTableBuilder<string, string> = db.schema.createTable(name);
  for (const column of [...numbers, ...texts]) {
    table = table.addColumn(column.replace("?", ""), numbers.includes(column) ? NUMBER[kind] : "text", (definition) =>
      column.endsWith("?") ? definition : definition.notNull(),
    );
  }
  table = table.addPrimaryKeyConstraint(`${name}_key`, [...key]);
  const hasRowId = key.length === 1 && key.every((column) => numbers.includes(column));
  await (kind === "sqlite" && !hasRowId ? table.modifyEnd(sql`without rowid`) : table).execute();
  for (const columns of indexes) await createIndex(db, name, columns);
}

const createVersion1: Migration = async (db, kind) => {
  for (const [name, plan] of Object.entries(VERSION_1)) await createTable(db, kind, name, plan);
};

const createVersion2: Migration = async (db, kind) => {
  for (const [name, plan] of Object.entries(VERSION_2)) await createTable(db, kind, name, plan);
  const moveList = async (from: string, to: string, columns: readonly string[]): Promise<void> => {
    const lines = db.selectFrom(from).select([sql`battle / 4096`.as("era"), ...columns]);
    await db
      .insertInto(to)
      .columns(["era", ...columns])
      .expression(lines)
      .execute();
    await db.schema.dropTable(from).execute();
  };
  await moveList("botBattles", "battlesOfBots", ["bot", "battle", "league", "owner"]);
  await moveList("playerBattles", "battlesOfPlayers", ["battle", "league", "owner"]);
  const { key, numbers } = VERSION_2.tiers;
  const counts = db
    .selectFrom("botRecords")
    .select([...key, db.fn.countAll().as("bots")])
    .groupBy(key);
  await db.insertInto("tiers").columns(numbers).expression(counts).execute();
};

const createVersion3: Migration = async (db, kind) => {
  for (const [name, plan] of Object.entries(VERSION_3)) await createTable(db, kind, name, plan);
  const number = NUMBER[kind];
  const added: readonly (readonly [table: string, column: string, type: ColumnDataType, inOldRows?: 0 | "live"])[] = [
    ["leagues", "tacticsCount", number],
    ["bots", "parents", "text"],
    ["bots", "forgedInto", number],
    ["bots", "formerId", number],
    ["tickets", "mode", "text", "live"],
    ["battles", "echo", number, 0],
    ["battles", "class", number, 0],
    ["battles", "poolSize", number, 0],
    ["battles", "origins", "text"],
    ["battles", "falseReward", number],
    ["battlesOfBots", "echo", number, 0],
    ["battlesOfPlayers", "echo", number, 0],
  ];
  for (const [table, column, type, inOldRows] of added) {
    await db.schema
      .alterTable(table)
      .addColumn(column, type, (definition) =>
        inOldRows === undefined ? definition : definition.notNull().defaultTo(inOldRows),
      )
      .execute();
  }
  await createIndex(db, "battles", ["echo", "id"]);
  await createIndex(db, "battles", ["echo", "league", "id"]);
  await db
    .updateTable("battles")
    .set("falseReward", sql`reward`)
    .where("status", "=", "overturned")
    .execute();
};

const createVersion4: Migration = async (db, kind) => {
  for (const [name, plan] of Object.entries(VERSION_4)) await createTable(db, kind, name, plan);
  await db.schema
    .createIndex("botRecords_never_fought")
    .on("botRecords")
    .columns(["board", "sortKey", "id"])
    .where(sql<boolean>`wins = 0 and losses = 0`)
    .execute();
};

/** The parts begin empty, and fill themselves from the chain's logs while the rest of the store is served. */
const createVersion5: Migration = async (db, kind) => {
  for (const [name, plan] of Object.entries(VERSION_5)) await createTable(db, kind, name, plan);
  await db.schema.alterTable("checkpoints").dropColumn("undo").execute();
  const progress = db.schema.alterTable("botarena");
  await progress.addColumn("problem", "text").execute();
  await progress.addColumn("parts", "text", (column) => column.notNull().defaultTo("{}")).execute();
};

/** The first version with ladders. They are filled after the last migration, by the code that keeps them. */
export const LADDERS_SINCE = 4;

/** A store's version is the number of these that it has had. */
export const MIGRATIONS: readonly Migration[] = [
  createVersion1,
  createVersion2,
  createVersion3,
  createVersion4,
  createVersion5,
];
