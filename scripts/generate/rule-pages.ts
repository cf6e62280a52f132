import * as rules from "#rules";
import { markdownPage, markdownTable } from "./markdown.ts";
import type { GeneratedFile } from "./solidity.ts";

const GENERATIONS = [...rules.POWER_BY_GENERATION.keys()];
const COUNTERS = [0, 1, 2, 3, 4, 5, 6, 7];

function names(modules: readonly rules.Module[]): string {
  return modules.map(({ name }) => name).join(", ");
}

function counterTable(modules: readonly rules.Module[]): string {
  const rows = modules.map(({ id, name, slot, unique, antagonists }) => [
    rules.lookup(rules.SLOTS, slot, "slot"),
    unique ? `**${name}**` : name,
    names(antagonists.map(rules.moduleOf)),
    names(rules.counteredBy(id)),
  ]);
  return markdownTable(["slot", "module", "counters", "is countered by"], rows);
}

function moduleTable(): string {
  const rows = rules.SLOTS.map((slotName, slot) => {
    const modules = rules.MODULES.filter((module) => module.slot === slot);
    const unique = modules.find((module) => module.unique);
    return [slotName, names(modules.filter((module) => module !== unique)), unique ? `**${unique.name}**` : ""];
  });
  return markdownTable(["slot", "common", "unique"], rows);
}

function rewardTable(): string {
  const rows = rules.POWER_BY_GENERATION.map((power) => {
    const odds = rules.rewardGenerationOdds(power, 1);
    return [power, ...odds.map((chance) => (chance === 0 ? "" : (100 * chance).toFixed(1)))];
  });
  return markdownTable(["average Power", "generation 0", ...GENERATIONS.slice(1).map(String)], rows);
}

function duration(minutes: number): string {
  if (minutes < 60) return `${minutes} min`;
  return minutes < 24 * 60 ? `${minutes / 60} h` : `${minutes / (24 * 60)} d`;
}

function damageTable(): string {
  const rows = rules.POWER_BY_GENERATION.map((power, generation) => {
    const blows = COUNTERS.map((counters) => rules.blowDamage(power, counters));
    return [generation, ...blows.map((damage) => `${damage} (${Math.ceil(rules.ARMOR / damage)})`)];
  });
  return markdownTable(["generation", "0 counters", ...COUNTERS.slice(1).map(String)], rows);
}

/** The page of the shared rules, and Classic's. */
export function rulePages(): GeneratedFile[] {
  const heats = [...rules.LADDER_MINUTES.keys()];
  return [
    markdownPage("docs/rules/README.md", {
      power: markdownTable(["generation", ...GENERATIONS.map(String)], [["Power", ...rules.POWER_BY_GENERATION]]),
      modules: moduleTable(),
      uniques: counterTable(rules.UNIQUE_MODULES),
      reward: rewardTable(),
      cooldowns: markdownTable(["heat", ...heats.map(String)], [["rest", ...rules.LADDER_MINUTES.map(duration)]]),
    }),
    markdownPage("docs/rules/classic.md", { damage: damageTable(), counters: counterTable(rules.MODULES) }),
  ];
}
