import { randomBytes } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { pino } from "pino";
import type { Store } from "../src/store/store.ts";
import { PRIMARY_KEYS, TABLE_NAMES } from "../src/store/tables.ts";

export const quiet = pino({ level: "silent" });
export const POSTGRES_URL = process.env.TEST_DATABASE_URL;

export interface Databases {
  /** The place of an empty database, which is removed after the suite. */
  readonly create: () => Promise<string>;
  /** Has this closed after the test, or after the suite if its `before` opened it. */
  readonly closing: <Resource extends { close: () => unknown }>(resource: Resource) => Resource;
}

export async function onPostgres(statement: string) {
  const client = new pg.Client(POSTGRES_URL);
  await client.connect();
  return client.query(statement).finally(() => client.end());
}

export function useDatabases(engine: "SQLite" | "PostgreSQL"): Databases {
  const ofSuite: (() => unknown)[] = [];
  let ofTest: (() => unknown)[] | undefined;
  const cleanUp = async (steps: (() => unknown)[]) => {
    for (const step of steps.reverse()) await step();
  };
  beforeEach(() => void (ofTest = []));
  afterEach(() => cleanUp(ofTest!).finally(() => (ofTest = undefined)));
  after(() => cleanUp(ofSuite));
  return {
    async create() {
      if (engine === "SQLite") {
        const folder = mkdtempSync(join(tmpdir(), "botarena-store-"));
        ofSuite.push(() => rmSync(folder, { recursive: true }));
        return join(folder, "store.sqlite");
      }
      const schema = `test_${randomBytes(8).toString("hex")}`;
      await onPostgres(`create schema ${schema}`);
      ofSuite.push(() => onPostgres(`drop schema ${schema} cascade`));
      const url = new URL(POSTGRES_URL!);
      url.searchParams.set("options", `-c search_path=${schema}`);
      return url.href;
    },
    closing(resource) {
      (ofTest ?? ofSuite).push(() => resource.close());
      return resource;
    },
  };
}

export function describePostgres(title: string, suite: (databases: Databases) => void) {
  if (POSTGRES_URL) describe(`${title}, on PostgreSQL`, () => suite(useDatabases("PostgreSQL")));
  else describe(`${title}, on PostgreSQL`, () => it("is skipped, because TEST_DATABASE_URL is not set"));
}

export function describeEachEngine(title: string, suite: (databases: Databases) => void) {
  describe(`${title}, on SQLite`, () => suite(useDatabases("SQLite")));
  describePostgres(title, suite);
}

/** Every row that follows from the chain, and the cursor. */
export function dump(store: Store) {
  return store.read(async (db: any, { block, hash, time, parts }) => {
    const tables: Record<string, unknown> = { cursor: { block, hash, time }, parts: JSON.parse(parts) };
    for (const table of TABLE_NAMES) {
      const ordered = PRIMARY_KEYS[table].reduce((query, column) => query.orderBy(column), db.selectFrom(table));
      tables[table] = await ordered.selectAll().execute();
    }
    return tables;
  });
}

export function progressOf(store: Store) {
  return store.read((_, progress) => Promise.resolve(progress));
}

/** The message with which this fails. */
export function failureOf(promise: Promise<unknown>): Promise<string> {
  return promise.then(
    () => "no failure",
    (error: Error) => `${error.name}: ${error.message}`,
  );
}
