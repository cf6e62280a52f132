import * as rules from "#rules";
import { markdownList, markdownPage, markdownTable } from "./markdown.ts";
import type { GeneratedFile } from "./solidity.ts";

const GENERATIONS = [...rules.POWER_BY_GENERATION.keys()];

function names(modules: readonly rules.Module[]): string {
  return modules.map(({ name }) => name).join(", ");
}

function commons(): string {
  const lines = rules.SLOTS.map(
    (slotName, slot) => `${slotName}: ${names(rules.MODULES.filter((it) => it.slot === slot && !it.unique))}`,
  );
  return markdownList(lines);
}

function uniques(): string {
  const rows = rules.UNIQUE_MODULES.map(({ name, slot, antagonists }) => [
    name,
    rules.lookup(rules.SLOTS, slot, "slot"),
    names(antagonists.map(rules.moduleOf)),
  ]);
  return markdownTable(["module", "slot", "counters"], rows);
}

function reward(): string {
  const steps = rules.GENERATION_SHIFTS.join(", ").replaceAll("-", "−");
  const rows = rules.POWER_BY_GENERATION.map((power) => {
    const odds = rules.rewardGenerationOdds(power, 1);
    return [power, ...odds.map((chance) => (chance === 0 ? "" : (100 * chance).toFixed(1)))];
  });
  const table = markdownTable(["P", "generation 0", ...GENERATIONS.slice(1).map(String)], rows);
  return `The step is one of ${steps}. In percent, that gives:\n\n${table}`;
}

function duration(minutes: number): string {
  if (minutes < 60) return `${minutes} min`;
  return minutes < 24 * 60 ? `${minutes / 60} h` : `${minutes / (24 * 60)} d`;
}

/** The page of the rules that all leagues share. */
export function rulePages(): GeneratedFile[] {
  const heats = [...rules.LADDER_MINUTES.keys()];
  return [
    markdownPage("docs/rules/README.md", {
      power: markdownTable(["generation", ...GENERATIONS.map(String)], [["Power", ...rules.POWER_BY_GENERATION]]),
      commons: commons(),
      uniques: uniques(),
      reward: reward(),
      cooldowns: markdownTable(["heat", ...heats.map(String)], [["rest", ...rules.LADDER_MINUTES.map(duration)]]),
    }),
  ];
}
