import { NeedsPersonError, PassingFaultError } from "#node";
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

/** The other writer may be stopping, or dead with its lock not yet expired, so this is waited for. */
export class StoreLockedError extends PassingFaultError {
  override readonly name = "StoreLockedError";

  constructor(store: string) {
    super(`Another indexer is writing to ${store}. Stop it, or start this one with --api-only.`);
  }
}

export function diskFull(name: string, cause: unknown): PassingFaultError {
  return new PassingFaultError(`The disk of ${name} is full. Free some space.`, { cause });
}
