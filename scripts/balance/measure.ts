import * as rules from "#rules";
import { farmer, poolReader } from "./echoes.ts";
import { EVERY_LEAGUE_CHECKS, moduleFindings, moduleRates, STARTER } from "./every-league.ts";
import { type Check, type Finding, findingOf, rankCorrelation, Rate } from "./finding.ts";
import { type Breed, Population } from "./population.ts";

const AGES = [0, 30, 100, 250];
const LINES = [0, 25, 50, 75, 100];
const PAIRS = LINES.flatMap((fleeBelow) => LINES.map((defendBelow) => ({ fleeBelow, defendBelow })));
/** A difference in win rate that is worth a player's thought, and well clear of the noise. */
const MARGIN = 0.05;

/** One bot at one age, and its bout win rate with each of the `PAIRS`. */
interface Trial {
  readonly name: string;
  readonly rates: readonly { readonly tactics: rules.GauntletTactics; readonly value: number }[];
}

/** The starter with the most of a stat, or with the least. */
function starterWith(sign: 1 | -1, stat: keyof rules.GauntletStats): rules.GauntletStats {
  const worth = ({ id }: rules.Module): number => sign * (rules.gauntletBonusOf(rules.gauntlet, id)[stat] ?? 0);
  const modules = rules.SLOTS.map((_, slot) => {
    const commons = rules.MODULES.filter((module) => module.slot === slot && !module.unique);
    return commons.reduce((best, module) => (worth(module) > worth(best) ? module : best)).id;
  });
  return rules.gauntletStatsOf(rules.gauntlet, { generation: rules.STARTER_GENERATION, modules });
}

/** Every pair meets the same lines and the same rivals, so that the differences between pairs are sharp. */
function tryPairs(population: Population, runs: number, bot: rules.GauntletStats, days: number): Trial["rates"] {
  const { rolls } = population;
  const coefficient = rules.dayCoefficient(days);
  const pairs = PAIRS.map((tactics) => ({ tactics, wins: new Rate() }));
  for (let run = 0; run < runs; run++) {
    const line = rules
      .rollLine(rules.gauntletWeekAt(rules.gauntlet, 0), rolls)
      .map((id) => rules.machineOf(rules.gauntlet, id));
    const scoreOf = (stats: rules.GauntletStats, tactics: rules.GauntletTactics, key: number): number =>
      rules.scoreOfRun(rules.runLine({ bot: stats, tactics, coefficient }, line, new rules.SeededRolls(key)));
    const rival = population.entrant({ generation: rules.STARTER_GENERATION });
    const toBeat = scoreOf(
      rules.gauntletStatsOf(rules.gauntlet, rival.squad[0]),
      rules.decodeTactics(rival.tactics),
      rolls.next(),
    );
    const key = rolls.next();
    for (const { tactics, wins } of pairs) wins.add(scoreOf(bot, tactics, key) > toBeat);
  }
  return pairs.map(({ tactics, wins }) => ({ tactics, value: wins.value }));
}

/** The most win rate that is lost, in any trial, by keeping to the pairs that are allowed. */
function regret(trials: readonly Trial[], allowed: (tactics: rules.GauntletTactics) => boolean): [string, number] {
  const best = (rates: Trial["rates"]): number => Math.max(...rates.map(({ value }) => value));
  return trials
    .map(({ name, rates }): [string, number] => [name, best(rates) - best(rates.filter((r) => allowed(r.tactics)))])
    .reduce((most, next) => (next[1] > most[1] ? next : most));
}

function tactics(population: Population, runs: number): Finding[] {
  const bots = {
    nimble: starterWith(1, "agility"),
    sturdy: starterWith(1, "defend"),
    reckless: starterWith(-1, "defend"),
  };
  const trials = Object.entries(bots).flatMap(([name, bot]) =>
    AGES.map((days) => ({ name: `a ${name} bot on day ${days}`, rates: tryPairs(population, runs / 4, bot, days) })),
  );
  const costs = (habit: string, [name, value]: [string, number]): Finding =>
    findingOf(`${habit} costs some bot over ${100 * MARGIN}% of bouts`, [{ name, value }], (cost) => cost > MARGIN);
  const safestPair = PAIRS.map((pair) => regret(trials, (tactics) => tactics === pair)).reduce((least, next) =>
    next[1] < least[1] ? next : least,
  );
  return [
    costs("Even the safest single pair of tactics", safestPair),
    costs(
      "Never fleeing",
      regret(trials, ({ fleeBelow }) => fleeBelow === 0),
    ),
    costs(
      "Never defending",
      regret(trials, ({ defendBelow }) => defendBelow === 0),
    ),
  ];
}

