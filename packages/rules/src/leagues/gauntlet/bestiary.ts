import type { BattleInputs } from "../../league.ts";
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

const DAY_SECONDS = 86_400;

/** From this many days on, enemies' ordinary blows are scaled by this coefficient, in thousandths. */
export const DAY_BANDS: readonly { readonly from: number; readonly coefficient: number }[] = [
  { from: 0, coefficient: 600 },
  { from: 5, coefficient: 700 },
  { from: 10, coefficient: 950 },
  { from: 15, coefficient: 1000 },
  { from: 25, coefficient: 1200 },
  { from: 45, coefficient: 1300 },
  { from: 50, coefficient: 1400 },
  { from: 80, coefficient: 1525 },
  { from: 100, coefficient: 1775 },
  { from: 130, coefficient: 1975 },
  { from: 150, coefficient: 1990 },
  { from: 180, coefficient: 2000 },
  { from: 220, coefficient: 2225 },
];

export function dayCoefficient(days: number): number {
  const band = DAY_BANDS.findLast(({ from }) => from <= days);
  if (!band) throw new RangeError(`An age of ${days} days has no coefficient: expected 0 or more.`);
  return band.coefficient;
}

/** The average age of the four bots at the start, rounded down to whole days. */
export function battleDays({ startedAt, entrants }: BattleInputs): number {
  const seconds = entrants.reduce((sum, { squad }) => sum + Math.max(0, startedAt - squad[0].bornAt), 0);
  return Math.floor(seconds / (entrants.length * DAY_SECONDS));
}
