import type { Rolls } from "../../rolls.ts";

/** Gauntlet keeps every fraction in thousandths: an agility of 1.05 is 1050, and a chance of 17% is 170. */
export const THOUSAND = 1000;
export const MIN_AGILITY = 300;
export const DODGE_CHANCE = 350;

/** A uniform real number rounded to a step, so that its two ends come half as often as the values between. */
export function rollReal(rolls: Rolls, name: string, low: number, high: number, step: number): number {
  const steps = Math.round((high - low) / step);
  return steps === 0 ? low : low + step * ((rolls.int(name, 0, 2 * steps - 1) + 1) >> 1);
}

export function comesUp(rolls: Rolls, name: string, chance: number): boolean {
  return rolls.int(name, 0, THOUSAND - 1) < chance;
}

export function escapes(rolls: Rolls, agility: number, enemyAgility: number): boolean {
  return agility * THOUSAND > enemyAgility * rollReal(rolls, "flee", 1100, 1250, 10);
}

export function dodges(rolls: Rolls, agility: number, strikerAgility: number): boolean {
  const reflex = rollReal(rolls, "reflex", MIN_AGILITY, agility, 10);
  return reflex * 1150 > strikerAgility * THOUSAND && comesUp(rolls, "dodge", DODGE_CHANCE);
}

/** In thousandths of a point of health. */
export function rollBrace(rolls: Rolls, defend: number, agility: number): number {
  return defend > 0 ? rolls.int("brace", defend >> 1, defend) * agility : 0;
}

/** How well the armor takes one blow, in percent. */
export function rollArmorFactor(rolls: Rolls): number {
  return rollReal(rolls, "armor", 50, 90, 10);
}

/**
 * What an enemy's ordinary blow does. `force` is its damage roll times the day coefficient and `guard` is defend plus
 * brace, both in thousandths like `armorProtection`; `factor` is in percent.
 */
export function damageThroughArmor(force: number, guard: number, armorProtection: number, factor: number): number {
  const point = THOUSAND * THOUSAND * 100;
  const damage = force * THOUSAND * 100 - guard * armorProtection * factor;
  return damage <= 0 ? 0 : Math.floor((damage + point / 2) / point);
}
