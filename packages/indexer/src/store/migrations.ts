import { type ColumnDataType, type CreateTableBuilder, sql } from "kysely";
import type { Engine } from "./engine.ts";
import type { Untyped } from "./tables.ts";

/** Takes a store from one version to the next, inside a transaction. One that has shipped is never edited. */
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

const LISTS_BY_ERA: Readonly<Record<string, TablePlan>> = {
  botBattles: { key: ["era", "bot", "battle"], numbers: ["era", "bot", "battle", "league"], texts: ["owner"] },
  playerBattles: {
    key: ["era", "owner", "battle"],
    numbers: ["era", "battle", "league"],
    texts: ["owner"],
    indexes: [["era", "owner", "league", "battle"]],
  },
};

async function createTable(db: Untyped, kind: Engine["kind"], name: string, plan: TablePlan): Promise<void> {
  const { key, numbers, texts = [], indexes = [] } = plan;
  // Each has 64 bits. Only under this name does SQLite make a key its row id.
  const number: ColumnDataType = kind === "sqlite" ? "integer" : "bigint";
  let table: CreateTableBuilder<string, string> = db.schema.createTable(name);
  for (const column of [...numbers, ...texts]) {
    table = table.addColumn(column.replace("?", ""), numbers.includes(column) ? number : "text", (definition) =>
      column.endsWith("?") ? definition : definition.notNull(),
    );
  }
  table = table.addPrimaryKeyConstraint(`${name}_key`, [...key]);
  await (kind === "sqlite" && key.length > 1 ? table.modifyEnd(sql`without rowid`) : table).execute();
  for (const columns of indexes) {
    await db.schema
      .createIndex(`${name}_by_${columns.join("_")}`)
      .on(name)
      .columns([...columns])
      .execute();
  }
}

const createVersion1: Migration = async (db, kind) => {
  for (const [name, plan] of Object.entries(VERSION_1)) await createTable(db, kind, name, plan);
};

const keyListsByEra: Migration = async (db, kind) => {
  for (const [name, plan] of Object.entries(LISTS_BY_ERA)) {
    const old = `${name}Before`;
    await db.schema.alterTable(name).renameTo(old).execute();
    // PostgreSQL names an index after the key, and the new table needs that name.
    if (kind === "postgres") await db.schema.alterTable(old).dropConstraint(`${name}_key`).execute();
    await createTable(db, kind, name, plan);
    const carried = [...plan.numbers, ...(plan.texts ?? [])].filter((column) => column !== "era");
    await db
      .insertInto(name)
      .columns(["era", ...carried])
      .expression(db.selectFrom(old).select([sql`battle / 4096`.as("era"), ...carried]))
      .execute();
    await db.schema.dropTable(old).execute();
  }
};

const createVersion2: Migration = async (db, kind) => {
  await keyListsByEra(db, kind);
  const key = ["board", "sortKey"];
  await createTable(db, kind, "tiers", { key, numbers: [...key, "bots"] });
  const counted = db
    .selectFrom("botRecords")
    .select([...key, db.fn.countAll().as("bots")])
    .groupBy(key);
  await db
    .insertInto("tiers")
    .columns([...key, "bots"])
    .expression(counted)
    .execute();
};

/** A store's version is the number of these that it has had. */
export const MIGRATIONS: readonly Migration[] = [createVersion1, createVersion2];
