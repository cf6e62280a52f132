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

/** `criticalChance` and `agility` are in thousandths. */
export interface Enemy {
  readonly health: number;
  readonly minDamage: number;
  readonly maxDamage: number;
  readonly criticalChance: number;
  readonly agility: number;
}

/** `criticalChance`, `agility` and `armorProtection` are in thousandths. */
export interface GauntletStats {
  readonly health: number;
  readonly damage: number;
  readonly criticalChance: number;
  readonly agility: number;
  readonly armorProtection: number;
  readonly defend: number;
}

export const GAUNTLET_STATS = [
  "health",
  "damage",
  "criticalChance",
  "agility",
  "armorProtection",
  "defend",
] as const satisfies readonly (keyof GauntletStats)[];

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
