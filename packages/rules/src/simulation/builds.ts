import { type Fighter, takeCommonModules, type Traits } from "../bot.ts";
import { defaultTactics } from "../echoes.ts";
import { type BattleInputs, type Entrant, type League, squadOf } from "../league.ts";
import { DAY_SECONDS, encodeTactics, type GauntletTactics, isGauntlet } from "../leagues/gauntlet/index.ts";
import { type Combo, isWar, warTablesOf } from "../leagues/war/index.ts";
import { lookup } from "../lookup.ts";
import { simulatedLuck } from "../luck.ts";
import { commonModulesOf, type Module, type ModuleId, SLOTS, UNIQUE_MODULES } from "../modules.ts";
import { takeRewardModules } from "../reward.ts";
import { SeededRolls } from "../rolls.ts";
import { type Estimate, estimate, repeatRuns, type SimulationOptions } from "./runs.ts";

/** The bouts that a build is meant for. */
export interface BuildSetting {
  readonly generation: number;
  /** When the battle starts, which sets Gauntlet's week. */
  readonly startedAt: number;
  /** The average age of the battle's bots, in days. It is 0 unless given. */
  readonly days?: number | undefined;
  /** Unless given: rested random bots of the generation, half of them rewards, on default tactics. */
  readonly rivals?: readonly Entrant[] | undefined;
}

export interface Build {
  /** The center comes first. */
  readonly squad: readonly Pick<Traits, "modules">[];
  /** `defaultTactics` unless given. */
  readonly tactics?: number | undefined;
}

export interface BestBuild {
  /** Rested bots, in their best lineup and with their best tactics. */
  readonly entrant: Entrant;
  /** Its share of bouts that had no part in choosing it. A level bout counts as half. */
  readonly win: Estimate;
}

type SearchOptions = Omit<SimulationOptions, "onProgress">;

interface Draft {
  /** The modules of each place in the squad. */
  readonly squad: ModuleId[][];
  tactics: GauntletTactics;
}

/** One way to settle one question about a build, such as which Head its center has. */
type Option = (draft: Draft) => void;
type Question = readonly Option[];

function entrantOf(squad: readonly (readonly ModuleId[])[], tactics: number, setting: BuildSetting): Entrant {
  const { generation, startedAt, days = 0 } = setting;
  const bornAt = startedAt - days * DAY_SECONDS;
  const bots = squad.map((modules, place): Fighter => ({ id: place + 1, generation, modules, bornAt, heat: 0 }));
  return { squad: squadOf(bots), tactics };
}

function rivalOf(league: League, setting: BuildSetting, source: SeededRolls): Entrant {
  if (setting.rivals) return source.oneOf(setting.rivals);
  const squad = Array.from({ length: league.squadSize }, () =>
    (source.take(2) === 0 ? takeCommonModules : takeRewardModules)(source),
  );
  return entrantOf(squad, defaultTactics(league), setting);
}

/** 1 for a win, and a half for a level bout. */
function playBout(league: League, entrant: Entrant, setting: BuildSetting, source: SeededRolls): number {
  const battle: BattleInputs = { startedAt: setting.startedAt, entrants: [entrant, entrant, entrant, entrant] };
  const sides = [entrant, rivalOf(league, setting, source)] as const;
  const { scores } = league.fight({ battle, index: 0, sides, carried: undefined, luck: simulatedLuck(source) });
  return (Math.sign(scores[0] - scores[1]) + 1) / 2;
}

/** The share of bouts that a build wins, at the setting's generation and age. */
export function judgeBuild(league: League, build: Build, setting: BuildSetting, options: SearchOptions): Estimate {
  const squad = build.squad.map(({ modules }) => modules);
  const entrant = entrantOf(squad, build.tactics ?? defaultTactics(league), setting);
  let wins = 0;
  repeatRuns(options, (source) => (wins += playBout(league, entrant, setting, source)));
  return estimate(wins, options.runs);
}

function fit(place: number, modules: readonly Module[]): Option {
  return ({ squad }) => {
    for (const { slot, id } of modules) lookup(squad, place, "place")[slot] = id;
  };
}

