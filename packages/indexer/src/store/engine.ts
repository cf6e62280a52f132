import type { Database } from "./tables.ts";

/** A connection to SQLite or PostgreSQL. Their SQL differs only in `rows.ts` and in the migrations. */
export interface Engine {
  readonly kind: "sqlite" | "postgres";
  /** What to call it in a message. It holds no password. */
  readonly name: string;
  /** Holds the one writer's lock. A reader has none. */
  readonly writer: Database | undefined;
  /** Runs queries that all see one state. */
  readonly snapshot: <Result>(read: (db: Database) => Promise<Result>) => Promise<Result>;
  readonly hasTable: (db: Database, table: string) => Promise<boolean>;
  readonly close: () => Promise<void>;
}

export type Role = "writer" | "reader";
