import type { Side } from "../../league.ts";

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

export const UNIT_STATS = ["softAttack", "hardAttack", "softness", "defence", "organisation"] as const;
export type UnitStats = Readonly<Record<(typeof UNIT_STATS)[number], number>>;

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

export interface NamedScale extends Scale {
  readonly name: string;
}

export interface ChanceScale extends Scale {
  readonly chance: number;
}

/** All that a bout may bring besides its two armies. */
export interface Theatre {
  /** Rolled unless it is given. */
  readonly attacker?: Side | undefined;
  /** One is drawn, and scales the defender. */
  readonly grounds: readonly NamedScale[];
  /** One is drawn, and scales both sides. */
  readonly weathers: readonly NamedScale[];
  /** Scales the attacker for the whole bout. */
  readonly river: ChanceScale;
  /** Scales the defender in the first round. */
  readonly surprise: ChanceScale;
  /** Rolled in every round, and scales the attacker in that round. */
  readonly breakthrough: ChanceScale;
  /** Scales a side while it is outnumbered two to one or worse. */
  readonly encirclement: Scale;
}

const UNSCALED: Scale = { attack: WAR_ONE, defence: WAR_ONE };
const PLAINS: NamedScale = { name: "plains", ...UNSCALED };
const CLEAR: NamedScale = { name: "clear", ...UNSCALED };
const NEVER: ChanceScale = { chance: 0, ...UNSCALED };

/** Where real battles are fought. Surprise and breakthrough give the attacker back what ground and rivers take. */
export const LEAGUE_THEATRE: Theatre = {
  grounds: [
    PLAINS,
    { name: "forest", attack: 1000, defence: 1200 },
    { name: "hills", attack: 1100, defence: 1150 },
    { name: "ruins", attack: 1100, defence: 1400 },
    { name: "mountains", attack: 1200, defence: 1400 },
  ],
  weathers: [
    CLEAR,
    { name: "rain", attack: 900, defence: 900 },
    { name: "fog", attack: 800, defence: 1000 },
    { name: "snow", attack: 850, defence: 700 },
  ],
  river: { chance: 250, attack: 850, defence: 850 },
  surprise: { chance: 350, attack: 250, defence: 500 },
  breakthrough: { chance: 230, attack: 1500, defence: 1000 },
  encirclement: { attack: 850, defence: 750 },
};

/** No modifiers and no events. */
export const BARE_THEATRE: Theatre = {
  grounds: [PLAINS],
  weathers: [CLEAR],
  river: NEVER,
  surprise: NEVER,
  breakthrough: NEVER,
  encirclement: UNSCALED,
};
