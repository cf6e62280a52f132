import type { Ability } from "../leagues/war/army.ts";

// Ratings advise players and never decide a fight, so they use floating point: an effect of 30% is 0.3.

export interface RatedEffect {
  readonly effect: number;
  readonly usage: number;
}

/** All that a rating needs to know of a bot. */
export interface RatedBot extends RatedEffect {
  readonly stat: number;
  readonly type: Ability["type"];
  readonly kind?: string;
  /** Its team effect reaches only bots of its own kind. */
  readonly kinOnly?: boolean;
  /** A factor on the whole lineup while it is the center. */
  readonly command?: number;
  /** The pieces of combos that it brings, as a set of bits. */
  readonly pieces?: number;
}

export interface RatedCombo extends RatedEffect {
  /** The pieces that it needs, each from a different bot. Without any, every lineup has it. */
  readonly pieces?: number;
}

/** Battle winning ability. */
export function bwa(attack: number, organisation: number): number {
  return attack * organisation;
}

/** Taking a quarter from the enemy is worth as much as adding a third to the team. */
export function degradeAsBoost(degrade: number): number {
  return degrade / (1 - degrade);
}

function boostOf({ type, effect }: RatedBot): number {
  return type === "degrade" ? degradeAsBoost(effect) : effect;
}

/** E: what a bot's ability adds to its squad when it fires, if all are as strong as it is. */
export function abilityValue(bot: RatedBot, squadSize: number): number {
  return boostOf(bot) * (bot.type === "self" ? 1 : squadSize) * bot.stat;
}

export function adjustedStat(bot: RatedBot, squadSize: number): number {
  return bot.stat + abilityValue(bot, squadSize) * bot.usage;
}

/** The factor that a bot's ability gives, on average, to those that it reaches. */
export function expectedFactor(bot: RatedBot, isCenter: boolean): number {
  return 1 + boostOf(bot) * (isCenter ? Math.min(1, 2 * bot.usage) : bot.usage);
}

function bitCount(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** The factor of the combos that these pieces complete, or still could with this many more bots. */
export function comboFactor(combos: readonly RatedCombo[], pieces: number, openSeats = 0): number {
  let factor = 1;
  for (const combo of combos) {
    if (bitCount((combo.pieces ?? 0) & ~pieces) <= openSeats) factor *= 1 + combo.effect * combo.usage;
  }
  return factor;
}

function reaches(source: RatedBot, bot: RatedBot, isItself: boolean): boolean {
  return source.type === "self" ? isItself : !source.kinOnly || source.kind === bot.kind;
}

/** A lineup's adjusted stat. The center comes first. */
export function lineupStat(lineup: readonly RatedBot[], combos: readonly RatedCombo[] = []): number {
  let total = 0;
  let pieces = 0;
  lineup.forEach((bot, place) => {
    total += lineup.reduce(
      (stat, source, from) => (reaches(source, bot, from === place) ? stat * expectedFactor(source, from === 0) : stat),
      bot.stat,
    );
    pieces |= bot.pieces ?? 0;
  });
  return total * (lineup[0]?.command ?? 1) * comboFactor(combos, pieces);
}

/** A figure on the scale where the base is 100. */
export function standardised(value: number, base: number): number {
  return 100 * (value / base);
}
