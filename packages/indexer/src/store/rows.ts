import { type Expression, type InsertQueryBuilder, PostgresIntrospector, sql } from "kysely";
import { chunksOf } from "#client";
import {
  type Database,
  PRIMARY_KEYS,
  type Progress,
  type Projected,
  TABLE_NAMES,
  type TableName,
  type Untyped,
  untyped,
} from "./tables.ts";

type Row = Readonly<Record<string, unknown>>;
type Insert = InsertQueryBuilder<Record<string, Row>, string, unknown>;

/** How each engine takes many values fastest. */
interface Bulk {
  readonly isAmong: (column: string, values: readonly unknown[]) => Expression<boolean>;
  /** Runs an insert into this table, for rows that all have these columns. */
  readonly insert: (
    into: { db: Untyped; table: string; columns: string[] },
    insert: Insert,
    rows: Row[],
  ) => Promise<void>;
}

const ON_SQLITE: Bulk = {
  isAmong: (column, values) => sql`${sql.ref(column)} in (select value from json_each(${JSON.stringify(values)}))`,
  async insert({ db, columns }, insert, rows) {
    // Building a statement costs more than running it, so one serves every row.
    const statement = insert.values(Object.fromEntries(columns.map((column) => [column, null]))).compile();
    await db.executeQuery({ ...statement, parameters: rows.map((row) => columns.map((column) => row[column])) });
  },
};

/** With a parameter for each value, a statement would take longer to plan than to run. */
const ON_POSTGRES: Bulk = {
  isAmong(column, values) {
    // For a long `= any(…)`, the planner would scan a middling table whole.
    const type = sql.raw(typeof values[0] === "string" ? "text" : "bigint");
    return sql`${sql.ref(column)} in (select unnest(${values}::${type}[]))`;
  },
  async insert({ table, columns }, insert, rows) {
    const cells = sql.join(columns.map((column) => sql.ref(column)));
    const source = sql`json_populate_recordset(null::${sql.table(table)}, ${JSON.stringify(rows)})`;
    await insert
      .columns(columns)
      .expression(sql`select ${cells} from ${source}`)
      .execute();
  },
};

function bulkOf(db: Untyped): Bulk {
  return db.introspection instanceof PostgresIntrospector ? ON_POSTGRES : ON_SQLITE;
}

export type Id = number | string;
export type Key = readonly Id[];

/** Rows to write, and the primary keys of rows to delete. */
export interface TableChanges {
  readonly put: readonly object[];
  /** Rows that are there, with the same owner. Setting it all the same would rewrite the index by owner. */
  readonly putKeepingOwner: readonly object[];
  readonly remove: readonly Key[];
}
export type Changes = Partial<Record<TableName, TableChanges>>;

/** Each is a term of one expression, whose depth SQLite limits. */
const REMOVALS_A_STATEMENT = 128;

/** The rows whose primary key begins with one of these ids. */
export async function loadRows<Name extends TableName>(
  db: Database,
  table: Name,
  ids: Iterable<Id>,
): Promise<Projected[Name][]> {
  // In key order, neighbours share pages, here and when the rows are written back.
  const wanted = [...new Set(ids)].sort((a, b) => (a < b ? -1 : 1));
  if (wanted.length === 0) return [];
  const isWanted = bulkOf(untyped(db)).isAmong(PRIMARY_KEYS[table][0], wanted);
  const rows: unknown[] = await untyped(db).selectFrom<string>(table).selectAll().where(isWanted).execute();
  return rows as Projected[Name][];
}

async function putRows(db: Untyped, table: TableName, rows: readonly object[], unchanged?: string): Promise<void> {
  if (!rows[0]) return;
  const key: readonly string[] = PRIMARY_KEYS[table];
  const columns = Object.keys(rows[0]);
  const others = columns.filter((column) => !key.includes(column) && column !== unchanged);
  const upsert = db
    .insertInto(table)
    .onConflict((conflict) =>
      conflict
        .columns(key)
        .doUpdateSet(Object.fromEntries(others.map((column) => [column, sql.ref(`excluded.${column}`)]))),
    );
  await bulkOf(db).insert({ db, table, columns }, upsert, rows as Record<string, unknown>[]);
}

async function removeRows(db: Untyped, table: TableName, keys: readonly Key[]): Promise<void> {
  const columns: readonly string[] = PRIMARY_KEYS[table];
  for (const chunk of chunksOf(keys, REMOVALS_A_STATEMENT)) {
    await db
      .deleteFrom(table)
      .where((is) => is.or(chunk.map((key) => is.and(columns.map((column, place) => is(column, "=", key[place]))))))
      .execute();
  }
}

export async function writeChanges(db: Database, changes: Changes): Promise<void> {
  for (const table of TABLE_NAMES) {
    await removeRows(untyped(db), table, changes[table]?.remove ?? []);
    await putRows(untyped(db), table, changes[table]?.put ?? []);
    await putRows(untyped(db), table, changes[table]?.putKeepingOwner ?? [], "owner");
  }
}

export async function setProgress(db: Database, fields: Partial<Progress>): Promise<void> {
  await db.updateTable("botarena").set(fields).execute();
}
