import { existsSync, mkdirSync, realpathSync } from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync, type SQLInputValue } from "node:sqlite";
import { Kysely, sql, type SqliteDatabase, SqliteDialect, type SqliteStatement } from "kysely";
import { LRUCache } from "lru-cache";
import { summaryOf } from "#node";
import type { Engine, Role } from "./engine.ts";
import { diskFull, isDiskFull, isLasting, StoreLockedError, StoreRefusedError } from "./faults.ts";
import type { Database, Tables } from "./tables.ts";

export const IN_MEMORY = ":memory:";

const SQLITE_BUSY = 5;
const BUSY_TIMEOUT_MS = 2000;
const WRITE_CACHE_KIB = 32 * 1024;
const READ_CACHE_KIB = 12 * 1024;
/** A backfill rewrites the same pages at every commit, so copying them back from the log should be rare. */
const WAL_PAGES = 32_000;
const STATEMENTS_KEPT = 128;

/** node:sqlite in the shape that Kysely expects. Statements are kept, since their memory is freed only lazily. */
function adapt(file: DatabaseSync): SqliteDatabase {
  const compile = (text: string): SqliteStatement => {
    const statement = file.prepare(text);
    const columns = statement.columns().map(({ name }) => name);
    // node:sqlite's own row objects are hash tables, which are slow to make and several times the size.
    statement.setReturnArrays(true);
    const blank = Object.fromEntries(columns.map((column) => [column, null]));
    const rowOf = (cells: unknown): object => {
      const row: Record<string, unknown> = { ...blank };
      columns.forEach((column, place) => (row[column] = (cells as unknown[])[place]));
      return row;
    };
    return {
      reader: columns.length > 0,
      all: (values) => statement.all(...(values as SQLInputValue[])).map(rowOf),
      // A list of lists runs the statement for each. One statement for many rows would need a journal of its own.
      run(values) {
        if (!Array.isArray(values[0])) return statement.run(...(values as SQLInputValue[]));
        for (const row of values as SQLInputValue[][]) statement.run(...row);
        return { changes: values.length, lastInsertRowid: 0 };
      },
      *iterate(values) {
        for (const cells of statement.iterate(...(values as SQLInputValue[]))) yield rowOf(cells);
      },
    };
  };
  const statements = new LRUCache({ max: STATEMENTS_KEPT, memoMethod: compile });
  return {
    close: () => undefined,
    get inTransaction() {
      return file.isTransaction;
    },
    prepare(text) {
      // A kept `select *` would go on giving the columns from before.
      if (text.startsWith("alter table")) statements.clear();
      return statements.memo(text);
    },
  };
}

function connect(file: DatabaseSync): Database {
  return new Kysely<Tables>({ dialect: new SqliteDialect({ database: adapt(file) }) });
}

/** The system holds this lock, so it ends with the process however that ends. */
function lockForWriting(path: string): DatabaseSync {
  const lock = new DatabaseSync(`${realpathSync(path)}-writer`);
  try {
    lock.exec("pragma journal_mode = off; begin exclusive");
    return lock;
  } catch (error) {
    lock.close();
    throw (error as { errcode?: number }).errcode === SQLITE_BUSY ? new StoreLockedError(path) : error;
  }
}

export function openSqlite(path: string, role: Role): Engine {
  if (role === "reader" && path === IN_MEMORY) {
    throw new StoreRefusedError("A store in memory has no writer for --api-only to follow. Name a file or PostgreSQL.");
  }
  if (role === "reader" && !existsSync(path)) throw new Error(`No indexer has created ${path} yet.`);
  const opened: DatabaseSync[] = [];
  // The writer goes last, since only it can fold the log back into the file.
  const closeAll = (): void =>
    opened
      .splice(0)
      .toReversed()
      .forEach((each) => each.close());
  const open = (readOnly: boolean): DatabaseSync => {
    const file = new DatabaseSync(path, { readOnly, timeout: BUSY_TIMEOUT_MS });
    opened.push(file);
    file.exec(`pragma cache_size = -${readOnly ? READ_CACHE_KIB : WRITE_CACHE_KIB}`);
    return file;
  };
  try {
    if (path !== IN_MEMORY) mkdirSync(dirname(path), { recursive: true });
    const file = open(role === "reader");
    const writesFile = role === "writer" && path !== IN_MEMORY;
    if (writesFile) {
      // A power cut may lose the last commits, but each together with its cursor.
      file.exec("pragma synchronous = normal; pragma journal_mode = wal; pragma temp_store = memory");
      file.exec(`pragma wal_autocheckpoint = ${WAL_PAGES}`);
      opened.push(lockForWriting(path));
    }
    const db = connect(file);
    // With a connection of their own, readers do not wait for a backlog's long transactions.
    const readers = writesFile ? connect(open(true)) : db;
    return {
      kind: "sqlite",
      name: path,
      writer: role === "writer" ? db : undefined,
      snapshot: (read) => readers.transaction().execute(read),
      hasTable: async (on, table) =>
        (await sql`select 1 from sqlite_master where name = ${table}`.execute(on)).rows.length > 0,
      close: () => Promise.all([readers.destroy(), db.destroy()]).then(closeAll),
    };
  } catch (cause) {
    closeAll();
    if (isDiskFull(cause)) throw diskFull(path, cause);
    if (!isLasting(cause)) throw cause;
    throw new StoreRefusedError(`${path} cannot be used as a store (${summaryOf(cause)}). Name another file.`, {
      cause,
    });
  }
}
