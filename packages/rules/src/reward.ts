import { generationAtMost, GENERATIONS, LAST_GENERATION, takeCommonModules, totalPowerOf, type Traits } from "./bot.ts";
import { Digits, type DigitSource, hashWords, type Hex } from "./hash.ts";
import { lookup } from "./lookup.ts";
import { type ModuleId, UNIQUE_MODULES } from "./modules.ts";

export const CHANCE_SCALE = 1_000_000_000;
/** One reward in this many draws a second unique module, which may be the same one again. */
export const SECOND_UNIQUE_ODDS = 8;
/** Sixteen equally likely steps away from the generation that matches the battle's average Power. */
export const GENERATION_SHIFTS: readonly number[] = [-2, -2, -1, -1, -1, -1, -1, 0, 0, 0, 0, 0, 1, 1, 1, 2];

/** P³ × (P + 46) for a Power P in hundredths: the curve through 2% at Power 81 and 25% at 160. */
function curve(hundredths: bigint): bigint {
  return hundredths ** 3n * (hundredths + 4600n);
}

/** The chance of a generation 0 reward, out of `CHANCE_SCALE`. */
export function generationZeroChance(totalPower: number, botCount: number): number {
  const average = (BigInt(totalPower) * 100n) / BigInt(botCount);
  return Number((curve(average) * BigInt(CHANCE_SCALE)) / (4n * curve(16_000n)));
}

function shiftedGeneration(totalPower: number, botCount: number, shift: number): number {
  return Math.min(Math.max(generationAtMost(totalPower, botCount) + shift, 1), LAST_GENERATION);
}

/** The chance of each generation, from 0 to 1. */
export function rewardGenerationOdds(totalPower: number, botCount: number): number[] {
  const zero = generationZeroChance(totalPower, botCount) / CHANCE_SCALE;
  const outcomes = GENERATION_SHIFTS.map((shift) => shiftedGeneration(totalPower, botCount, shift));
  const shareOf = (generation: number): number => outcomes.filter((it) => it === generation).length / outcomes.length;
  return GENERATIONS.map((generation) => (generation === 0 ? zero : (1 - zero) * shareOf(generation)));
}

/** The chance of each generation for the reward that `rollReward` would give these bots. */
export function rewardOdds(fighters: readonly Traits[]): number[] {
  return rewardGenerationOdds(totalPowerOf(fighters), fighters.length);
}

function takeGeneration(digits: Digits, fighters: readonly Traits[]): number {
  const totalPower = totalPowerOf(fighters);
  if (digits.take(CHANCE_SCALE) < generationZeroChance(totalPower, fighters.length)) return 0;
  const shift = lookup(GENERATION_SHIFTS, digits.take(GENERATION_SHIFTS.length), "shift");
  return shiftedGeneration(totalPower, fighters.length, shift);
}

export function takeRewardModules(digits: DigitSource): ModuleId[] {
  const modules = takeCommonModules(digits);
  const uniqueDraws = digits.take(SECOND_UNIQUE_ODDS) === 0 ? 2 : 1;
  for (let draw = 0; draw < uniqueDraws; draw++) {
    const unique = lookup(UNIQUE_MODULES, digits.take(UNIQUE_MODULES.length), "unique module");
    modules[unique.slot] = unique.id;
  }
  return modules;
}

/** The reward of a battle. It depends on the seed and on the bots of the tickets that paid, and never on who won. */
export function rollReward(seed: Hex, fighters: readonly Traits[]): Traits {
  const digits = new Digits(hashWords(seed));
  const modules = takeRewardModules(digits);
  return { generation: takeGeneration(digits, fighters), modules };
}
