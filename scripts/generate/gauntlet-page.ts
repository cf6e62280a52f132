import * as rules from "#rules";
import { armorChart } from "./armor-chart.ts";
import { markdownPage, markdownTable } from "./markdown.ts";
import type { GeneratedFile } from "./solidity.ts";

const STAT_NAMES = rules.GAUNTLET_STATS.map((stat) => stat.replace(/[A-Z]/, (capital) => ` ${capital.toLowerCase()}`));

function shown(stat: keyof rules.GauntletStats, value: number): string {
  if (stat === "criticalChance") return `${value / 10}%`;
  return stat === "agility" || stat === "armorProtection" ? (value / rules.THOUSAND).toFixed(2) : String(value);
}

function dayTable(): string {
  const rows = rules.DAY_BANDS.map(({ from, coefficient }, band) => {
    const next = rules.DAY_BANDS[band + 1];
    return [next ? `${from}–${next.from - 1}` : `${from} and on`, coefficient / rules.THOUSAND];
  });
  return markdownTable(["days", "coefficient"], rows);
}

function bestiaryTable(): string {
  const rows = rules.BESTIARY.map(({ name, health, minDamage, maxDamage, criticalChance, agility }) => [
    name,
    health,
    `${minDamage}–${maxDamage}`,
    shown("criticalChance", criticalChance),
    shown("agility", agility),
  ]);
  return markdownTable(["machine", "health", "damage", "critical chance", "agility"], rows);
}

function generationTable(): string {
  const rows = rules.POWER_BY_GENERATION.map((_, generation) => {
    const base = rules.gauntletBaseOf(generation);
    return [generation, ...rules.GAUNTLET_STATS.map((stat) => shown(stat, base[stat]))];
  });
  return markdownTable(["generation", ...STAT_NAMES], rows);
}

function moduleTable(): string {
  const rows = rules.MODULES.map(({ id, name, slot, unique }) => {
    const bonuses = rules.GAUNTLET_STATS.map((stat) => {
      const bonus = rules.gauntletBonusOf(id)[stat];
      return bonus === undefined ? "" : `${bonus < 0 ? "−" : "+"}${shown(stat, Math.abs(bonus))}`;
    });
    return [rules.lookup(rules.SLOTS, slot, "slot"), unique ? `**${name}**` : name, ...bonuses];
  });
  return markdownTable(["slot", "module", ...STAT_NAMES], rows);
}

export function gauntletPage(): GeneratedFile[] {
  const { fleeBelow, defendBelow } = rules.DEFAULT_GAUNTLET_TACTICS;
  return [
    markdownPage("docs/rules/gauntlet.md", {
      "default-tactics": `If in doubt, flee below ${fleeBelow}% and defend below ${defendBelow}%.`,
      days: dayTable(),
      bestiary: bestiaryTable(),
      generations: generationTable(),
      modules: moduleTable(),
    }),
    { path: "docs/rules/gauntlet-armor.svg", text: armorChart() },
  ];
}
