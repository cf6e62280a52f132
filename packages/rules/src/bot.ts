import { Digits, type DigitSource, hashWords } from "./hash.ts";
import { lookup } from "./lookup.ts";
import { COMMON_VARIANTS, type ModuleId, moduleId, moduleOf, SLOTS } from "./modules.ts";

export const POWER_BY_GENERATION: readonly number[] = [160, 109, 94, 81, 70, 61, 53, 47, 41, 36];
export const GENERATIONS: readonly number[] = [...POWER_BY_GENERATION.keys()];
export const LAST_GENERATION = POWER_BY_GENERATION.length - 1;
export const ARMOR = 1500;
export const STARTER_GENERATION = 3;
/** The id that a Referee is handed is a bot's number, plus this many times a lot of 0 to 3 that decides level bouts. */
export const LOT_UNIT = 2 ** 30;
/** No bot has a higher number. */
export const LAST_BOT_ID = LOT_UNIT - 2;
/** A wild bot is no token, and has the number 0. Version 2 gives half of them the highest id instead. */
export const WILD_IDS = { lowest: 0, highest: 2 ** 32 - 1 } as const;

/** What a bot is born with and keeps for life. */
export interface Traits {
  readonly generation: number;
  /** One module for each of `SLOTS`, in that order. */
  readonly modules: readonly ModuleId[];
}

/** A bot as a battle sees it. */
export interface Fighter extends Traits {
  readonly id: number;
  readonly bornAt: number;
  /** Its heat when it entered. */
  readonly heat: number;
}

export interface BotRecord {
  readonly wins: number;
  readonly losses: number;
}

export function powerOf(generation: number): number {
  return lookup(POWER_BY_GENERATION, generation, "generation");
}

export function totalPowerOf(bots: readonly Traits[]): number {
  return bots.reduce((sum, { generation }) => sum + powerOf(generation), 0);
}

/** The best generation whose Power is at most the average. */
export function generationAtMost(totalPower: number, botCount: number): number {
  return POWER_BY_GENERATION.findIndex((power) => power * botCount <= totalPower);
}

export function isWild({ id }: Pick<Fighter, "id">): boolean {
  return botIdOf({ id }) === 0;
}

/** The number of the bot behind a fighter, whose `id` may carry a lot for the Referee. A wild bot has none, and gives 0. */
export function botIdOf({ id }: Pick<Fighter, "id">): number {
  return id === WILD_IDS.highest ? 0 : id % LOT_UNIT;
}

export function weightOf({ wins, losses }: BotRecord): number {
  return wins - losses;
}

export function takeCommonModules(digits: DigitSource): ModuleId[] {
  return SLOTS.map((_, slot) => moduleId(slot, digits.take(COMMON_VARIANTS)));
}

/** A starter's modules follow from its id, so there is nothing to reroll. */
export function starterTraits(id: number): Traits {
  return { generation: STARTER_GENERATION, modules: takeCommonModules(new Digits(hashWords(id))) };
}

/** Traits as the contracts store them: eight hex digits, the generation lowest, then each slot's variant. */
export function genesOf({ generation, modules }: Traits): number {
  return modules.reduce((genes, id, slot) => genes + moduleOf(id).variant * 16 ** (slot + 1), generation);
}

export function traitsOf(genes: number): Traits {
  return { generation: genes & 15, modules: SLOTS.map((_, slot) => moduleId(slot, (genes >>> (4 * slot + 4)) & 15)) };
}
