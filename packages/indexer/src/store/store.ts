import type { Deployment } from "#client";
import { summaryOf } from "#node";
import { rateHistory } from "../projection/ladders.ts";
import type { Engine, Role } from "./engine.ts";
import { diskFull, isDiskFull, isLasting, StoreRefusedError } from "./faults.ts";
import { LADDERS_SINCE, type Migration, MIGRATIONS } from "./migrations.ts";
import { placeOf } from "./place.ts";
import { setProgress } from "./rows.ts";
import { openSqlite } from "./sqlite.ts";
import { type Database, type Progress, untyped } from "./tables.ts";

export interface Store {
  readonly name: string;
  /** Runs queries that all see one state: the one that `progress` describes. */
  readonly read: <Result>(queries: (db: Database, progress: Progress) => Promise<Result>) => Promise<Result>;
  /** Runs one transaction. */
  readonly write: <Result>(queries: (db: Database, progress: Progress) => Promise<Result>) => Promise<Result>;
  readonly close: () => Promise<void>;
}

export interface StoreSettings {
  /** What psql takes, or a SQLite file's path, or ":memory:". */
  readonly database: string;
  readonly deployment: Deployment;
  readonly role: Role;
  readonly migrations?: readonly Migration[];
}

function progressOf(db: Database): Promise<Progress> {
  return db.selectFrom("botarena").selectAll().executeTakeFirstOrThrow();
}

function requireOurs(found: Progress, name: string, { chainId, contracts }: Deployment, newest: number): void {
  if (found.version > newest) {
    throw new StoreRefusedError(
      `${name} has schema version ${found.version}, and this Botarena knows up to ${newest}. Upgrade Botarena, or name another database.`,
    );
  }
  if (found.chainId !== chainId || found.arena !== contracts.arena) {
    throw new StoreRefusedError(
      `${name} holds arena ${found.arena} on chain ${found.chainId}, not arena ${contracts.arena} on chain ${chainId}. Name another database.`,
    );
  }
}

/** One transaction, so a store is never left between two versions. */
async function migrate(
  db: Database,
  engine: Engine,
  deployment: Deployment,
  migrations: readonly Migration[],
): Promise<void> {
  const found = (await engine.hasTable(db, "botarena")) ? await progressOf(db) : undefined;
  const version = migrations.length;
  if (found) requireOurs(found, engine.name, deployment, version);
  if (found?.version === version) return;
  try {
    for (const migration of migrations.slice(found?.version ?? 0)) await migration(untyped(db), engine.kind);
    if (found?.time && found.version < LADDERS_SINCE && version >= LADDERS_SINCE) {
      await rateHistory(db, found.time - deployment.parameters.disputeWindow, deployment.parameters);
    }
  } catch (cause) {
    if (!isLasting(cause)) throw cause;
    throw new StoreRefusedError(
      `${engine.name} cannot take schema version ${version} (${summaryOf(cause)}), and is unchanged. Name an empty database that this user may create tables in.`,
      { cause },
    );
  }
  // The way back to them is of rows in the old shape.
  await db.deleteFrom("checkpoints").execute();
  const { chainId, contracts } = deployment;
  const fresh = { version, chainId, arena: contracts.arena, checkedAt: Date.now(), revision: 0, rewinds: 0 };
  if (found) await setProgress(db, { version });
  else await untyped(db).insertInto("botarena").values(fresh).execute();
}

/** Only the driver that is needed is loaded. */
export async function openEngine(database: string, role: Role): Promise<Engine> {
  const place = placeOf(database);
  if (typeof place === "string") return openSqlite(place, role);
  return (await import("./postgres.ts")).openPostgres(place, role);
}

/** Fails with `StoreRefusedError` where the operator must act, and with another error where waiting may help. */
export async function openStore({
  database,
  deployment,
  role,
  migrations = MIGRATIONS,
}: StoreSettings): Promise<Store> {
  const engine = await openEngine(database, role);
  const { name, writer, close } = engine;
  // Checked each time, since a newer writer may migrate the store under a running reader.
  const currentProgress = async (db: Database): Promise<Progress> => {
    const progress = await progressOf(db);
    requireOurs(progress, name, deployment, migrations.length);
    if (progress.version < migrations.length) throw new Error(`${name} waits for its writer to be upgraded.`);
    return progress;
  };
  try {
    await writer?.transaction().execute((db) => migrate(db, engine, deployment, migrations));
    await engine.snapshot(async (db) => {
      if (!(await engine.hasTable(db, "botarena"))) throw new Error(`No indexer has set up ${name} yet.`);
      await currentProgress(db);
    });
  } catch (error) {
    await close();
    throw isDiskFull(error) ? diskFull(name, error) : error;
  }
  return {
    name,
    read: (queries) => engine.snapshot(async (db) => queries(db, await currentProgress(db))),
    write(queries) {
      if (!writer) throw new Error(`${name} was opened for reading.`);
      return writer.transaction().execute(async (db) => queries(db, await currentProgress(db)));
    },
    close,
  };
}
