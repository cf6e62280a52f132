import * as rules from "#rules";
import { markdownList, markdownPage, markdownTable } from "./markdown.ts";
import type { GeneratedFile } from "./solidity.ts";

const GENERATIONS = [...rules.POWER_BY_GENERATION.keys()];

function names(modules: readonly rules.Module[]): string {
  return modules.map(({ name }) => name).join(", ");
}

function modules(): string {
  const commons = rules.SLOTS.map(
    (slotName, slot) => `${slotName}: ${names(rules.MODULES.filter((it) => it.slot === slot && !it.unique))}.`,
  );
  const uniques = rules.UNIQUE_MODULES.map(
    ({ name, slot, antagonists }) =>
      `**${name}** (${rules.lookup(rules.SLOTS, slot, "slot")}) counters ${names(antagonists.map(rules.moduleOf))}.`,
  );
  return markdownList([...commons, ...uniques]);
}

function reward(): string {
  const steps = rules.GENERATION_SHIFTS.join(", ").replaceAll("-", "−");
  const odds = rules
    .rewardGenerationOdds(rules.powerOf(rules.STARTER_GENERATION), 1)
    .filter((chance) => chance > 0)
    .map((chance) => `${(100 * chance).toFixed(1)}%`);
  return `The step is one of ${steps}.\nAmong starters, the odds from generation 0 on are ${odds.join(", ")}.`;
}

function duration(minutes: number): string {
  if (minutes < 60) return `${minutes} min`;
  return minutes < 24 * 60 ? `${minutes / 60} h` : `${minutes / (24 * 60)} d`;
}

/** The page of the rules that all leagues share. */
export function rulePages(): GeneratedFile[] {
  const rests = rules.LADDER_MINUTES.map(duration);
  return [
    markdownPage("docs/rules/README.md", {
      power: markdownTable(["generation", ...GENERATIONS.map(String)], [["Power", ...rules.POWER_BY_GENERATION]]),
      modules: modules(),
      reward: reward(),
      cooldowns: `From heat 0 to ${rests.length - 1}, it rests ${rests.join(", ")}.`,
    }),
  ];
}
