import * as rules from "#rules";
import { markdownPage, markdownTable } from "./markdown.ts";
import type { GeneratedFile } from "./solidity.ts";

const { warPercent, WAR_ONE } = rules;
const STATS = ["softAttack", "hardAttack", "softness", "defence", "organisation"] as const;
const STAT_NAMES = ["soft attack", "hard attack", "softness (%)", "defence", "organisation"];

function signed(value: number, unit = ""): string {
  return value === 0 ? "" : `${value < 0 ? "−" : "+"}${Math.abs(value)}${unit}`;
}

function changes({ attack, defence }: rules.Scale): string[] {
  return [attack, defence].map((factor) => signed((100 * (factor - WAR_ONE)) / WAR_ONE, "%"));
}

function traitOf({ slot, variant }: rules.Module): string {
  if (slot === rules.KIND_SLOT) return rules.lookup(rules.KIND_BY_DRIVE, variant, "variant");
  if (slot === rules.ABILITY_SLOT) return rules.lookup(rules.ABILITY_BY_BACK, variant, "variant").name;
  const command = slot === rules.COMMAND_SLOT ? rules.lookup(rules.COMMAND_BY_HEAD, variant, "variant") : 0;
  return command === 0 ? "" : `command +${warPercent(command)}`;
}

function modules(): string {
  const rows = rules.MODULES.map((module) => [
    rules.lookup(rules.SLOTS, module.slot, "slot"),
    module.unique ? `**${module.name}**` : module.name,
    ...STATS.map((stat) => signed(rules.lookup(rules.BONUS_BY_MODULE, module.id, "module")[stat])),
    traitOf(module),
  ]);
  const base = ["", "_base_", ...STATS.map((stat) => rules.BASE_UNIT[stat]), ""];
  return markdownTable(["slot", "module", ...STAT_NAMES, "also gives"], [base, ...rows]);
}

function generations(): string {
  const powers = rules.POWER_BY_GENERATION;
  return markdownTable(
    ["generation", ...powers.map((_, generation) => String(generation))],
    [
      ["Power", ...powers],
      ["factor", ...powers.map((power) => (rules.pointValueAt(power) / WAR_ONE).toFixed(3))],
    ],
  );
}

function modifiers(): string {
  const { grounds, weathers, river, encirclement } = rules.LEAGUE_THEATRE;
  const drawn = (what: string, whom: string, choices: readonly rules.NamedScale[]): string[][] =>
    choices.map((choice) => [`${what}: ${choice.name}`, whom, `1 bout in ${choices.length}`, ...changes(choice)]);
  const onBoth = (factor: number): string[] => changes({ attack: factor, defence: factor });
  const bestCommand = WAR_ONE + Math.max(...rules.COMMAND_BY_HEAD);
  return markdownTable(
    ["modifier", "scales", "when", "attack", "defence"],
    [
      ...drawn("ground", "the defender", grounds),
      ["river crossing", "the attacker", `${warPercent(river.chance)} of bouts`, ...changes(river)],
      ...drawn("weather", "both sides", weathers),
      ["supply", "the squad", "for each point of its summed heat at entry", ...onBoth(rules.supplyOf(1))],
      ["command", "the squad", "by its center's Head", ...onBoth(bestCommand).map((change) => `up to ${change}`)],
      ["encirclement", "the squad", "while outnumbered two to one or worse", ...changes(encirclement)],
    ],
  );
}

function events(): string {
  const { surprise, breakthrough } = rules.LEAGUE_THEATRE;
  return markdownTable(
    ["event", "chance", "scales", "attack", "defence"],
    [
      ["surprise", `${warPercent(surprise.chance)} a bout`, "the defender, in round 1", ...changes(surprise)],
      [
        "breakthrough",
        `${warPercent(breakthrough.chance)} a round`,
        "the attacker, in that round",
        ...changes(breakthrough),
      ],
    ],
  );
}

function abilities(): string {
  const rows = rules.ABILITY_BY_BACK.map((ability, variant) => [
    rules.moduleOf(rules.moduleId(rules.ABILITY_SLOT, variant)).name,
    ability.name,
    `${rules.describeEffect(ability)}${ability.kinOnly ? "'s bots of its own kind" : ""}`,
    warPercent(ability.usage),
  ]);
  return markdownTable(["Back", "ability", "effect", "usage"], rows);
}

function combos(): string {
  const rows = rules.COMBO_RECIPES.map((combo) => [
    combo.name,
    combo.needs.join(", "),
    rules.describeEffect(combo),
    warPercent(combo.usage),
  ]);
  return markdownTable(["combo", "needs", "effect", "usage"], rows);
}

function hitsChart(): string {
  const { defence } = rules.BASE_UNIT;
  const sums = Array.from({ length: 7 }, (_, halves) => (halves * defence) / 2);
  return `\`\`\`mermaid
xychart-beta
  title "Hits on a unit with defence ${defence}"
  x-axis "sum of the attacks on it" [${sums.join(", ")}]
  y-axis "hits"
  line [${sums.map((sum) => rules.hitsOf(sum, defence)).join(", ")}]
\`\`\``;
}

function starterRatings(): string {
  const rows = [1, 2, 3].map((id) => {
    const { bwa, stat, adjusted, standardised } = rules.rateBot(rules.starterTraits(id));
    const squad = [id, ...[1, 2, 3].filter((wing) => wing !== id)].map(rules.starterTraits);
    const figures = [bwa, stat, adjusted, standardised, rules.rateSquad(squad).standardised];
    return [`#${id}`, ...figures.map((figure) => Math.round(figure).toLocaleString("en"))];
  });
  const header = ["starter", "BWA", "stat", "adjusted", "standardised", "the three, with it as center"];
  const note = `An effect on defence counts ${100 * rules.DEFENCE_WORTH}% as much as one on attack.`;
  return `${note} For example:\n\n${markdownTable(header, rows)}`;
}

export function warPage(): GeneratedFile[] {
  return [
    markdownPage("docs/rules/war.md", {
      modules: modules(),
      generations: generations(),
      modifiers: modifiers(),
      events: events(),
      abilities: abilities(),
      combos: combos(),
      hits: hitsChart(),
      ratings: starterRatings(),
    }),
  ];
}
