import * as rules from "#rules";
import { markdownList, markdownTable } from "../../generate/markdown.ts";
import { type Finding, percent, Rate } from "../finding.ts";
import { TERMS } from "./arena.ts";
import { chartOf } from "./chart.ts";
import { harvestOf, PLANS } from "./farming.ts";
import { laddersOf } from "./ladders.ts";
import { KINDS } from "./players.ts";
import { type Setting, simulate } from "./simulate.ts";
import {
  farmingFinding,
  harvestsIn,
  ladderFindings,
  type Outcome,
  outcomesOf,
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

const SKILL_RUNS = 400;

function waitsOf(outcomes: readonly Outcome[]): string {
  const inMode = (mode: string): Outcome[] => outcomes.filter(({ ticket }) => ticket.entry.mode === mode);
  const waits = inMode("live")
    .filter(({ ticket }) => ticket.person.kind !== KINDS.fourWallets)
    .map(({ waited }) => waited / 60)
    .sort((a, b) => a - b);
  const within = (share: number): number => waits[Math.floor(share * waits.length)] ?? NaN;
  const metPeople = new Rate();
  for (const { live } of inMode("patient")) metPeople.add(live);
  return (
    `Half of live tickets start within ${within(0.5)} minutes, and 95% within ${within(0.95)}. ` +
    `With patience, ${percent(metPeople.value)} meet people, and the rest fight echoes after ${TERMS.patience / 60} minutes.`
  );
}

/** Plays the society and the lone farmers, and judges them. By default: the newest leagues, at the default prices. */
export function measureSociety(seed: number, changes: Partial<Setting> = {}): SocietyReport {
  const setting: Setting = { leagues: rules.NEWEST_LEAGUES, prices: TERMS, days: 90, scale: 1, seed, ...changes };
  const { leagues, prices, scale } = setting;
  const society = simulate(setting);
  const outcomes = outcomesOf(society);
  const loneFarms = PLANS.flatMap((plan) => leagues.map((league) => harvestOf(league, plan, setting)));
  const findings = [
    ...titleFindings(outcomes, leagues),
    farmingFinding([...harvestsIn(society, outcomes), ...loneFarms], prices.starterPrice),
    ...ladderFindings(laddersOf(society.arena, Math.ceil(SKILL_RUNS * scale))),
  ];

  const lines = findings.map(({ target, measured, met }) => `${target}: ${measured}${met ? "" : " **MISSED**"}`);
  const battles = society.arena.battles.length.toLocaleString("en");
  const titles = Object.values(KINDS).map((kind) => ({ kind: kind.name, figures: titlesOf(outcomes, kind, leagues) }));
  const tables = [
    markdownTable(
      ["titles", ...leagues.map(({ name }) => name)],
      titles.map(({ kind, figures }) => [kind, ...figures.map(({ value }) => percent(value))]),
    ),
    markdownTable(
      ["bots by generation", ...[...rules.POWER_BY_GENERATION.keys()].map(String)],
      society.supply.flatMap((counts, day) => ((day + 1) % 30 === 0 ? [[`day ${day + 1}`, ...counts]] : [])),
    ),
  ];
  return {
    findings,
    summary: `From ${battles} battles, with seed ${seed}. ${waitsOf(outcomes)}\n\n${markdownList(lines)}`,
    tables: tables.join("\n\n"),
    chart: chartOf(titles, society.supply),
  };
}
