import * as rules from "#rules";
import { constant, type GeneratedFile, solidityLibrary, table } from "./solidity.ts";

/** Tables are unsigned, so each bonus is stored with this added. */
const BONUS_OFFSET = 512;
const ENEMY_STATS = ["health", "minDamage", "maxDamage", "criticalChance", "agility"] as const;

function capitalised(name: string): string {
  return name.charAt(0).toUpperCase() + name.slice(1);
}

function statTables(stat: keyof rules.GauntletStats): string[] {
  const bases = rules.POWER_BY_GENERATION.map((_, generation) => rules.gauntletBaseOf(generation)[stat]);
  const bonuses = rules.MODULES.map(({ id }) => (rules.gauntletBonusOf(id)[stat] ?? 0) + BONUS_OFFSET);
  return [table(`${stat}Base`, "generation", bases), table(`${stat}Bonus`, "module", bonuses)];
}

function enemyTable(stat: (typeof ENEMY_STATS)[number]): string {
  const values = rules.BESTIARY.map((machine) => machine[stat]);
  return table(`enemy${capitalised(stat)}`, "machine", values);
}

export function gauntletTables(): GeneratedFile[] {
  const firstDays = rules.DAY_BANDS.map(({ from }) => from);
  const coefficients = rules.DAY_BANDS.map(({ coefficient }) => coefficient);
  return [
    solidityLibrary("GauntletTables", "The tables of the Gauntlet league. Fractions are in thousandths.", [
      constant("THOUSAND", rules.THOUSAND),
      constant("MIN_AGILITY", rules.MIN_AGILITY),
      constant("DODGE_CHANCE", rules.DODGE_CHANCE),
      constant("MAX_TURNS", rules.MAX_TURNS),
      constant("LINE_LENGTH", rules.LINE_LENGTH),
      constant("MACHINES", rules.BESTIARY.length),
      constant("DAY_BANDS", rules.DAY_BANDS.length),
      constant("TACTICS_LINES", rules.TACTICS_LINES),
      constant("SURVIVAL_POINTS", rules.RUN_POINTS.survival),
      constant("DESTROYED_POINTS", rules.RUN_POINTS.destroyed),
      constant("HEALTH_POINTS", rules.RUN_POINTS.health),
      constant("BONUS_OFFSET", BONUS_OFFSET),
      table("firstDay", "band", firstDays),
      table("coefficient", "band", coefficients),
      ...rules.GAUNTLET_STATS.flatMap(statTables),
      ...ENEMY_STATS.map(enemyTable),
    ]),
  ];
}
