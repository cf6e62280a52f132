// Usage: load.ts DATABASE BATTLES [LOGS_A_STEP]
// Loads a generated history into a store, from wherever its cursor stands. It is a process of its own, so that its peak
// memory is the indexer's. It prints each block that it has committed, and then its figures.
import { keepHeapSmall } from "../../../packages/cli/src/heap.ts";
import { ingest } from "../../../packages/indexer/src/projection/ingest.ts";
import { openStore } from "../../../packages/indexer/src/store/store.ts";
import { SYNC_LIMITS } from "../../../packages/indexer/src/sync/follower.ts";
import { GENERATED_ARENA, GENERATED_TERMS, GeneratedHistory } from "./history.ts";

export interface LoadFigures {
  readonly events: number;
  readonly bots: number;
  readonly players: number;
  /** Generating the logs is left out of both times. */
  readonly seconds: number;
  readonly cpuSeconds: number;
  readonly peakMegabytes: number;
}

keepHeapSmall();
const [database = "", battles, logsAStep] = process.argv.slice(2);
const store = await openStore({ database, deployment: GENERATED_ARENA, role: "writer" });
const done = await store.read((_, { block }) => Promise.resolve(block ?? -1));
const history = new GeneratedHistory();
const { undoDepth } = SYNC_LIMITS;
let [events, seconds, cpuSeconds] = [0, 0, 0];

for (const segment of history.segments(Number(battles), logsAStep ? Number(logsAStep) : undefined)) {
  if (segment.to.block <= done) continue;
  // As in any long backfill, the head is too far off for these blocks to be undone.
  const head = { ...segment.to, block: segment.to.block + undoDepth + 1 };
  const [start, cpuAtStart] = [performance.now(), process.cpuUsage()];
  await ingest(store, segment, { head, undoDepth, ...GENERATED_TERMS });
  const { user, system } = process.cpuUsage(cpuAtStart);
  seconds += (performance.now() - start) / 1000;
  cpuSeconds += (user + system) / 1e6;
  events += segment.logs.length;
  console.log(segment.to.block);
}
await store.close();

const peakMegabytes = (process.resourceUsage().maxRSS * 1024) / 1e6;
const [bots, players] = [history.botCount, history.playerCount];
console.log(JSON.stringify({ events, bots, players, seconds, cpuSeconds, peakMegabytes } satisfies LoadFigures));
