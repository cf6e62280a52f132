import type { LeagueVersion } from "../../league.ts";
import { lookup } from "../../lookup.ts";
import { type ModuleId, MODULES } from "../../modules.ts";
import type { Ability, UnitStats } from "./army.ts";
import type { ComboRecipe, WarTables } from "./tables.ts";
import { VERSION_1 } from "./version-1.ts";
import { VERSION_2 } from "./version-2.ts";

export interface Combo extends Ability {
  readonly slot: number;
  readonly modules: readonly ModuleId[];
}

/** A version's tables, with module ids in place of names. */
export interface IndexedWarTables extends Omit<WarTables, "bonuses" | "combos"> {
  /** By module id, with every stat present. */
  readonly bonuses: readonly UnitStats[];
  readonly combos: readonly Combo[];
}

const NO_BONUS: UnitStats = { softAttack: 0, hardAttack: 0, softness: 0, defence: 0, organisation: 0 };

function comboOf({ needs, ...ability }: ComboRecipe): Combo {
  const modules = MODULES.filter(({ name }) => needs.includes(name));
  return { ...ability, slot: lookup(modules, 0, "module").slot, modules: modules.map(({ id }) => id) };
}

function indexed(tables: WarTables): IndexedWarTables {
  const bonuses = MODULES.map(({ name }) => ({ ...NO_BONUS, ...tables.bonuses[name] }));
  return { ...tables, bonuses, combos: tables.combos.map(comboOf) };
}

const TABLES = new Map([
  ["war/1", indexed(VERSION_1)],
  ["war/2", indexed(VERSION_2)],
]);

export function isWar({ rules }: LeagueVersion): boolean {
  return TABLES.has(rules);
}

export function warTablesOf({ rules }: LeagueVersion): IndexedWarTables {
  const tables = TABLES.get(rules);
  if (!tables) throw new RangeError(`league must be a version of War, not ${rules}.`);
  return tables;
}