/** Armor matters most on early days and health on late ones, which an average over all ages would hide. */
function modulesByAge(population: Population, runs: number): Finding[] {
  const breed = { generation: rules.STARTER_GENERATION, tactics: rules.encodeTactics(rules.DEFAULT_GAUNTLET_TACTICS) };
  const rates = AGES.flatMap((days) =>
    moduleRates(population, runs, `day ${days}`, () => population.battle(() => breed, days)),
  );
  return moduleFindings(rates, "at each age, on default tactics");
}

const SQUADS = 150;

/** Says whether the first army wins. A level bout is too rare to matter here. */
function beats(population: Population, armies: rules.Pair<rules.Army>, theatre: rules.Theatre): boolean {
  const { scores } = rules.fightArmies(armies, theatre, () => new rules.SeededRolls(population.rolls.next()));
  return scores[0] > scores[1];
}

/** The closer the squads, the more the side matters, so starters are the harder case. */
function sides(population: Population, runs: number): Finding[] {
  const theatre: rules.Theatre = { ...rules.LEAGUE_THEATRE, attacker: 0 };
  const shares = Object.entries({ "all bots": {}, starters: STARTER }).flatMap(([name, breed]) => {
    const army = (): rules.Army => rules.armyOf(population.league, population.entrant(breed).squad);
    const attackerWins = new Rate();
    for (let bout = 0; bout < 3 * runs; bout++) attackerWins.add(beats(population, [army(), army()], theatre));
    return [
      { name: `attacker, ${name}`, value: attackerWins.value },
      { name: `defender, ${name}`, value: 1 - attackerWins.value },
    ];
  });
  return [findingOf("Neither attacker nor defender wins over 52% of bouts", shares, (share) => share <= 0.52)];
}

/** A round robin of rested squads: heat passes, so a rating leaves it out. */
function ratingAgainstPlay(population: Population, runs: number, breed: Breed): number {
  const { rateSquad } = rules.warRatingsOf(population.league);
  const teams = Array.from({ length: SQUADS }, () => {
    const { squad } = population.entrant(breed);
    const army = { ...rules.armyOf(population.league, squad), supply: rules.supplyOf(0) };
    return { army, rating: rateSquad(squad).adjusted, wins: 0 };
  });
  for (let lap = 0; lap < runs / (10 * SQUADS); lap++) {
    for (const first of teams) {
      for (const second of teams) {
        (beats(population, [first.army, second.army], rules.LEAGUE_THEATRE) ? first : second).wins++;
      }
    }
  }
  return rankCorrelation(
    teams.map(({ rating }) => rating),
    teams.map(({ wins }) => wins),
  );
}

function ratings(population: Population, runs: number): Finding[] {
  const breeds = { "all bots": {}, "one generation": { generation: rules.STARTER_GENERATION }, starters: STARTER };
  const figures = Object.entries(breeds).map(([name, breed]) => ({
    name,
    value: ratingAgainstPlay(population, runs, breed),
  }));
  return [
    {
      target: "The lineup rating ranks squads as play does: rank correlation 0.8 or more",
      measured: figures.map(({ name, value }) => `${value.toFixed(2)} (${name})`).join(", "),
      met: figures.every(({ value }) => value >= 0.8),
    },
  ];
}

/** The targets that only one league has, by its key. */
const OWN_CHECKS: Readonly<Record<string, readonly Check[]>> = {
  classic: [poolReader, farmer],
  gauntlet: [modulesByAge, tactics],
  war: [sides, ratings],
};

/** Each check starts from the seed, so that changing one does not move the figures of the others. */
export function measureBalance(league: rules.League, runs: number, seed: number): Finding[] {
  const checks = [...EVERY_LEAGUE_CHECKS, ...(OWN_CHECKS[league.key] ?? [])];
  return checks.flatMap((check) => check(new Population(league, seed), runs));
}
