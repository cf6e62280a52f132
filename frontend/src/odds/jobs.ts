import {
  type BattleInputs,
  bestBuild,
  bracketOdds,
  type Build,
  type BuildSetting,
  type Echo,
  encodeTactics,
  type EntrantIndex,
  type EntrantOdds,
  type Estimate,
  exactOdds,
  forgeableBuilds,
  type Four,
  type GauntletTactics,
  type League,
  leagueByRules,
  lookup,
  type ModuleId,
  type Opposition,
  type Parents,
  rankByOdds,
  ticketOdds,
  type Versioned,
} from "#rules";
import { type Advice, adviceFor } from "./advice.ts";

export const ODDS_RUNS = 10_000;

/** The flee and defend lines that the heat map tries, in percent. */
export const TACTICS_STEPS = [0, 15, 30, 50, 75, 100];
/** A rough map comes at once, and is then sharpened. */
const ROUGH_RUNS = 200;
export const TACTICS_RUNS = 3000;
const STUDY_RUNS = 1500;

/** Always the same, so that the same question gets the same answer, and two lineups differ only by their bots. */
const SEED = 1;
export const BRACKET_OPTIONS = { runs: ODDS_RUNS, seed: SEED };
/** Fewer, since Start waits while all of a player's bots are compared. That is within ±1.6 points. */
export const TICKET_OPTIONS = { runs: 4000, seed: SEED };

export interface TacticsCell extends GauntletTactics {
  /** The chance of becoming champion. */
  readonly rate: number;
}

/** Every job names its league's rules. `useSimulation` adds the arena's version, if none is given. */
interface Asked extends Versioned {
  readonly rules: string;
}

function leagueOf(rules: string): League {
  const league = leagueByRules(rules);
  if (!league) throw new RangeError(`This page does not know the rules "${rules}". Reload it to get a newer version.`);
  return league;
}

function* odds({ rules, version, battle }: Asked & { battle: BattleInputs }): Generator<Four<EntrantOdds>> {
  const league = leagueOf(rules);
  yield exactOdds(league, battle, { version }) ?? bracketOdds(league, battle, { ...BRACKET_OPTIONS, version });
}

function* ticket(input: Asked & { ticket: Echo; against: Opposition }): Generator<Estimate> {
  yield ticketOdds(leagueOf(input.rules), input.ticket, { ...input.against, version: input.version }, TICKET_OPTIONS);
}

/** Tickets that would meet the same rivals. A pool is large, so it is sent once for all of them. */
export interface Contest {
  readonly tickets: readonly Echo[];
  readonly against: Opposition;
}

/** Each ticket's bots by number, the best odds first. */
function* ranking({ rules, version, contests }: Asked & { contests: readonly Contest[] }): Generator<number[][]> {
  const contenders = contests.flatMap(({ tickets, against }) =>
    tickets.map((ticket) => ({ ticket, against: { ...against, version } })),
  );
  yield rankByOdds(leagueOf(rules), contenders, TICKET_OPTIONS).map(({ ticket }) => ticket.squad.map(({ id }) => id));
}

/** The modules, of all that the parents can make, that give the ticket's center the best odds. */
function* bestForged(input: Asked & { parents: Parents; ticket: Echo; against: Opposition }): Generator<ModuleId[]> {
  const { ticket, version } = input;
  const [center, ...wings] = ticket.squad;
  const contenders = forgeableBuilds(input.parents).map((modules) => ({
    modules,
    against: { ...input.against, version },
    ticket: { ...ticket, squad: [{ ...center, modules }, ...wings] as const },
  }));
  yield lookup(rankByOdds(leagueOf(input.rules), contenders, TICKET_OPTIONS), 0, "build").modules;
}

function* tacticsMap(input: Asked & { battle: BattleInputs; entrant: EntrantIndex }): Generator<TacticsCell[]> {
  const { battle, entrant, version } = input;
  const league = leagueOf(input.rules);
  const measure = ({ fleeBelow, defendBelow }: GauntletTactics, runs: number): TacticsCell => {
    const entrants = [...battle.entrants] satisfies BattleInputs["entrants"];
    entrants[entrant] = { ...entrants[entrant], tactics: encodeTactics({ fleeBelow, defendBelow }) };
    const { champion } = bracketOdds(league, { ...battle, entrants }, { runs, seed: SEED, version })[entrant];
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

function advice(input: { rules: string; build: Build; setting: BuildSetting; place: number }): Generator<Advice> {
  return adviceFor(leagueOf(input.rules), input.build, input.setting, input.place);
}

/** A strong build. Each seed finds its own, so that players who take this advice do not all field the same. */
function* study({ rules, setting, seed }: { rules: string; setting: BuildSetting; seed: number }): Generator<Build> {
  yield bestBuild(leagueOf(rules), setting, { runs: STUDY_RUNS, seed }).entrant;
}

/** What the worker can do. A job yields ever better answers, and can be dropped between two of them. */
export const JOBS = { odds, ticket, ranking, bestForged, tacticsMap, advice, study };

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
