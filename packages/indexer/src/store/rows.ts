import { sql } from "kysely";
import { bulkOf } from "./bulk.ts";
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

export type Key = readonly (number | string)[];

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
  ids: Iterable<number | string>,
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
  for (let first = 0; first < keys.length; first += REMOVALS_A_STATEMENT) {
    const chunk = keys.slice(first, first + REMOVALS_A_STATEMENT);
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
