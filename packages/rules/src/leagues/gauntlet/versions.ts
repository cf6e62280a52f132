import type { Traits } from "../../bot.ts";
import type { LeagueVersion } from "../../league.ts";
import { lookup } from "../../lookup.ts";
import { type ModuleId, moduleOf } from "../../modules.ts";
import type { Rolls } from "../../rolls.ts";
import { DAY_SECONDS } from "./days.ts";
import {
  type Enemy,
  GAUNTLET_STATS,
  type GauntletStats,
  type GauntletTables,
  type GauntletWeek,
  type MachineId,
  type MachineName,
  MACHINES,
} from "./tables.ts";
import { VERSION_1 } from "./version-1.ts";
import { VERSION_2 } from "./version-2.ts";

const TABLES = new Map([
  ["gauntlet/1", VERSION_1],
  ["gauntlet/2", VERSION_2],
]);

export function isGauntlet({ rules }: LeagueVersion): boolean {
  return TABLES.has(rules);
}

export function gauntletTablesOf({ rules }: LeagueVersion): GauntletTables {
  const tables = TABLES.get(rules);
  if (!tables) throw new RangeError(`league must be a version of Gauntlet, not ${rules}.`);
  return tables;
}

export function gauntletBonusOf(league: LeagueVersion, module: ModuleId): Partial<GauntletStats> {
  return gauntletTablesOf(league).bonuses[moduleOf(module).name];
}

export function gauntletStatsOf(league: LeagueVersion, { generation, modules }: Traits): GauntletStats {
  const stats = { ...gauntletTablesOf(league).baseOf(generation) };
  for (const module of modules) {
    const bonus = gauntletBonusOf(league, module);
    for (const stat of GAUNTLET_STATS) stats[stat] += bonus[stat] ?? 0;
  }
  return stats;
}

export function machineNameOf(id: MachineId): MachineName {
  return lookup(MACHINES, id, "machine");
}

export function machineOf(league: LeagueVersion, id: MachineId): Enemy {
  return gauntletTablesOf(league).bestiary[machineNameOf(id)];
}

export const WEEK_SECONDS = 7 * DAY_SECONDS;
/** A week begins on Monday at 00:00 UTC, and the clock on a Thursday. */
export const WEEK_OFFSET = 3 * DAY_SECONDS;

/** The week of a battle that starts at this time. The next one begins at `endsAt`. */
export function gauntletWeekAt(league: LeagueVersion, time: number): GauntletWeek & { readonly endsAt: number } {
  const { weeks } = gauntletTablesOf(league);
  const count = Math.floor((time + WEEK_OFFSET) / WEEK_SECONDS);
  return { ...lookup(weeks, count % weeks.length, "week"), endsAt: (count + 1) * WEEK_SECONDS - WEEK_OFFSET };
}

export const LINE_LENGTH = 5;

export function rollLine({ machines }: GauntletWeek, rolls: Rolls): MachineId[] {
  const rollMachine = (): MachineName => lookup(machines, rolls.int("enemy", 0, machines.length - 1), "machine");
  return Array.from({ length: LINE_LENGTH }, () => MACHINES.indexOf(rollMachine()));
}
