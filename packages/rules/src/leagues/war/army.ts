/** War's fixed point: every stat, hit, chance and factor is a whole number of thousandths. */
export const WAR_ONE = 1000;

/** Factors on attack (soft and hard alike) and on defence. */
export interface Scale {
  readonly attack: number;
  readonly defence: number;
}

export interface Ability {
  readonly name: string;
  /** It boosts the team, boosts the unit itself, or degrades the enemy. */
  readonly type: "team" | "self" | "degrade";
  readonly stats: "attack" | "defence" | "both";
  readonly effect: number;
  /** The chance that it fires. */
  readonly usage: number;
  /** It reaches only units of this kind. */
  readonly only?: string | undefined;
}

export interface UnitStats {
  readonly softAttack: number;
  readonly hardAttack: number;
  readonly softness: number;
  readonly defence: number;
  readonly organisation: number;
}

export interface Unit extends UnitStats {
  readonly kind?: string | undefined;
  readonly ability?: Ability | undefined;
}

/** One side of a bout: a squad, or any number of free-form units. */
export interface Army {
  /** The center comes first. */
  readonly units: readonly Unit[];
  /** A combo is rolled as an ability of the center would be, but its usage is not doubled. */
  readonly combos: readonly Ability[];
  /** Factors on attack and defence. */
  readonly supply: number;
  readonly command: number;
}

/** A value times a factor, rounded half up. */
export function scaled(value: number, factor: number): number {
  return Math.floor((value * factor + WAR_ONE / 2) / WAR_ONE);
}

/** What an ability does to each unit that it reaches. */
export function scaleOf({ type, stats, effect }: Ability): Scale {
  const factor = type === "degrade" ? WAR_ONE - effect : WAR_ONE + effect;
  return { attack: stats === "defence" ? WAR_ONE : factor, defence: stats === "attack" ? WAR_ONE : factor };
}

export function attackOn(unit: Pick<UnitStats, "softAttack" | "hardAttack">, targetSoftness: number): number {
  return scaled(unit.hardAttack * (WAR_ONE - targetSoftness) + unit.softAttack * targetSoftness, 1);
}

/** What is over the target's defence counts twice. */
export function hitsOf(summedAttack: number, defence: number): number {
  return summedAttack > defence ? 2 * summedAttack - defence : summedAttack;
}
