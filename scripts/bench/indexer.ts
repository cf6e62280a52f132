import { execFile } from "node:child_process";
import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { keepHeapSmall } from "../../packages/cli/src/heap.ts";
import { timeBackfill } from "./indexer/backfill.ts";
import { timeEndpoints } from "./indexer/endpoints.ts";
import type { LoadFigures } from "./indexer/load.ts";

const BATTLES = 100_000;

async function load(database: string, battles: number): Promise<LoadFigures> {
  console.error(`Loading ${battles} generated battles…`);
  const script = join(import.meta.dirname, "indexer/load.ts");
  const { stdout } = await promisify(execFile)(process.execPath, [script, database, String(battles)]);
  return JSON.parse(stdout.slice(stdout.indexOf("{"))) as LoadFigures;
}

function speedOf({ events, seconds, cpuSeconds, peakMegabytes }: LoadFigures): object {
  return {
    events,
    seconds: Number(seconds.toFixed(1)),
    eventsPerSecond: Math.round(events / seconds),
    eventsPerCpuSecond: Math.round(events / cpuSeconds),
    peakMegabytes: Math.round(peakMegabytes),
  };
}

/** On SQLite files, which is the default store. */
export async function indexerBenchmark(): Promise<object> {
  keepHeapSmall();
  const folder = mkdtempSync(join(tmpdir(), "botarena-bench-"));
  const database = join(folder, "whole.sqlite");
  try {
    const tenth = await load(join(folder, "tenth.sqlite"), BATTLES / 10);
    const whole = await load(database, BATTLES);
    console.error("Timing the endpoints…");
    const p95Ms = await timeEndpoints(database, { battles: BATTLES, bots: whole.bots, players: whole.players });
    console.error("Playing on a local chain, and indexing it over RPC…");
    return {
      history: { battles: BATTLES, bots: whole.bots, players: whole.players },
      whole: { ...speedOf(whole), storeMegabytes: Math.round(statSync(database).size / 1e6) },
      tenth: { ...speedOf(tenth), shareOfTime: Number((tenth.seconds / whole.seconds).toFixed(3)) },
      p95Ms,
      backfillOverRpc: await timeBackfill(join(folder, "backfill.sqlite")),
    };
  } finally {
    rmSync(folder, { recursive: true });
  }
}
