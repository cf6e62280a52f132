import { statSync } from "node:fs";
import { join } from "node:path";
import pg from "pg";
import { inFolder } from "../../tasks/process.ts";

/** Where the benchmark keeps a store. */
export interface Place {
  readonly engine: "SQLite" | "PostgreSQL";
  /** As `openStore` takes it. */
  readonly database: string;
  readonly bytes: () => Promise<number>;
}

function inFile<Result>(use: (place: Place) => Promise<Result>): Promise<Result> {
  return inFolder((folder) => {
    const database = join(folder, "store.sqlite");
    return use({ engine: "SQLite", database, bytes: () => Promise.resolve(statSync(database).size) });
  });
}

async function inSchema<Result>(server: string, use: (place: Place) => Promise<Result>): Promise<Result> {
  const schema = `bench_${process.pid}`;
  const url = new URL(server);
  url.searchParams.set("options", `-c search_path=${schema}`);
  const client = new pg.Client(server);
  const bytes = async (): Promise<number> => {
    const { rows } = await client.query<{ sum: string }>(
      "select sum(pg_total_relation_size(relid)) from pg_stat_user_tables where schemaname = $1",
      [schema],
    );
    return Number(rows[0]?.sum);
  };
  await client.connect();
  try {
    await client.query(`create schema ${schema}`);
    const used = use({ engine: "PostgreSQL", database: url.href, bytes });
    return await used.finally(() => client.query(`drop schema ${schema} cascade`));
  } finally {
    await client.end();
  }
}

/** Lends an empty SQLite file, or with TEST_DATABASE_URL an empty schema on that server, and then removes it. */
export function withEmptyPlace<Result>(use: (place: Place) => Promise<Result>): Promise<Result> {
  const server = process.env.TEST_DATABASE_URL;
  return server ? inSchema(server, use) : inFile(use);
}
