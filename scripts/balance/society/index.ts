import * as rules from "#rules";
import { markdownList, markdownTable } from "../../generate/markdown.ts";
import { type Finding, markOf, mean, percent } from "../finding.ts";
import { TERMS } from "./arena.ts";
import { chartOf } from "./chart.ts";
import { harvestOf, PLANS } from "./farming.ts";
import { laddersOf } from "./ladders.ts";
import { KINDS } from "./players.ts";
import { type Setting, simulate, type Studies } from "./simulate.ts";
import {
  farmingFinding,
  harvestsIn,
  ladderFindings,
  type Outcome,
  outcomesOf,
  resultOf,
  titleFindings,
  titlesOf,
} from "./targets.ts";

export interface SocietyReport {
  readonly findings: readonly Finding[];
  /** The findings and the waits, in Markdown. */
  readonly summary: string;
  /** Titles by kind of player and the supply by generation, in Markdown and as an SVG picture. */
  readonly tables: string;
  readonly chart: string;
}

const SKILL_RUNS = 200;
/** One society's newcomers fight too few battles to tell their odds from their luck. */
const SEEDS = 5;

function waitsOf(outcomes: readonly Outcome[]): string {
  const inMode = (mode: string): Outcome[] => outcomes.filter(({ ticket }) => ticket.entry.mode === mode);
  const waits = inMode("live")
    .filter(({ ticket }) => ticket.person.kind.mode !== "live")
    .map(({ waited }) => waited / 60)
    .sort((a, b) => a - b);
  const within = (share: number): number => waits[Math.floor(share * waits.length)] ?? NaN;
  const metPeople = mean(inMode("patient").map(({ live }) => Number(live)));
  return (
    `Half of live tickets start within ${within(0.5)} minutes, and 95% within ${within(0.95)}. ` +
    `With patience, ${percent(metPeople)} meet people, and the rest fight echoes after ${TERMS.patience / 60} minutes.`
  );
}

/**
 * Plays five societies, from this seed on, and the lone farmers. Titles and farmers are judged over all five, and the
 * ladders, the waits and the supply in the first. By default: the newest leagues, at the default prices.
 */
export function measureSociety(seed: number, changes: Partial<Setting> = {}, seeds = SEEDS): SocietyReport {
  const setting: Setting = { leagues: rules.NEWEST_LEAGUES, prices: TERMS, days: 90, scale: 1, seed, ...changes };
  const { leagues, prices, scale } = setting;
  const studies: Studies = new Map();
  const society = simulate(setting, studies);
  const outcomes = outcomesOf(society);
  let [results, battles] = [outcomes.map(resultOf), society.arena.battles.length];
  const harvests = harvestsIn(society, outcomes);
  for (let later = 1; later < seeds; later++) {
    const another = simulate({ ...setting, seed: (seed + later) % 2 ** 32 }, studies);
    const itsOutcomes = outcomesOf(another);
    results = results.concat(itsOutcomes.map(resultOf));
    harvests.push(...harvestsIn(another, itsOutcomes));
    battles += another.arena.battles.length;
  }
  const loneFarms = PLANS.flatMap((plan) => leagues.map((league) => harvestOf(league, plan, setting)));
  const findings = [
    ...titleFindings(results, leagues),
    farmingFinding([...harvests, ...loneFarms], prices.starterPrice),
    ...ladderFindings(laddersOf(society.arena, Math.ceil(SKILL_RUNS * scale))),
  ];

  const lines = findings.map((finding) => `${finding.target}: ${finding.measured}${markOf(finding)}`);
  const sample = `The ${seeds} societies, from seed ${seed} on, fought ${battles.toLocaleString("en")} battles.`;
  const titles = Object.values(KINDS).map((kind) => ({ kind: kind.name, figures: titlesOf(results, kind, leagues) }));
  const tables = [
    markdownTable(
      ["titles", ...leagues.map(({ name }) => name)],
      titles.map(({ kind, figures }) => [kind, ...figures.map(({ value }) => percent(value))]),
    ),
    markdownTable(
      ["bots by generation", ...rules.GENERATIONS.map(String)],
      society.supply.flatMap((counts, day) => ((day + 1) % 30 === 0 ? [[`day ${day + 1}`, ...counts]] : [])),
    ),
  ];
  return {
    findings,
    summary: `${sample} ${waitsOf(outcomes)}\n\n${markdownList(lines)}`,
    tables: tables.join("\n\n"),
    chart: chartOf(titles, society.supply),
  };
}
