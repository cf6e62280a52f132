import type { ModuleName } from "../../modules.ts";

/** Every version has the same machines, with stats of its own. */
export const MACHINES = [
  "Rust Mite",
  "Spark Wasp",
  "Scrap Hound",
  "Wire Serpent",
  "Sentry",
  "Slag Crab",
  "Harvester",
  "Pile Driver",
  "Furnace Bull",
  "Colossus",
] as const;

export type MachineName = (typeof MACHINES)[number];
/** A machine's place in `MACHINES`. */
export type MachineId = number;

export const ENEMY_STATS = ["health", "minDamage", "maxDamage", "criticalChance", "agility"] as const;
/** `criticalChance` and `agility` are in thousandths. */
export type Enemy = Readonly<Record<(typeof ENEMY_STATS)[number], number>>;

export const GAUNTLET_STATS = ["health", "damage", "criticalChance", "agility", "armorProtection", "defend"] as const;
/** `criticalChance`, `agility` and `armorProtection` are in thousandths. */
export type GauntletStats = Readonly<Record<(typeof GAUNTLET_STATS)[number], number>>;

/** The make-up of the line in one week. */
export interface GauntletWeek {
  readonly name: string;
  /** Each enemy of a line is drawn evenly from this list, which may name a machine more than once. */
  readonly machines: readonly MachineName[];
}

/** All that differs between the versions of Gauntlet. */
export interface GauntletTables {
  readonly bestiary: Readonly<Record<MachineName, Enemy>>;
  /** They take turns, for ever. */
  readonly weeks: readonly GauntletWeek[];
  readonly bonuses: Readonly<Record<ModuleName, Partial<GauntletStats>>>;
  /** A bot's stats before its modules. */
  readonly baseOf: (generation: number) => GauntletStats;
}
