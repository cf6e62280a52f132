import * as rules from "#rules";
import { armorChart } from "./armor-chart.ts";
import { markdownPage, markdownTable, moduleList } from "./markdown.ts";
import type { GeneratedFile } from "./solidity.ts";

function nameOf(stat: keyof rules.GauntletStats): string {
  return stat.replace(/[A-Z]/, (capital) => ` ${capital.toLowerCase()}`);
}

function shown(stat: keyof rules.GauntletStats, value: number): string {
  if (stat === "criticalChance") return `${value / 10}%`;
  return stat === "agility" || stat === "armorProtection" ? (value / rules.THOUSAND).toFixed(2) : String(value);
}

function dayTable(): string {
  const rows = rules.DAY_BANDS.map(({ from, coefficient }) => [from, coefficient / rules.THOUSAND]);
  return markdownTable(["from day", "coefficient"], rows);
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

/** A stat that every generation shares is given once. */
function generations(): string {
  const bases = rules.POWER_BY_GENERATION.map((_, generation) => rules.gauntletBaseOf(generation));
  const first = rules.gauntletBaseOf(0);
  const varying = rules.GAUNTLET_STATS.filter((stat) => bases.some((base) => base[stat] !== first[stat]));
  const shared = rules.GAUNTLET_STATS.filter((stat) => !varying.includes(stat));
  const table = markdownTable(
    ["generation", ...[...bases.keys()].map(String)],
    varying.map((stat) => [nameOf(stat), ...bases.map((base) => shown(stat, base[stat]))]),
  );
  const stats = shared.map((stat) => `${nameOf(stat)} ${shown(stat, first[stat])}`);
  return `Every bot starts with ${stats.join(", ")}, and these:\n\n${table}`;
}

function bonusesOf({ id }: rules.Module): string[] {
  return rules.GAUNTLET_STATS.flatMap((stat) => {
    const bonus = rules.gauntletBonusOf(id)[stat];
    return bonus === undefined ? [] : `${bonus < 0 ? "−" : "+"}${shown(stat, Math.abs(bonus))} ${nameOf(stat)}`;
  });
}

export function gauntletPage(): GeneratedFile[] {
  const { fleeBelow, defendBelow } = rules.DEFAULT_GAUNTLET_TACTICS;
  return [
    markdownPage("docs/rules/gauntlet.md", {
      "default-tactics": `If in doubt, flee below ${fleeBelow}% and defend below ${defendBelow}%.`,
      days: dayTable(),
      bestiary: bestiaryTable(),
      generations: generations(),
      modules: moduleList(bonusesOf),
    }),
    { path: "docs/rules/gauntlet-armor.svg", text: armorChart() },
  ];
}
