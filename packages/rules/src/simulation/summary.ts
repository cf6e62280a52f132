import { SeededRolls } from "../rolls.ts";
import { type Estimate, estimate, repeatRuns, type SimulationOptions } from "./runs.ts";
import type { Scenario } from "./scenarios.ts";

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