/** All that the Forge allows: none, one or two. */
const UNIQUE_SETS: readonly (readonly Module[])[] = [
  [],
  ...UNIQUE_MODULES.flatMap((first, at) => [[first], ...UNIQUE_MODULES.slice(0, at).map((second) => [first, second])]),
];

/** Modules that are drawn one by one would seldom meet in a combo, so each is also tried whole, in each rotation. */
function comboQuestion({ slot, modules }: Combo): Question {
  return [
    () => undefined,
    ...modules.map((_, turn): Option => ({ squad }) => {
      squad.forEach((bot, place) => (bot[slot] = lookup(modules, (place + turn) % modules.length, "module")));
    }),
  ];
}

/** Later answers overwrite earlier ones. */
function moduleQuestions(league: League): Question[] {
  const places = [...Array(league.squadSize).keys()];
  const commons = SLOTS.map((_, slot) => commonModulesOf(slot));
  return [
    ...places.flatMap((place) => commons.map((modules) => modules.map((module) => fit(place, [module])))),
    ...(isWar(league) ? warTablesOf(league).combos.map(comboQuestion) : []),
    ...places.map((place) => UNIQUE_SETS.map((modules) => fit(place, modules))),
  ];
}

const LOW_LINES = [0, 10, 20, 30, 40, 50];
const HIGH_LINES = [60, 70, 80, 90, 100];

function lineQuestion(line: keyof GauntletTactics, percents: readonly number[]): Question {
  return percents.map((percent) => (draft) => (draft.tactics = { ...draft.tactics, [line]: percent }));
}

/** A bot that defends wants other modules than one that does not, so each kind has a search of its own. */
function searchesOf(league: League): Question[][] {
  const modules = moduleQuestions(league);
  if (!isGauntlet(league)) return [modules, modules];
  const flee = lineQuestion("fleeBelow", [...LOW_LINES, ...HIGH_LINES]);
  return [LOW_LINES, HIGH_LINES].map((percents) => [...modules, flee, lineQuestion("defendBelow", percents)]);
}

const ROUNDS = 8;

/**
 * Each round plays random builds from the options that are left, and drops the worst options of every question, until
 * one is left. A bout so informs all questions at once, and the later rounds weigh an option among good company.
 */
function narrow(league: League, questions: readonly Question[], setting: BuildSetting, search: SearchOptions): Entrant {
  const build = (options: readonly { option: Option }[]): Entrant => {
    const squad = Array.from({ length: league.squadSize }, (): ModuleId[] => []);
    const draft: Draft = { squad, tactics: { fleeBelow: 0, defendBelow: 0 } };
    for (const { option } of options) option(draft);
    return entrantOf(squad, encodeTactics(draft.tactics), setting);
  };
  const seeds = new SeededRolls(search.seed);
  const tallies = questions.map((question) => question.map((option) => ({ option, wins: 0, bouts: 0 })));
  for (let roundsLeft = ROUNDS - 1; roundsLeft >= 0; roundsLeft--) {
    repeatRuns({ runs: search.runs, seed: seeds.next() }, (source) => {
      const tried = tallies.map((left) => source.oneOf(left));
      const won = playBout(league, build(tried), setting, source);
      for (const tally of tried) {
        tally.wins += won;
        tally.bouts++;
      }
    });
    tallies.forEach((left, at) => {
      left.sort((a, b) => b.wins * a.bouts - a.wins * b.bouts);
      left.splice(Math.ceil(lookup(questions, at, "question").length ** (roundsLeft / ROUNDS)));
    });
  }
  return build(tallies.flat());
}

/**
 * Searches all that the Forge can make, with tactics in steps of 10%. It plays about twenty times `runs` bouts, and
 * finds a build closer to the very best the more it plays.
 */
export function bestBuild(league: League, setting: BuildSetting, { runs, seed }: SearchOptions): BestBuild {
  const seeds = new SeededRolls(seed);
  const sample = (): SearchOptions => ({ runs, seed: seeds.next() });
  const { entrant } = searchesOf(league)
    .map((questions) => narrow(league, questions, setting, sample()))
    .map((entrant) => ({ entrant, win: judgeBuild(league, entrant, setting, sample()) }))
    .reduce((best, next) => (next.win.rate > best.win.rate ? next : best));
  return { entrant, win: judgeBuild(league, entrant, setting, sample()) };
}
