import * as rules from "#rules";
import { type Finding, findingOf, maxBy, percent } from "./finding.ts";
import { AGES } from "./gauntlet.ts";
import { NOW, type Population } from "./population.ts";

/** The strongest, the starters' and the weakest. */
const GENERATIONS = [0, rules.STARTER_GENERATION, rules.LAST_GENERATION];

interface Setting extends rules.BuildSetting {
  readonly name: string;
}

export function weeksOf(league: rules.League): { name: string; startedAt: number }[] {
  return rules.gauntletTablesOf(league).weeks.map((_, later) => {
    const startedAt = NOW + later * rules.WEEK_SECONDS;
    return { name: rules.gauntletWeekAt(league, startedAt).name, startedAt };
  });
}

/** Random bots may play the page's tactics or any, and neither kind is always the easier to beat. */
function gauntletSettings(population: Population): Setting[] {
  return GENERATIONS.flatMap((generation) => {
    const rivals = Array.from({ length: 2000 }, () => population.entrant({ generation }));
    return AGES.flatMap((days) =>
      weeksOf(population.league).flatMap(({ name: week, startedAt }) => {
        const name = `generation ${generation}, day ${days}, ${week}`;
        return [
          { name: `${name}, against default tactics`, generation, days, startedAt },
          { name: `${name}, against random tactics`, generation, days, startedAt, rivals },
        ];
      }),
    );
  });
}

const DEEP_SEARCHES = 3;

/** A quick search of every setting shows where a long one is worth its time. */
export function ceiling(population: Population, runs: number): Finding[] {
  const searches = gauntletSettings(population)
    .map((setting) => ({ setting, ...population.search(setting, runs / 8) }))
    .sort((a, b) => b.win.rate - a.win.rate)
    .slice(0, DEEP_SEARCHES)
    .map(({ setting }) => ({ setting, ...population.search(setting, 2 * runs) }));
  const { setting, entrant, win } = maxBy(searches, ({ win }) => win.rate);
  const { fleeBelow, defendBelow } = rules.decodeTactics(entrant.tactics);
  const modules = entrant.squad[0].modules.map((id) => rules.moduleOf(id).name).join(", ");
  return [
    {
      target: "No build wins over 70% of bouts against random bots of its generation",
      measured: `${percent(win.rate)} (${modules}, flee ${fleeBelow}, defend ${defendBelow}; ${setting.name})`,
      met: win.rate <= 0.7,
    },
  ];
}

export function weeklyBuilds(population: Population, runs: number): Finding[] {
  const { league, rolls } = population;
  const weeks = weeksOf(league).map((week) => {
    const setting = { ...week, generation: rules.STARTER_GENERATION, days: 100 };
    return { setting, ...population.search(setting, 2 * runs) };
  });
  const leads = weeks.flatMap(({ setting, win }) =>
    weeks
      .filter((other) => other.setting !== setting)
      .map((other) => ({
        name: `${other.setting.name}'s in ${setting.name}`,
        value: win.rate - rules.judgeBuild(league, other.entrant, setting, { runs: 2 * runs, seed: rolls.next() }).rate,
      })),
  );
  const target = "Keeping another week's best build costs over 2% of bouts";
  return [
    leads.length > 0
      ? findingOf(target, leads, (lead) => lead > 0.02)
      : { target, measured: "no other week", met: false },
  ];
}

/** An answer is the best build against one rival, and so needs an answer of its own. */
const ANSWERS_IN_A_ROW = 3;

export function answers(population: Population, runs: number): Finding[] {
  const chains = GENERATIONS.map((generation) => {
    const setting = { generation, startedAt: NOW };
    let latest = population.search(setting, runs / 2);
    const best = { name: `generation ${generation}`, value: latest.win.rate };
    const replies = Array.from({ length: ANSWERS_IN_A_ROW }, () => {
      latest = population.search({ ...setting, rivals: [latest.entrant] }, runs / 2);
      return { name: best.name, value: latest.win.rate };
    });
    return { best, replies };
  });
  const finding = findingOf(
    "Every best build has an answer that wins 55% of bouts or more",
    chains.flatMap(({ replies }) => replies),
    (rate) => rate >= 0.55,
  );
  const most = Math.max(...chains.map(({ best }) => best.value));
  return [{ ...finding, measured: `${finding.measured}. Against random bots, the best wins ${percent(most)}` }];
}
