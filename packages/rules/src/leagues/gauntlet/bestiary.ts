import { lookup } from "../../lookup.ts";

/** `criticalChance` and `agility` are in thousandths. */
export interface Enemy {
  readonly health: number;
  readonly minDamage: number;
  readonly maxDamage: number;
  readonly criticalChance: number;
  readonly agility: number;
}

/** A machine's place in `BESTIARY`. */
export type MachineId = number;

export interface Machine extends Enemy {
  readonly name: string;
}

/** The heavy machines are slow enough to flee from, and the quick ones are frail. */
export const BESTIARY: readonly Machine[] = [
  { name: "Rust Mite", health: 45, minDamage: 6, maxDamage: 14, criticalChance: 100, agility: 950 },
  { name: "Spark Wasp", health: 40, minDamage: 10, maxDamage: 22, criticalChance: 250, agility: 1350 },
  { name: "Scrap Hound", health: 70, minDamage: 12, maxDamage: 24, criticalChance: 150, agility: 1100 },
  { name: "Wire Serpent", health: 80, minDamage: 6, maxDamage: 30, criticalChance: 200, agility: 900 },
  { name: "Sentry", health: 90, minDamage: 16, maxDamage: 20, criticalChance: 50, agility: 600 },
  { name: "Slag Crab", health: 150, minDamage: 8, maxDamage: 16, criticalChance: 80, agility: 700 },
  { name: "Harvester", health: 110, minDamage: 14, maxDamage: 28, criticalChance: 120, agility: 820 },
  { name: "Pile Driver", health: 100, minDamage: 10, maxDamage: 42, criticalChance: 150, agility: 760 },
  { name: "Furnace Bull", health: 125, minDamage: 18, maxDamage: 32, criticalChance: 120, agility: 860 },
  { name: "Colossus", health: 170, minDamage: 20, maxDamage: 36, criticalChance: 100, agility: 500 },
];

export function machineOf(id: MachineId): Machine {
  return lookup(BESTIARY, id, "machine");
}
