// A report for one who runs no server.
import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import type { ApiReport, Connection, Deployment } from "#client";
import { PassingFaultError } from "#node";
import { snapshotOf } from "./queries/battles.ts";
import { reportOf } from "./queries/report.ts";
import { isStalled } from "./store/cursor.ts";
import { IN_MEMORY } from "./store/sqlite.ts";
import { openStore, type Store } from "./store/store.ts";
import { Follower } from "./sync/follower.ts";
import { fetchHeader } from "./sync/node.ts";

const PAUSE_MS = 250;
const FAILURES_IN_A_ROW = 4;

function reportIn(store: Store, deployment: Deployment, days: number): Promise<ApiReport | undefined> {
  return store.read(async (db, progress) => {
    const at = snapshotOf(db, progress, deployment);
    return at && reportOf(at, days);
  });
}

/** From a store, which is only read. It tells whether an indexer is keeping that up to date. */
export async function reportFromStore(
  database: string,
  deployment: Deployment,
  days: number,
): Promise<{ report: ApiReport; isFollowed: boolean }> {
  const store = await openStore({ database, deployment, role: "reader" });
  try {
    const report = await reportIn(store, deployment, days);
    if (!report) throw new PassingFaultError(`${store.name} has no report yet. Let \`arena serve\` catch up first.`);
    return { report, isFollowed: await store.read((_, progress) => Promise.resolve(!isStalled(progress, Date.now()))) };
  } finally {
    await store.close();
  }
}

/** From the chain's logs, which it reads into memory as far as the present head. */
export async function reportFromChain(connection: Connection, days: number, log: Logger): Promise<ApiReport> {
  const { deployment, client } = connection;
  const head = await fetchHeader(client, "latest");
  const store = await openStore({ database: IN_MEMORY, deployment, role: "writer" });
  // The report needs no nicknames, whose past may be much longer than the arena's.
  const follower = new Follower(store, { client, deployment: { ...deployment, names: undefined } }, log);
  try {
    for (let failures = 0; ; await sleep(PAUSE_MS)) {
      try {
        await follower.pass();
        failures = 0;
      } catch (error) {
        if (++failures === FAILURES_IN_A_ROW) throw error;
      }
      if (follower.problem) throw new PassingFaultError(follower.problem);
      const report = await reportIn(store, deployment, days);
      if (report && report.block >= head.block) return report;
    }
  } finally {
    await store.close();
  }
}
