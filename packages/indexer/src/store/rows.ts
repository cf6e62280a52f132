import { type CompiledQuery, sql } from "kysely";
import {
  type Database,
  PRIMARY_KEYS,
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
  readonly amend: readonly object[];
  readonly remove: readonly Key[];
}
export type Changes = Partial<Record<TableName, TableChanges>>;

const CHUNK_SIZES = [256, 16, 1];

/** Chunks of few sizes make few distinct statements, which SQLite then prepares once. */
function* chunksOf<Item>(items: readonly Item[]): Generator<Item[]> {
  let first = 0;
  for (const size of CHUNK_SIZES) {
    for (; items.length - first >= size; first += size) yield items.slice(first, first + size);
  }
}

/** The rows whose primary key begins with one of these ids. */
export async function loadRows<Name extends TableName>(
  db: Database,
  table: Name,
  ids: Iterable<number | string>,
): Promise<Projected[Name][]> {
  const rows: unknown[] = [];
  const select = untyped(db).selectFrom<string>(table).selectAll();
  // In key order, neighbours share pages, here and when the rows are written back.
  const wanted = [...new Set(ids)].sort((a, b) => (a < b ? -1 : 1));
  // Repeats fill the last chunk, so that a short list is one query.
  const size = CHUNK_SIZES.findLast((each) => each >= wanted.length) ?? Math.max(...CHUNK_SIZES);
  while (wanted.length % size !== 0) wanted.push(wanted.at(-1) ?? 0);
  for (const chunk of chunksOf(wanted))
    rows.push(...(await select.where(PRIMARY_KEYS[table][0], "in", chunk).execute()));
  return rows as Projected[Name][];
}

async function putRows(db: Untyped, table: TableName, rows: readonly object[], unchanged?: string): Promise<void> {
  const key: readonly string[] = PRIMARY_KEYS[table];
  const columns = Object.keys(rows[0] ?? {});
  const others = columns.filter((column) => !key.includes(column) && column !== unchanged);
  const upsert = db
    .insertInto(table)
    .onConflict((conflict) =>
      conflict
        .columns(key)
        .doUpdateSet(Object.fromEntries(others.map((column) => [column, sql.ref(`excluded.${column}`)]))),
    );
  let statement: CompiledQuery | undefined;
  for (const chunk of chunksOf(rows as readonly Record<string, unknown>[])) {
    const parameters: unknown[] = [];
    for (const row of chunk) for (const column of columns) parameters.push(row[column]);
    // Building a statement costs as much as running it, so chunks of one size share one.
    if (statement?.parameters.length !== parameters.length) {
      statement = upsert.values(chunk.map(() => rows[0] ?? {})).compile();
    }
    await db.executeQuery({ ...statement, parameters });
  }
}

async function removeRows(db: Untyped, table: TableName, keys: readonly Key[]): Promise<void> {
  const columns: readonly string[] = PRIMARY_KEYS[table];
  for (const chunk of chunksOf(keys)) {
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
    await putRows(untyped(db), table, changes[table]?.amend ?? [], "owner");
  }
}
