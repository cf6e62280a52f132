// Usage: load.ts DATABASE BATTLES [LOGS_A_STEP [EVENTS_A_BATCH]]
// Loads a generated history into a store, from wherever its cursor stands. It is a process of its own, so that its peak
// memory is the indexer's. It prints each block that it has committed, and then its figures.
import { keepHeapSmall } from "#node/service";
import { Batch } from "../../../packages/indexer/src/projection/batch.ts";
import type { Cursor } from "../../../packages/indexer/src/store/tables.ts";
import { openStore } from "../../../packages/indexer/src/store/store.ts";
import { SYNC_LIMITS } from "../../../packages/indexer/src/sync/follower.ts";
import { LOGS_A_STEP } from "../../../packages/indexer/src/sync/segments.ts";
import { peakMegabytes } from "../figures.ts";
import { GENERATED_ARENA, GeneratedHistory, readGeneratedLeague } from "./history.ts";

export interface LoadFigures {
  readonly events: number;
  readonly bots: number;
  readonly players: number;
  /** Generating the logs is left out. */
  readonly seconds: number;
  readonly peakMegabytes: number;
}

keepHeapSmall();
const [database = "", battles, logsAStep = LOGS_A_STEP, eventsABatch = SYNC_LIMITS.eventsABatch] =
  process.argv.slice(2);
const store = await openStore({ database, deployment: GENERATED_ARENA, role: "writer" });
const done = await store.read((_, { block }) => Promise.resolve(block ?? -1));
const history = new GeneratedHistory();
const batch = new Batch(GENERATED_ARENA, readGeneratedLeague);
const { undoSeconds } = SYNC_LIMITS;
let [events, seconds] = [0, 0];

async function timed(work: () => Promise<void>): Promise<void> {
  const start = performance.now();
  await work();
  seconds += (performance.now() - start) / 1000;
}

async function commit(to: Cursor): Promise<void> {
  // As in any long backfill, the head is too far off for these blocks to be undone.
  await timed(() => batch.commit(store, { head: { ...to, time: to.time + undoSeconds + 1 }, undoSeconds }));
  console.log(to.block);
}

let last: Cursor | undefined;
for (const segment of history.segments(Number(battles), Number(logsAStep))) {
  if (segment.to.block <= done) continue;
  await timed(() => batch.add(segment));
  events += segment.logs.length;
  last = segment.to;
  if (batch.eventCount >= Number(eventsABatch)) await commit(last);
}
if (last && batch.eventCount > 0) await commit(last);
await timed(store.close);

const [bots, players] = [history.botCount, history.playerCount];
console.log(JSON.stringify({ events, bots, players, seconds, peakMegabytes: peakMegabytes() } satisfies LoadFigures));
