import type { Socket } from "node:net";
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
import type { Engine, Role } from "./engine.ts";
import { isLasting, StoreLockedError, StoreRefusedError } from "./faults.ts";
import type { PostgresPlace } from "./place.ts";
import type { Database, Tables } from "./tables.ts";

const READ_CONNECTIONS = 8;
const CONNECT_TIMEOUT_MS = 5000;
const READ_TIMEOUT_MS = 5000;
/** After a failover, an old connection may still answer, from a server that is no longer written to. */
const READER_LIFETIME_SECONDS = 300;
const LOCK_NOT_AVAILABLE = "55P03";
/** pg_hba.conf admits no connection of this kind, which may mean with TLS or without. */
const NO_HBA_ENTRY = "28000";

export interface Timeouts {
  /** A reader's connection that has said nothing for this long is dropped. */
  readonly readMs: number;
  /** The same for the writer's, whose migrations may take minutes. */
  readonly writeMs: number;
  /** The server ends the writer's session, and so frees its lock, once it has heard nothing for this long. */
  readonly leaseMs: number;
}

const TIMEOUTS: Timeouts = { readMs: 2 * READ_TIMEOUT_MS, writeMs: 300_000, leaseMs: 30_000 };
const RENEWALS_A_LEASE = 6;
/** A proxy may send this to a replica, which cannot tell. */
const SESSION_LIVES = "select 1 where pg_is_in_recovery() or exists (select from pg_stat_activity where pid = $1)";

/** Every bigint of ours is below 2^53. */
const types = new pg.TypeOverrides();
types.setTypeParser(pg.types.builtins.INT8, Number);

/** At the default, the planner scans a middling table whole for a list of keys. */
const PAGE_COST = "random_page_cost = 1.1";
/** For one transaction, since a pooler refuses settings at start-up and hands a session's on to strangers. */
const READ_SETTINGS = sql.raw(`set local statement_timeout = ${READ_TIMEOUT_MS}; set local ${PAGE_COST}`);

/**
 * The lock belongs to the connection that writes, so none can write without it. The wait covers a writer that has just
 * been killed, and the lease one whose machine has vanished. Gives the session's process id.
 */
async function takeWriterLock(client: pg.ClientBase, leaseMs: number): Promise<number | undefined> {
  await client.query(`
    begin;
    set ${PAGE_COST}; set idle_in_transaction_session_timeout = ${leaseMs};
    set tcp_user_timeout = ${leaseMs}; set local lock_timeout = '1s';
    select pg_advisory_lock(hashtext('botarena'), hashtext(coalesce(current_schema(), '')))`);
  const { rows } = await client.query<{ pid: number }>("select pg_backend_pid() as pid");
  await client.query("commit and chain");
  return rows[0]?.pid;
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

const ignore = (): void => undefined;

function socketOf(client: pg.ClientBase): Socket {
  return (client as pg.Client).connection.stream as Socket;
}

/** This fails its query, and the pool then replaces it. */
function drop(client: pg.ClientBase): void {
  socketOf(client).destroy(new Error("The connection to PostgreSQL went silent."));
}

/** A pool that reuses no connection that has gone silent or given an error. */
function poolOf(config: pg.PoolConfig, silenceMs: number, prepare?: (client: pg.ClientBase) => Promise<void>): pg.Pool {
  const failed = new WeakSet<pg.ClientBase>();
  const onConnect = async (client: pg.ClientBase): Promise<void> => {
    // With no listener, a connection that breaks would end the process.
    (client as pg.Client).on("error", ignore).connection.on("errorMessage", () => failed.add(client));
    socketOf(client).setTimeout(CONNECT_TIMEOUT_MS, () => drop(client));
    await prepare?.(client);
    socketOf(client).setTimeout(silenceMs);
  };
  const defaults = {
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    application_name: "botarena",
    keepAlive: true,
    types,
  };
  // The pool awaits `onConnect`, and drops the connection if it fails, though its published type does not say so.
  // eslint-disable-next-line @typescript-eslint/no-misused-promises
  return new pg.Pool({ ...defaults, ...config, onConnect }).on("error", ignore).on("release", (_, client) => {
    if (failed.has(client)) void (client as unknown as pg.Client).end();
  });
}

/**
 * The one connection that writes. It renews its lease while it is idle. A long statement is silent too, so the readers'
 * connections tell the two apart: if the server no longer has the session, the connection is dropped.
 */
function writerPool(config: pg.PoolConfig, readers: pg.Pool, { writeMs, leaseMs }: Timeouts): pg.Pool {
  const pool = poolOf({ ...config, max: 1, idleTimeoutMillis: 0 }, writeMs, async (client) => {
    const pid = await takeWriterLock(client, leaseMs);
    const check = async (): Promise<void> => {
      if (pool.idleCount > 0) pool.query("select 1").catch(ignore);
      const { rowCount } = await readers.query(SESSION_LIVES, [pid]);
      if (rowCount === 0) drop(client);
    };
    const timer = setInterval(() => void check().catch(ignore), leaseMs / RENEWALS_A_LEASE).unref();
    socketOf(client).once("close", () => clearInterval(timer));
  });
  return pool;
}

function databaseOf(pool: pg.Pool, Driver = PostgresDriver): Database {
  const dialect: Dialect = new PostgresDialect({ pool });
  dialect.createDriver = () => new Driver({ pool });
  return new Kysely<Tables>({ dialect });
}

function failureOf(cause: unknown, name: string): Error {
  if ((cause as pg.DatabaseError).code === LOCK_NOT_AVAILABLE) return new StoreLockedError(name);
  if (!isLasting(cause)) return new Error(`${name} does not answer: ${summaryOf(cause)}.`, { cause });
  return new StoreRefusedError(`${name} refused: ${summaryOf(cause)}. Check DATABASE_URL.`, { cause });
}

export async function openPostgres(place: PostgresPlace, role: Role, timeouts = TIMEOUTS): Promise<Engine> {
  const { name, configs } = place;
  const [config, ...others] = configs;
  const readSettings = { ...config, max: READ_CONNECTIONS, maxLifetimeSeconds: READER_LIFETIME_SECONDS };
  const readPool = poolOf(readSettings, timeouts.readMs);
  const writePool = role === "writer" ? writerPool({ ...config }, readPool, timeouts) : undefined;
  const close = async (): Promise<void> => {
    await Promise.all([readPool.ending || readPool.end(), writePool?.ending || writePool?.end()]);
  };
  try {
    await (writePool ?? readPool).query("select 1");
  } catch (cause) {
    await close();
    const { code, message } = cause as pg.DatabaseError;
    const isAboutTls = code === NO_HBA_ENTRY || /SSL|TLS|certificate/.test(`${code} ${message}`);
    if (isAboutTls && others.length > 0) return openPostgres({ name, configs: others }, role, timeouts);
    throw failureOf(cause, name);
  }
  const [readers, writer] = [databaseOf(readPool), writePool && databaseOf(writePool, WriterDriver)];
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
