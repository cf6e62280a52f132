// Stats in words, for the page and for the manual.
import type { League } from "../league.ts";
import { lookup } from "../lookup.ts";
import type { ModuleId } from "../modules.ts";
import { GAUNTLET_STATS, gauntletBonusOf, type GauntletStats, THOUSAND } from "./gauntlet/index.ts";
import { UNIT_STATS, type UnitStats, warTablesOf } from "./war/index.ts";

type Stat = keyof GauntletStats | keyof UnitStats;

export function statName(stat: Stat): string {
  return stat.replace(/[A-Z]/, (capital) => ` ${capital.toLowerCase()}`);
}

/** A value as the tables have it, in the unit that players see. */
export function statAmount(stat: Stat, value: number): string {
  if (stat === "criticalChance") return `${value / 10}%`;
  if (stat === "softness") return `${value}%`;
  return stat === "agility" || stat === "armorProtection" ? (value / THOUSAND).toFixed(2) : String(value);
}

/** Such as "+4 defend". A stat that does not change gives nothing. */
function changeOf(stat: Stat, bonus = 0): string[] {
  return bonus === 0 ? [] : [`${bonus < 0 ? "−" : "+"}${statAmount(stat, Math.abs(bonus))} ${statName(stat)}`];
}

export function describeGauntletBonus(league: League, module: ModuleId): string[] {
  return GAUNTLET_STATS.flatMap((stat) => changeOf(stat, gauntletBonusOf(league, module)[stat]));
}

export function describeWarBonus(league: League, module: ModuleId): string[] {
  return UNIT_STATS.flatMap((stat) => changeOf(stat, lookup(warTablesOf(league).bonuses, module, "module")[stat]));
}
