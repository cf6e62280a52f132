import * as rules from "#rules";
import { markdownList, markdownPage, markdownTable, moduleList } from "./markdown.ts";
import type { GeneratedFile } from "./solidity.ts";

function names(modules: readonly rules.Module[]): string {
  return modules.map(({ name }) => name).join(", ");
}

function commons(): string {
  const lines = rules.SLOTS.map((slotName, slot) => `${slotName}: ${names(rules.commonModulesOf(slot))}`);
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
  const odds = rules.rewardGenerationOdds(rules.powerOf(rules.STARTER_GENERATION), 1);
  const possible = [...odds.entries()].filter(([, chance]) => chance > 0);
  const table = markdownTable(
    ["generation", ...possible.map(([generation]) => String(generation))],
    [["chance", ...possible.map(([, chance]) => `${(100 * chance).toFixed(1)}%`)]],
  );
  return `The step is one of ${steps}. So a battle of starters gives these rewards:\n\n${table}`;
}

function duration(minutes: number): string {
  if (minutes < 60) return `${minutes} min`;
  return minutes < 24 * 60 ? `${minutes / 60} h` : `${minutes / (24 * 60)} d`;
}

/** The page of the rules that all leagues share. */
export function rulePages(): GeneratedFile {
  const heats = [...rules.LADDER_MINUTES.keys()];
  return markdownPage("docs/rules/README.md", {
    power: markdownTable(["generation", ...rules.GENERATIONS.map(String)], [["Power", ...rules.POWER_BY_GENERATION]]),
    commons: commons(),
    uniques: uniques(),
    reward: reward(),
    cooldowns: markdownTable(["heat", ...heats.map(String)], [["rest", ...rules.LADDER_MINUTES.map(duration)]]),
  });
}

const { warPercent, WAR_ONE } = rules;

function signed(value: number): string {
  return `${value < 0 ? "−" : "+"}${Math.abs(value)}`;
}

const WAR = rules.war2;
const WAR_TABLES = rules.warTablesOf(WAR);

function changes({ attack, defence }: rules.Scale): string {
  const change = (factor: number, stats: string): string[] =>
    factor === WAR_ONE ? [] : [`${signed((100 * (factor - WAR_ONE)) / WAR_ONE)}% ${stats}`];
  if (attack === defence) return change(attack, "attack and defence")[0] ?? "no change";
  return [...change(attack, "attack"), ...change(defence, "defence")].join(", ");
}

function traitsOf({ slot, variant }: rules.Module): string[] {
  if (slot === rules.KIND_SLOT) return [rules.lookup(rules.KIND_BY_DRIVE, variant, "variant")];
  if (slot === rules.ABILITY_SLOT) return [rules.lookup(WAR_TABLES.abilityByBack, variant, "variant").name];
  const command = slot === rules.COMMAND_SLOT ? rules.lookup(WAR_TABLES.commandByHead, variant, "variant") : 0;
  return command === 0 ? [] : [`+${warPercent(command)} command`];
}

function modules(): string {
  const base = rules.UNIT_STATS.map(
    (stat) => `${rules.statAmount(stat, WAR_TABLES.base[stat])} ${rules.statName(stat)}`,
  );
  const list = moduleList((module) => [...rules.describeWarBonus(WAR, module.id), ...traitsOf(module)]);
  return `Start from ${base.join(", ")}, and add the modules. The Drive also gives the bot's kind, and unique modules are in bold.\n\n${list}`;
}

function generations(): string {
  return markdownTable(
    ["generation", ...rules.GENERATIONS.map(String)],
    [["factor", ...rules.POWER_BY_GENERATION.map((power) => (rules.pointValueAt(power) / WAR_ONE).toFixed(3))]],
  );
}

function modifiers(): string {
  const { grounds, weathers, river, encirclement } = rules.LEAGUE_THEATRE;
  const oneOf = (choices: readonly rules.NamedScale[]): string =>
    `with equal odds: ${choices.map((choice) => `${choice.name} (${changes(choice)})`).join(", ")}`;
  const supply = rules.supplyOf(1);
  return markdownList([
    `**Ground** scales the defender, ${oneOf(grounds)}.`,
    `A **river**, in ${warPercent(river.chance)} of bouts, gives the attacker ${changes(river)}.`,
    `**Weather** scales both sides, ${oneOf(weathers)}.`,
    `**Supply** is ${changes({ attack: supply, defence: supply })} for each point of the squad's summed heat at entry.`,
    "**Command**, from the center's Head, raises the squad's attack and defence.",
    `**Encirclement** is ${changes(encirclement)} while outnumbered two to one or worse in unbroken bots.`,
  ]);
}

function events(): string {
  const { surprise, breakthrough } = rules.LEAGUE_THEATRE;
  return markdownList([
    `**Surprise**, in ${warPercent(surprise.chance)} of bouts, gives the defender ${changes(surprise)} in round 1.`,
    `**Breakthrough**, in ${warPercent(breakthrough.chance)} of rounds, gives the attacker ${changes(breakthrough)} for that round.`,
  ]);
}

function abilities(): string {
  const items = WAR_TABLES.abilityByBack.map((ability) => {
    const effect = `${rules.describeEffect(ability)}${ability.kinOnly ? "'s bots of its own kind" : ""}`;
    return `**${ability.name}:** ${effect}; usage ${warPercent(ability.usage)}.`;
  });
  return markdownList(items);
}

function combos(): string {
  const items = WAR_TABLES.combos.map(
    (combo) =>
      `**${combo.name}** (${combo.modules.map((id) => rules.moduleOf(id).name).join(", ")}): ${rules.describeEffect(combo)}; usage ${warPercent(combo.usage)}.`,
  );
  return markdownList(items);
}

function ratings(): string {
  const { bwa, stat, adjusted } = rules.warRatingsOf(WAR).rateBot(rules.starterTraits(1));
  const whole = (figure: number): string => Math.round(figure).toLocaleString("en");
  return `An effect on defence counts ${100 * rules.DEFENCE_WORTH}% as much as one on attack.
Starter #1 has a BWA of ${whole(bwa)}, an S of ${whole(stat)}, and an adjusted stat of ${whole(adjusted)}.`;
}

export function warPage(): GeneratedFile {
  return markdownPage("docs/rules/war.md", {
    modules: modules(),
    generations: generations(),
    modifiers: modifiers(),
    events: events(),
    abilities: abilities(),
    combos: combos(),
    ratings: ratings(),
  });
}
