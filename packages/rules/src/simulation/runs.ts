import { SeededRolls } from "../rolls.ts";
import type { Scenario } from "./scenarios.ts";

export interface SimulationOptions {
  readonly runs: number;
  /** Any 32 bits. The same seed gives the same result. */
  readonly seed: number;
  /** Called after each hundredth of the runs, with the number that are done. */
  readonly onProgress?: ((done: number) => void) | undefined;
}

/** A share of the runs. With 95% confidence, the true share is within the margin of it. */
export interface Estimate {
  readonly rate: number;
  readonly margin: number;
}

const Z_95 = 1.96;

/** The margin reaches the far end of Wilson's interval, which stays honest at rates of 0 and 1. */
export function estimate(count: number, runs: number): Estimate {
  const rate = count / runs;
  const middle = (count + Z_95 ** 2 / 2) / (runs + Z_95 ** 2);
  const half = (Z_95 * Math.sqrt(count * (1 - rate) + Z_95 ** 2 / 4)) / (runs + Z_95 ** 2);
  return { rate, margin: half + Math.abs(middle - rate) };
}

export function repeatRuns({ runs, seed, onProgress }: SimulationOptions, run: (source: SeededRolls) => void): void {
  if (!Number.isSafeInteger(runs) || runs < 1) throw new RangeError(`Runs must be a whole number from 1, not ${runs}.`);
  const source = new SeededRolls(seed);
  const stride = Math.ceil(runs / 100);
  for (let done = 1; done <= runs; done++) {
    run(source);
    if (done % stride === 0 || done === runs) onProgress?.(done);
  }
}

export interface RoundsCount {
  readonly rounds: number;
  readonly runs: number;
}

export interface ScenarioSummary {
  /** Of the first side, or of the bot. A level bout counts as half. */
  readonly win: Estimate;
  readonly outcomes: Readonly<Record<string, Estimate>>;
  readonly meanRounds: number;
  /** Shortest first, without the lengths that never came up. */
  readonly histogram: readonly RoundsCount[];
}

function tally<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

export function simulateScenario(scenario: Scenario, options: SimulationOptions): ScenarioSummary {
  const byOutcome = new Map<string, number>();
  const byRounds = new Map<number, number>();
  repeatRuns(options, (source) => {
    const { outcome, rounds } = scenario.play(source);
    tally(byOutcome, outcome);
    tally(byRounds, rounds);
  });
  const share = (count: number): Estimate =>
    scenario.certain ? { rate: count / options.runs, margin: 0 } : estimate(count, options.runs);
  const outcomes = Object.entries(scenario.outcomes).map(([name, win]) => ({
    name,
    win,
    runs: byOutcome.get(name) ?? 0,
  }));
  const histogram = [...byRounds].map(([rounds, runs]) => ({ rounds, runs })).sort((a, b) => a.rounds - b.rounds);
  return {
    win: share(outcomes.reduce((wins, { win, runs }) => wins + win * runs, 0)),
    outcomes: Object.fromEntries(outcomes.map(({ name, runs }) => [name, share(runs)])),
    meanRounds: histogram.reduce((sum, { rounds, runs }) => sum + rounds * runs, 0) / options.runs,
    histogram,
  };
}

/** The first fight that `simulateScenario` plays with this seed, in sentences. */
export function tellScenario(scenario: Scenario, seed: number): string[] {
  const story: string[] = [];
  scenario.play(new SeededRolls(seed), story);
  return story;
}
