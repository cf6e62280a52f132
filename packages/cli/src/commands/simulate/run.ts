import { createHash, randomInt } from "node:crypto";
import { z } from "zod";
import {
  type Estimate,
  type League,
  type RoundsCount,
  type Scenario,
  type ScenarioSummary,
  simulateScenario,
  tellScenario,
} from "#rules";
import { loadTwin } from "#node/trust";
import { columns, figure, printable } from "../../terminal.ts";
import { readClassicScenario, readGauntletScenario, readTwinScenario, readWarScenario } from "./scenarios.ts";
import { choice, parseJson, readTextFile, validate, version } from "../../input.ts";
import { DEFAULT_RUNS, MAX_UNIT_RUNS } from "../../limits.ts";

export interface SimulateFlags {
  readonly runs?: number;
  readonly seed?: string;
  readonly twin?: string;
  readonly json?: boolean;
}

/** Unless told otherwise, large armies get fewer runs, so that the answer comes in seconds. */
const DEFAULT_UNIT_RUNS = 4_000_000;
const MOST_BARS = 12;
const BAR_WIDTH = 40;
const QUIET_MILLISECONDS = 1000;
const CLEAR_LINE = "\r\x1b[K";

const OUTCOME_NAMES: Readonly<Record<string, string>> = {
  a: "A wins",
  b: "B wins",
  level: "Level",
  destroyed: "Enemy destroyed",
  fell: "Bot falls",
  fled: "Bot flees",
  withdrew: "Bot withdraws",
};

const READERS = { classic: readClassicScenario, gauntlet: readGauntletScenario, war: readWarScenario };

const unknownLeague = `Expected one of ${Object.keys(READERS).join(", ")}, or a league whose file --twin names`;

export function parseScenario(text: string, twin?: League): { league: string; scenario: Scenario } {
  const json = parseJson(text);
  if (twin) return { league: twin.key, scenario: readTwinScenario(twin, json) };
  const keys = Object.keys(READERS) as (keyof typeof READERS)[];
  const { league } = validate(z.looseObject({ version, league: choice(keys, unknownLeague) }), json);
  return { league, scenario: READERS[league](json) };
}

/** Says nothing for the first second. Then it keeps one line up to date on a terminal, or adds one a second to a log. */
export function progressReporter(
  runs: number,
  output: { readonly isTTY?: boolean; write(text: string): unknown } = process.stderr,
  now: () => number = () => performance.now(),
): (done: number) => void {
  let nextReport = now() + QUIET_MILLISECONDS;
  return (done) => {
    if (now() < nextReport) return;
    const line = `Simulating: ${Math.floor((100 * done) / runs)}% (${figure(done)} of ${figure(runs)} runs)`;
    if (output.isTTY) {
      output.write(done < runs ? CLEAR_LINE + line : CLEAR_LINE);
    } else {
      output.write(`${line}\n`);
      nextReport = now() + QUIET_MILLISECONDS;
    }
  };
}

function runsFor({ fighters }: Scenario, asked: number | undefined): number {
  const most = Math.floor(MAX_UNIT_RUNS / fighters);
  if (asked !== undefined && asked > most) {
    throw new Error(`${figure(fighters)} units allow at most ${figure(most)} runs. Use --runs ${most} or fewer.`);
  }
  return asked ?? Math.min(DEFAULT_RUNS, Math.floor(DEFAULT_UNIT_RUNS / fighters));
}

function percent({ rate, margin }: Estimate): string[] {
  return [`${figure(100 * rate, 2)}%`, `± ${figure(100 * margin, 2)}`];
}

function histogramLines(histogram: readonly RoundsCount[], runs: number): string[] {
  const shortest = histogram[0]?.rounds ?? 0;
  const span = (histogram.at(-1)?.rounds ?? 0) - shortest + 1;
  const width = Math.ceil(span / MOST_BARS);
  const bars = Array.from({ length: Math.ceil(span / width) }, (_, bar) => {
    const from = shortest + bar * width;
    const within = histogram.filter(({ rounds }) => rounds >= from && rounds < from + width);
    return { from, count: within.reduce((sum, { runs }) => sum + runs, 0) };
  });
  const tallest = Math.max(...bars.map(({ count }) => count));
  const rows = bars.map(({ from, count }) => [
    width === 1 ? String(from) : `${from}–${from + width - 1}`,
    `${figure((100 * count) / runs, 1)}%`,
    "█".repeat(Math.round((BAR_WIDTH * count) / tallest)),
  ]);
  return columns([["Rounds", "Runs"], ...rows], [0, 1]);
}

function summaryLines({ win, outcomes, meanRounds, histogram }: ScenarioSummary, runs: number): string[] {
  const rates = Object.entries(outcomes).map(([name, share]) => [`  ${OUTCOME_NAMES[name]}`, ...percent(share)]);
  return [
    ...columns(
      [["Win rate", ...percent(win), "(95% confidence)"], ...rates, ["Mean rounds", figure(meanRounds, 2)]],
      [1],
    ),
    "",
    ...histogramLines(histogram, runs),
  ];
}

function fightLines(fight: readonly string[], { outcomes, meanRounds }: ScenarioSummary): string[] {
  const ending = Object.keys(outcomes).find((name) => outcomes[name]?.rate === 1) ?? "";
  return [
    ...fight.map(printable),
    "",
    `${OUTCOME_NAMES[ending]} after ${meanRounds} round${meanRounds === 1 ? "" : "s"}.`,
  ];
}

export async function simulate(path: string, flags: SimulateFlags): Promise<void> {
  const twin = flags.twin === undefined ? undefined : await loadTwin(flags.twin);
  const { league, scenario } = await readTextFile(path, (text) => parseScenario(text, twin));
  const runs = runsFor(scenario, flags.runs);
  const seed = flags.seed ?? String(randomInt(1_000_000));
  const key = createHash("sha256").update(seed).digest().readUInt32BE();
  const summary = simulateScenario(scenario, { runs, seed: key, onProgress: progressReporter(runs) });
  const fight = runs === 1 ? tellScenario(scenario, key) : undefined;
  if (flags.json) {
    const { win, ...rest } = summary;
    console.log(JSON.stringify({ league, runs, seed, winRate: win.rate, margin: win.margin, ...rest, fight }));
    return;
  }
  const heading = `${league}: ${figure(runs)} run${fight ? "" : "s"} with seed ${printable(seed)}`;
  console.log([heading, "", ...(fight ? fightLines(fight, summary) : summaryLines(summary, runs))].join("\n"));
}
