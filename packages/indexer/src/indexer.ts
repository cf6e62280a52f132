import { setTimeout as sleep } from "node:timers/promises";
import { HTTPException } from "hono/http-exception";
import type { Logger } from "pino";
import { type Connection, LOCAL_CHAIN_ID } from "#client";
import { summaryOf } from "./faults.ts";
import { StoreRefusedError } from "./store/engine.ts";
import { openStore, type Store, type StoreSettings } from "./store/store.ts";
import { Follower } from "./sync/follower.ts";

const POLL_MS = { local: 200, public: 2000 };
const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 15_000;

export interface IndexerSettings {
  readonly connection: Connection;
  /** A `postgres://` URL, or a SQLite file's path, or ":memory:". */
  readonly database: string;
  readonly log: Logger;
  /** Only read the store, which another process writes. */
  readonly apiOnly?: boolean;
  /** How often to ask for the chain's head. */
  readonly pollMs?: number;
}

export interface Indexer {
  readonly read: Store["read"];
  /** Why it has stopped following the chain, if it knows. */
  readonly problem: () => string | undefined;
  readonly close: () => Promise<void>;
}

/** Runs a task again and again, until it is stopped or gives "done". Each failure in a row doubles the pause. */
async function repeat(task: () => Promise<unknown>, pauseMs: number, log: Logger, stop: AbortSignal): Promise<void> {
  let failures = 0;
  while (!stop.aborted) {
    let waitMs = pauseMs;
    try {
      if ((await task()) === "done") return;
      if (failures > 1) log.info("The indexer is working again.");
      failures = 0;
    } catch (error) {
      waitMs = Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS);
      // One failure is routine: a reorg between two requests, or a node that is a block behind.
      if (!stop.aborted) log[failures > 1 ? "warn" : "debug"]({ retryMs: waitMs }, summaryOf(error));
    }
    await sleep(waitMs, undefined, { signal: stop }).catch(() => undefined);
  }
}

/** Fails only with `StoreRefusedError`. A database or a node that is down is waited for, while the API answers 503. */
export async function startIndexer({ connection, database, log, apiOnly, pollMs }: IndexerSettings): Promise<Indexer> {
  const { deployment } = connection;
  const settings: StoreSettings = { database, deployment, role: apiOnly ? "reader" : "writer" };
  let store: Store | undefined = await openStore(settings).catch((error: unknown) => {
    if (error instanceof StoreRefusedError) throw error;
    log.warn(`${summaryOf(error)} The API will answer once that changes.`);
    return undefined;
  });

  const stop = new AbortController();
  let follower: Follower | undefined;
  const run = async (): Promise<void> => {
    const open = async (): Promise<"done"> => {
      store ??= await openStore(settings);
      return "done";
    };
    await repeat(open, 0, log, stop.signal);
    if (!store || apiOnly) return;
    const started = (follower = new Follower(store, connection, log));
    const pauseMs = pollMs ?? POLL_MS[deployment.chainId === LOCAL_CHAIN_ID ? "local" : "public"];
    await repeat(() => started.pass(stop.signal), pauseMs, log, stop.signal);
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
