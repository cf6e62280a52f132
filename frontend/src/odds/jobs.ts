import {
  type BattleInputs,
  bracketOdds,
  encodeTactics,
  type EntrantIndex,
  type EntrantOdds,
  type Four,
  gauntlet,
  type GauntletTactics,
  leagueByRules,
} from "#rules";

export const ODDS_RUNS = 10_000;

/** The flee and defend lines that the heat map tries, in percent. */
export const TACTICS_STEPS = [0, 15, 30, 50, 75, 100];
/** A rough map comes at once, and is then sharpened. */
const ROUGH_RUNS = 200;
export const TACTICS_RUNS = 3000;

/** Always the same, so that the same question gets the same answer, and two lineups differ only by their bots. */
const SEED = 1;

export interface TacticsCell extends GauntletTactics {
  /** The chance of becoming champion. */
  readonly rate: number;
}

function* odds({ rules, battle }: { rules: string; battle: BattleInputs }): Generator<Four<EntrantOdds>> {
  const league = leagueByRules(rules);
  if (!league) throw new RangeError(`This page does not know the rules "${rules}". Reload it to get a newer version.`);
  yield bracketOdds(league, battle, { runs: ODDS_RUNS, seed: SEED });
}

function* tacticsMap({ battle, entrant }: { battle: BattleInputs; entrant: EntrantIndex }): Generator<TacticsCell[]> {
  const measure = ({ fleeBelow, defendBelow }: GauntletTactics, runs: number): TacticsCell => {
    const entrants = [...battle.entrants] satisfies BattleInputs["entrants"];
    entrants[entrant] = { ...entrants[entrant], tactics: encodeTactics({ fleeBelow, defendBelow }) };
    const { champion } = bracketOdds(gauntlet, { ...battle, entrants }, { runs, seed: SEED })[entrant];
    return { fleeBelow, defendBelow, rate: champion.rate };
  };
  const cells = TACTICS_STEPS.flatMap((fleeBelow) =>
    TACTICS_STEPS.map((defendBelow) => measure({ fleeBelow, defendBelow }, ROUGH_RUNS)),
  );
  for (const [index, cell] of cells.entries()) {
    yield cells;
    cells[index] = measure(cell, TACTICS_RUNS);
  }
  yield cells;
}

/** What the worker can do. A job yields ever better answers, and can be dropped between two of them. */
export const JOBS = { odds, tacticsMap };

export type JobName = keyof typeof JOBS;
export type JobInput<Name extends JobName> = Parameters<(typeof JOBS)[Name]>[0];
export type JobAnswer<Name extends JobName> =
  ReturnType<(typeof JOBS)[Name]> extends Generator<infer Answer> ? Answer : never;

/** The worker's message. A job goes to it as JSON, and that text also says which job a report is about. */
export interface Report<Answer = unknown> {
  readonly job: string;
  readonly answer?: Answer | undefined;
  readonly done: boolean;
  readonly error?: string;
}
