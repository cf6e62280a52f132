// Whether a cup of open design rewards study, and has no one answer. Each figure is from whole cups, as `playCup` plays them.
import * as rules from "#rules";
import { weeksOf } from "./builds.ts";
import { type Finding, findingOf, percent, shareOf } from "./finding.ts";
import { NOW, type Population } from "./population.ts";

const PLACES = 16;
/** A cup of 16 has five battles, and each needs real hashes. */
const RUNS_A_CUP = 10;
const GENERATION = rules.STARTER_GENERATION;

function lineupOf({ squad, tactics }: rules.Entrant): rules.CupLineup {
  return { squad: squad.map(({ generation, modules }) => ({ generation, modules })), tactics };
}

/** The Lab's advice for a cup that closes at this time, against casual players or against one known rival. */
function study(population: Population, runs: number, closesAt: number, rival?: rules.Entrant): rules.Entrant {
  const setting = { generation: GENERATION, startedAt: closesAt, days: rules.CUP_AGE_DAYS, rivals: rival && [rival] };
  return population.search(setting, runs / 2).entrant;
}

/** The share of cups that a build wins against these rivals. */
function titlesOf(
  { league, rolls }: Population,
  runs: number,
  closesAt: number,
  build: rules.Entrant,
  rivals: () => rules.Entrant[],
): number {
  return shareOf(runs / RUNS_A_CUP, () => {
    const lineups = [build, ...rivals()].map(lineupOf);
    return rules.playCup(league, { closesAt, lineups }, rules.hashWords(rolls.next())).champion === 0;
  });
}

function casualField(population: Population): rules.Entrant[] {
  const breed = { generation: GENERATION, tactics: rules.defaultTactics(population.league) };
  return Array.from({ length: PLACES - 1 }, () => population.entrant(breed));
}

/** Where builds meet, the studied one has a counter. */
function countered(population: Population, runs: number, studied: rules.Entrant): Finding {
  const answer = study(population, runs, NOW, studied);
  const challenges = titlesOf(population, runs, NOW, answer, () => [studied]);
  const titles = titlesOf(population, runs, NOW, answer, () => casualField(population));
  return {
    target: "A build made against the studied one wins 55% of challenges with it, or more",
    measured: `${percent(challenges)}. Against the casual field it wins ${percent(titles)} of cups`,
    met: challenges >= 0.55,
  };
}

/** In Gauntlet rivals run the same line and never meet, so it is the calendar that dates a build. */
function outdated(population: Population, runs: number): Finding {
  const weeks = weeksOf(population.league).map((week) => ({ ...week, build: study(population, runs, week.startedAt) }));
  const figures = weeks.map(({ name, startedAt, build }, week) => {
    const before = rules.lookup(weeks, (week + weeks.length - 1) % weeks.length, "week");
    return { name, value: titlesOf(population, runs, startedAt, build, () => [before.build]) };
  });
  return findingOf(
    "A week's studied build wins over half of challenges with last week's",
    figures,
    (rate) => rate > 0.5,
  );
}

export function cupSkill(population: Population, runs: number): Finding[] {
  const studied = study(population, runs, NOW);
  const titles = titlesOf(population, runs, NOW, studied, () => casualField(population));
  const rewarded = {
    target: "In a sealed cup of 16 casual builds, a studied one wins at least twice its share, and under half",
    measured: `${percent(titles)} of cups, where a share is ${percent(1 / PLACES)}`,
    met: titles >= 2 / PLACES && titles < 0.5,
  };
  return [
    rewarded,
    rules.isGauntlet(population.league) ? outdated(population, runs) : countered(population, runs, studied),
  ];
}
