import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { keepHeapSmall } from "#node/service";
import { timeBackfill } from "./indexer/backfill.ts";
import { timeEndpoints } from "./indexer/endpoints.ts";
import type { LoadFigures } from "./indexer/load.ts";
import { type Place, withEmptyPlace } from "./indexer/places.ts";

const BATTLES = 100_000;
const ROUNDS = 3;
/** A short run is the noisier one. */
const TENTHS_A_ROUND = 3;

async function load({ database }: Place, battles: number): Promise<LoadFigures> {
  console.error(`Loading ${battles} generated battles…`);
  const script = join(import.meta.dirname, "indexer/load.ts");
  const { stdout } = await promisify(execFile)(process.execPath, [script, database, String(battles)]);
  return JSON.parse(stdout.slice(stdout.indexOf("{"))) as LoadFigures;
}

function meanSeconds(runs: readonly LoadFigures[]): number {
  return runs.reduce((sum, { seconds }) => sum + seconds, 0) / runs.length;
}

function speedOf(runs: readonly LoadFigures[]): object {
  const [events, times] = [runs[0]?.events ?? 0, runs.map(({ seconds }) => seconds)];
  return {
    events,
    meanSeconds: Number(meanSeconds(runs).toFixed(1)),
    leastSeconds: Number(Math.min(...times).toFixed(1)),
    mostSeconds: Number(Math.max(...times).toFixed(1)),
    eventsPerSecond: Math.round(events / meanSeconds(runs)),
    peakMegabytes: Math.round(Math.max(...runs.map(({ peakMegabytes }) => peakMegabytes))),
  };
}

async function inspect(place: Place, { bots, players }: LoadFigures): Promise<object> {
  console.error("Timing the endpoints…");
  const size = { battles: BATTLES, bots, players };
  const store = { engine: place.engine, ...size, megabytes: Math.round((await place.bytes()) / 1e6) };
  return { store, p95Ms: await timeEndpoints(place.database, size) };
}

export async function indexerBenchmark(): Promise<object> {
  keepHeapSmall();
  const [tenths, wholes]: [LoadFigures[], LoadFigures[]] = [[], []];
  let inspected = {};
  // The two sizes take turns, so that a slow spell of the machine falls on both.
  for (let round = 1; round <= ROUNDS; round++) {
    for (let run = 0; run < TENTHS_A_ROUND; run++) tenths.push(await withEmptyPlace((at) => load(at, BATTLES / 10)));
    await withEmptyPlace(async (place) => {
      const whole = await load(place, BATTLES);
      wholes.push(whole);
      if (round === ROUNDS) inspected = await inspect(place, whole);
    });
  }
  console.error("Playing on a local chain, and indexing it over RPC…");
  return {
    whole: speedOf(wholes),
    tenth: { ...speedOf(tenths), shareOfTime: Number((meanSeconds(tenths) / meanSeconds(wholes)).toFixed(3)) },
    ...inspected,
    backfillOverRpc: await withEmptyPlace(({ database }) => timeBackfill(database)),
  };
}
