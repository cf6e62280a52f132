import { NeedsPersonError } from "#node";
import type { Database } from "./tables.ts";

/** A connection to SQLite or PostgreSQL. Their SQL differs only in `bulk.ts` and in the migrations. */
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

/** A fault that waiting will not mend. */
export class StoreRefusedError extends NeedsPersonError {
  override readonly name = "StoreRefusedError";
}

export function secondWriter(name: string): StoreRefusedError {
  return new StoreRefusedError(`Another indexer is writing to ${name}. Stop it, or start this one with --api-only.`);
}

export function diskFull(name: string, cause: unknown): StoreRefusedError {
  return new StoreRefusedError(`The disk of ${name} is full. Free some space, and start again.`, { cause });
}
