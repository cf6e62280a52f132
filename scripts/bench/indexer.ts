import { execFile } from "node:child_process";
import { cpSync, existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { promisify } from "node:util";
import { keepHeapSmall } from "#node/service";
import { BYTECODE_MODULE } from "../generate/bytecode.ts";
import { inClone, outputOf } from "./checkout.ts";
import { cpuSecondsOf, rounded } from "./figures.ts";
import { timeBackfill } from "./indexer/backfill.ts";
import { timeEndpoints } from "./indexer/endpoints.ts";
import type { LoadFigures } from "./indexer/load.ts";
import { type Place, withEmptyPlace } from "./indexer/places.ts";

const BATTLES = 100_000;
const ROUNDS = 3;
/** A short run is the noisier one. */
const TENTHS_A_ROUND = 3;
const LOADER = "scripts/bench/indexer/load.ts";
/** Has any commit's loader tell its CPU time, which a busy machine distorts less than the clock. */
const TELL_CPU = `data:text/javascript,process.on("exit", () => console.error(JSON.stringify(process.cpuUsage())))`;

export interface IndexerOptions {
  /** A commit, or the folder of a built checkout, to measure in turns with this one. */
  readonly against?: string | undefined;
  /** A smaller history for a quick look, which leaves out the tenths and the local chain. */
  readonly battles?: string | undefined;
}

interface Run extends LoadFigures {
  /** Of the whole process, with generating the logs. */
  readonly cpuSeconds: number;
}

async function runScript<Figures>(
  folder: string,
  script: string,
  { database }: Place,
  battles: number,
): Promise<Figures & Pick<Run, "cpuSeconds">> {
  const args = ["--import", TELL_CPU, script, database, String(battles)];
  const { stdout, stderr } = await promisify(execFile)(process.execPath, args, { cwd: folder });
  const usage = JSON.parse(stderr.slice(stderr.lastIndexOf("{"))) as NodeJS.CpuUsage;
  return { ...(JSON.parse(stdout.slice(stdout.indexOf("{"))) as Figures), cpuSeconds: rounded(cpuSecondsOf(usage)) };
}

function load(folder: string, place: Place, battles: number): Promise<Run> {
  console.error(`Loading ${battles} generated battles in ${folder}…`);
  return runScript<LoadFigures>(folder, LOADER, place, battles);
}

function mean(runs: readonly Run[], figure: "seconds" | "cpuSeconds"): number {
  return runs.reduce((sum, run) => sum + run[figure], 0) / runs.length;
}

function speedOf(runs: readonly Run[]): object {
  const [events, times] = [runs[0]?.events ?? 0, runs.map(({ seconds }) => seconds)];
  return {
    events,
    meanSeconds: rounded(mean(runs, "seconds"), 1),
    leastSeconds: rounded(Math.min(...times), 1),
    mostSeconds: rounded(Math.max(...times), 1),
    meanCpuSeconds: rounded(mean(runs, "cpuSeconds"), 1),
    eventsPerSecond: Math.round(events / mean(runs, "seconds")),
    peakMegabytes: Math.round(Math.max(...runs.map(({ peakMegabytes }) => peakMegabytes))),
  };
}

async function inspect(place: Place, battles: number, { bots, players }: LoadFigures): Promise<object> {
  console.error("Filling the ledger, and timing the endpoints…");
  const ledger = await runScript(".", "scripts/bench/indexer/book.ts", place, battles);
  const size = { battles, bots, players };
  const store = { engine: place.engine, ...size, megabytes: Math.round((await place.bytes()) / 1e6) };
  return { ledger, store, p95Ms: await timeEndpoints(place.database, size) };
}

async function measure(battles: number, other?: string): Promise<object> {
  const [tenths, wholes, others]: [Run[], Run[], Run[]] = [[], [], []];
  const tenthsARound = battles === BATTLES ? TENTHS_A_ROUND : 0;
  let inspected = {};
  // The sizes and the commits take turns, so that a slow spell of the machine falls on all.
  for (let round = 1; round <= ROUNDS; round++) {
    for (let run = 0; run < tenthsARound; run++) tenths.push(await withEmptyPlace((at) => load(".", at, battles / 10)));
    if (other) others.push(await withEmptyPlace((at) => load(other, at, battles)));
    await withEmptyPlace(async (place) => {
      const whole = await load(".", place, battles);
      wholes.push(whole);
      if (round === ROUNDS) inspected = await inspect(place, battles, whole);
    });
  }
  const ratio = (figure: "seconds" | "cpuSeconds"): number => rounded(mean(others, figure) / mean(wholes, figure));
  return {
    whole: speedOf(wholes),
    ...(other && { other: speedOf(others), timesAsFast: { byClock: ratio("seconds"), byCpu: ratio("cpuSeconds") } }),
    ...(tenths.length > 0 && {
      tenth: { ...speedOf(tenths), shareOfTime: rounded(mean(tenths, "seconds") / mean(wholes, "seconds"), 3) },
    }),
    ...inspected,
  };
}

/** Beside a checkout whose loader can run: a built one that is named by its folder, or a clone of a commit. */
function measureBeside(battles: number, against: string): Promise<object> {
  if (existsSync(join(against, LOADER))) return measure(battles, resolve(against));
  return inClone(against, (clone) => {
    console.error(`Installing ${against}…`);
    outputOf("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"], clone);
    // The loader imports this and deploys nothing, so ours spares the other commit minutes of compiling.
    cpSync(BYTECODE_MODULE, join(clone, BYTECODE_MODULE));
    return measure(battles, clone);
  });
}

export async function indexerBenchmark({
  against = "none",
  battles = String(BATTLES),
}: IndexerOptions): Promise<object> {
  const size = Number(battles);
  if (!Number.isSafeInteger(size) || size < 1000) throw new Error("--battles takes a whole number, from 1000 up.");
  keepHeapSmall();
  const figures = await (against === "none" ? measure(size) : measureBeside(size, against));
  if (size !== BATTLES) return figures;
  console.error("Playing on a local chain, and indexing it over RPC…");
  return { ...figures, backfillOverRpc: await withEmptyPlace(({ database }) => timeBackfill(database)) };
}
