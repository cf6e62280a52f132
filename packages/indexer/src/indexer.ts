import { HTTPException } from "hono/http-exception";
import type { Logger } from "pino";
import type { Client } from "viem";
import { type Connection, type Deployment, LOCAL_CHAIN_ID } from "#client";
import { summaryOf } from "#node";
import { repeat } from "#node/service";
import { StoreLockedError, StoreRefusedError } from "./store/faults.ts";
import { openStore, type Store } from "./store/store.ts";
import { Follower } from "./sync/follower.ts";

const POLL_MS = { local: 200, public: 2000 };

export interface IndexerSettings {
  readonly connection: Connection;
  /** A client for each further RPC endpoint. Their logs are held against those of `connection`. */
  readonly witnesses?: readonly Client[] | undefined;
  /** What psql takes, or a SQLite file's path, or ":memory:". */
  readonly database: string;
  readonly log: Logger;
  /** Only read the store, which another process writes. */
  readonly apiOnly?: boolean;
  /** How often to ask for the chain's head. */
  readonly pollMs?: number;
}

/** The file that an arena's store is kept in, unless another place is named. */
export function defaultDatabase({ chainId }: Deployment): string {
  return `botarena-${chainId}.sqlite`;
}

export interface Indexer {
  readonly read: Store["read"];
  /** Why it has stopped following the chain, if it knows. */
  readonly problem: () => string | undefined;
  readonly close: () => Promise<void>;
}

/**
 * Fails only with `StoreRefusedError`. A database or a node that is down is waited for, while the API answers 503. So is
 * another writer's lock, while the API reads that writer's store.
 */
export async function startIndexer(settings: IndexerSettings): Promise<Indexer> {
  const { connection, witnesses, database, log, apiOnly, pollMs } = settings;
  const { deployment } = connection;
  const role = apiOnly ? "reader" : "writer";
  let store: Store | undefined;
  const open = async (): Promise<"done"> => {
    const opened = await openStore({ database, deployment, role }).catch(async (error: unknown) => {
      if (error instanceof StoreLockedError) {
        store ??= await openStore({ database, deployment, role: "reader" }).catch(() => undefined);
      }
      throw error;
    });
    const reader = store;
    store = opened;
    await reader?.close();
    return "done";
  };
  const isOpen = await open().catch((error: unknown) => {
    if (error instanceof StoreRefusedError) throw error;
    log.warn(`${summaryOf(error)} Waiting for that to change.`);
  });

  const stop = new AbortController();
  const lifetime = { signal: stop.signal, log };
  let follower: Follower | undefined;
  const run = async (): Promise<void> => {
    if (!isOpen) await repeat(lifetime, 0, open);
    if (!store || apiOnly) return;
    const started = (follower = new Follower(store, { ...connection, witnesses }, log));
    const pauseMs = pollMs ?? POLL_MS[deployment.chainId === LOCAL_CHAIN_ID ? "local" : "public"];
    await repeat(lifetime, pauseMs, () => started.pass(stop.signal));
  };
  const running = run();

  const read: Store["read"] = (queries) =>
    store?.read(queries) ??
    Promise.reject(new HTTPException(503, { message: "The indexer is waiting for its store." }));
  return {
    read,
    problem: () => follower?.problem,
    async close() {
      stop.abort();
      await running;
      const closing = store;
      store = undefined;
      await closing?.close();
    },
  };
}
