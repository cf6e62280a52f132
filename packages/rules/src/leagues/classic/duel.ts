import type { Pair } from "../../league.ts";

/** Power is never under 36, so a real bout ends within 42 rounds. The cap is for free-form fighters. */
export const MAX_DUEL_ROUNDS = 10_000;

/** One of my modules, and one of yours that it strikes harder. */
export type Counter<Module> = readonly [mine: Module, yours: Module];

export interface Duel {
  /** Below zero where the last blow did more damage than there was armor. */
  readonly armor: Pair<number>;
  readonly rounds: number;
}

export function countersOf<Module>(
  mine: readonly Module[],
  yours: readonly Module[],
  antagonistsOf: (module: Module) => readonly Module[],
): Counter<Module>[] {
  const counters: Counter<Module>[] = [];
  for (const module of mine) {
    for (const antagonist of antagonistsOf(module)) {
      if (yours.includes(antagonist)) counters.push([module, antagonist]);
    }
  }
  return counters;
}

export function blowDamage(power: number, counters: number): number {
  return power * (1 + 2 * counters);
}

/** The armor that each side has after this many rounds of striking at once. */
export function armorAfter(armor: Pair<number>, damage: Pair<number>, rounds: number): Pair<number> {
  return [armor[0] - rounds * damage[1], armor[1] - rounds * damage[0]];
}

/** Both sides strike in every round until one has no armor left. */
export function duel(armor: Pair<number>, damage: Pair<number>): Duel {
  const rounds = Math.min(Math.ceil(armor[0] / damage[1]), Math.ceil(armor[1] / damage[0]), MAX_DUEL_ROUNDS);
  return { armor: armorAfter(armor, damage, rounds), rounds };
}
