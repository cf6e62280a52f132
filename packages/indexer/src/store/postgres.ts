import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  Kysely,
  PostgresDialect,
  PostgresDriver,
  sql,
} from "kysely";
import pg from "pg";
import { summaryOf } from "#node";
import { type Engine, type Role, secondWriter, StoreRefusedError } from "./engine.ts";
import type { Database, Tables } from "./tables.ts";

const READ_CONNECTIONS = 8;
const CONNECT_TIMEOUT_MS = 5000;
const READ_TIMEOUT_MS = 5000;
const WRITE_TIMEOUT_MS = 300_000;
const LOCK_NOT_AVAILABLE = "55P03";
/** Bad credentials, an unknown database, a missing privilege. */
const MISCONFIGURED = /^(28|3D|42501)/;

/** Every bigint of ours is below 2^53. */
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

/** At the default, the planner scans a middling table whole for a list of keys. */
const PAGE_COST = "random_page_cost = 1.1";
/** For one transaction, since a pooler refuses settings at start-up and hands a session's on to strangers. */
const READ_SETTINGS = sql.raw(`set local statement_timeout = ${READ_TIMEOUT_MS}; set local ${PAGE_COST}`);

/**
 * The lock belongs to the connection that writes, so none can write without it. The wait covers a writer that has just
 * been killed, and the keepalives one whose machine has vanished.
 */
async function takeWriterLock(client: pg.ClientBase): Promise<void> {
  await client.query(`
    begin;
    set ${PAGE_COST}; set idle_in_transaction_session_timeout = 0;
    set tcp_keepalives_idle = 30; set tcp_keepalives_interval = 10; set local lock_timeout = '1s';
    select pg_advisory_lock(hashtext('botarena'), hashtext(coalesce(current_schema(), '')));
    commit and chain`);
}

/**
 * Begins each transaction as it ends the last. A pooler such as PgBouncer then leaves the writer its session, and closes
 * that, lock and all, when the writer goes. A transaction that has run no query holds nothing back from vacuuming.
 */
class WriterDriver extends PostgresDriver {
  override async beginTransaction(): Promise<void> {}

  override async commitTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("commit and chain"));
  }

  /** A commit that failed leaves nothing to chain from. */
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    await connection.executeQuery(CompiledQuery.raw("rollback; begin"));
  }
}

/** The pool awaits `onConnect`, and drops the connection if it fails, though its published type does not say so. */
type PoolSettings = Omit<pg.PoolConfig, "onConnect"> & { readonly onConnect?: (client: pg.ClientBase) => unknown };

function connect(url: string, settings: PoolSettings, Driver = PostgresDriver): Database {
  const allSettings: PoolSettings = {
    connectionString: url,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    application_name: "botarena",
    keepAlive: true,
    types,
    ...settings,
  };
  const pool = new pg.Pool(allSettings);
  // A dropped connection fails its query, or is replaced if it was idle. With no listener it would end the process.
  const ignore = (): void => undefined;
  pool.on("error", ignore).on("connect", (client) => client.on("error", ignore));
  const dialect: Dialect = new PostgresDialect({ pool });
  dialect.createDriver = () => new Driver({ pool });
  return new Kysely<Tables>({ dialect });
}

function failureOf(cause: unknown, name: string): Error {
  const code = String((cause as { code?: unknown }).code);
  if (code === LOCK_NOT_AVAILABLE) return secondWriter(name);
  if (!MISCONFIGURED.test(code)) return new Error(`${name} does not answer: ${summaryOf(cause)}.`, { cause });
  return new StoreRefusedError(`${name} refused: ${summaryOf(cause)}. Check DATABASE_URL.`, { cause });
}

export async function openPostgres(url: string, role: Role): Promise<Engine> {
  if (!URL.canParse(url)) {
    throw new StoreRefusedError("DATABASE_URL is not a URL. Write it as postgres://user:password@host/database.");
  }
  const { host, pathname } = new URL(url);
  const name = `PostgreSQL at ${host}${pathname}`;
  const readers = connect(url, { max: READ_CONNECTIONS, query_timeout: 2 * READ_TIMEOUT_MS });
  const writing = { max: 1, idleTimeoutMillis: 0, query_timeout: WRITE_TIMEOUT_MS, onConnect: takeWriterLock };
  const writer = role === "writer" ? connect(url, writing, WriterDriver) : undefined;
  const close = async (): Promise<void> => void (await Promise.all([readers.destroy(), writer?.destroy()]));
  try {
    await sql`select 1`.execute(writer ?? readers);
  } catch (cause) {
    await close();
    throw failureOf(cause, name);
  }
  return {
    kind: "postgres",
    name,
    writer,
    snapshot: (read) =>
      readers
        .transaction()
        .setIsolationLevel("repeatable read")
        .setAccessMode("read only")
        .execute((db) => READ_SETTINGS.execute(db).then(() => read(db))),
    hasTable: async (db, table) =>
      (await sql`select 1 from pg_tables where schemaname = current_schema() and tablename = ${table}`.execute(db)).rows
        .length > 0,
    close,
  };
}
