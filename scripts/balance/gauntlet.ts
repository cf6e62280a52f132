import * as rules from "#rules";
import { moduleFindings, moduleRates } from "./every-league.ts";
import { type Check, type Figure, type Finding, findingOf, maxBy, Rate } from "./finding.ts";
import type { Population } from "./population.ts";

export const AGES = [0, 30, 100, 250];
const LINES = [0, 25, 50, 75, 100];
const PAIRS = LINES.flatMap((fleeBelow) => LINES.map((defendBelow) => ({ fleeBelow, defendBelow })));
/** A difference in win rate that is worth a player's thought, and well clear of the noise. */
const MARGIN = 0.05;

/** One bot at one age in one week, and its bout win rate with each of the `PAIRS`. */
interface Trial {
  readonly name: string;
  readonly rates: readonly { readonly tactics: rules.GauntletTactics; readonly value: number }[];
}

/** The starter with the most of a stat, or with the least. */
function starterWith(league: rules.League, sign: 1 | -1, stat: keyof rules.GauntletStats): rules.GauntletStats {
  const worth = ({ id }: rules.Module): number => sign * (rules.gauntletBonusOf(league, id)[stat] ?? 0);
  const modules = rules.SLOTS.map((_, slot) => maxBy(rules.commonModulesOf(slot), worth).id);
  return rules.gauntletStatsOf(league, { generation: rules.STARTER_GENERATION, modules });
}

/** Every pair meets the same lines and the same rivals, so that the differences between pairs are sharp. */
function tryPairs(
  population: Population,
  runs: number,
  bot: rules.GauntletStats,
  days: number,
  week: rules.GauntletWeek,
): Trial["rates"] {
  const { league, rolls } = population;
  const coefficient = rules.dayCoefficient(days);
  const pairs = PAIRS.map((tactics) => ({ tactics, wins: new Rate() }));
  for (let run = 0; run < runs; run++) {
    const line = rules.rollLine(week, rolls).map((id) => rules.machineOf(league, id));
    const scoreOf = (stats: rules.GauntletStats, tactics: rules.GauntletTactics, key: number): number =>
      rules.scoreOfRun(rules.runLine({ bot: stats, tactics, coefficient }, line, new rules.SeededRolls(key)));
    const rival = population.entrant({ generation: rules.STARTER_GENERATION });
    const toBeat = scoreOf(
      rules.gauntletStatsOf(league, rival.squad[0]),
      rules.decodeTactics(rival.tactics),
      rolls.next(),
    );
    const key = rolls.next();
    for (const { tactics, wins } of pairs) wins.add(scoreOf(bot, tactics, key) > toBeat);
  }
  return pairs.map(({ tactics, wins }) => ({ tactics, value: wins.value }));
}

/** The most win rate that is lost, in any trial, by keeping to the pairs that are allowed. */
function regret(trials: readonly Trial[], allowed: (tactics: rules.GauntletTactics) => boolean): Figure {
  const best = (rates: Trial["rates"]): number => Math.max(...rates.map(({ value }) => value));
  const losses = trials.map(({ name, rates }) => ({
    name,
    value: best(rates) - best(rates.filter((r) => allowed(r.tactics))),
  }));
  return maxBy(losses, ({ value }) => value);
}

function tactics(population: Population, runs: number): Finding[] {
  const { league } = population;
  const bots = {
    nimble: starterWith(league, 1, "agility"),
    sturdy: starterWith(league, 1, "defend"),
    reckless: starterWith(league, -1, "defend"),
  };
  const trials = Object.entries(bots).flatMap(([name, bot]) =>
    rules.gauntletTablesOf(league).weeks.flatMap((week) =>
      AGES.map((days) => ({
        name: `${name}, day ${days}, ${week.name}`,
        rates: tryPairs(population, runs / 4, bot, days, week),
      })),
    ),
  );
  const costs = (habit: string, loss: Figure): Finding =>
    findingOf(`${habit} costs some bot over ${100 * MARGIN}% of bouts`, [loss], (cost) => cost > MARGIN);
  const byPair = PAIRS.map((pair) => regret(trials, (tactics) => tactics === pair));
  const safestPair = maxBy(byPair, ({ value }) => -value);
  const neverFleeing = regret(trials, ({ fleeBelow }) => fleeBelow === 0);
  const neverDefending = regret(trials, ({ defendBelow }) => defendBelow === 0);
  return [
    costs("Even the safest single pair of tactics", safestPair),
    costs("Never fleeing", neverFleeing),
    costs("Never defending", neverDefending),
  ];
}

/** Armor matters little on early days and much on late ones, which an average over all ages would hide. */
function modulesByAge(population: Population, runs: number): Finding[] {
  const breed = { generation: rules.STARTER_GENERATION, tactics: rules.defaultTactics(population.league) };
  const rates = AGES.flatMap((days) =>
    moduleRates(population, 3 * runs, `day ${days}`, () => population.battle(() => breed, days)),
  );
  return moduleFindings(rates, "at each age, on default tactics");
}

export const GAUNTLET_CHECKS: readonly Check[] = [modulesByAge, tactics];
