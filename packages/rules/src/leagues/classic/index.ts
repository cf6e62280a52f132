import { ARMOR, powerOf, type Traits } from "../../bot.ts";
import {
  type BoutOutcome,
  type BoutSetup,
  type Entrant,
  type League,
  opposite,
  type Pair,
  type Side,
  SIDES,
} from "../../league.ts";
import { type ModuleId, moduleOf } from "../../modules.ts";
import { nameOf } from "../../names.ts";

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

export type ClassicEvent =
  | {
      readonly type: "opening";
      readonly armor: Pair<number>;
      readonly counters: Pair<readonly Counter<ModuleId>[]>;
      readonly damage: Pair<number>;
    }
  | { readonly type: "round"; readonly round: number; readonly damage: Pair<number>; readonly armor: Pair<number> };

function antagonistsOf(id: ModuleId): readonly ModuleId[] {
  return moduleOf(id).antagonists;
}

export function countersBetween(mine: Traits, yours: Traits): Counter<ModuleId>[] {
  return countersOf(mine.modules, yours.modules, antagonistsOf);
}

/** A side's score is the armor that it has left. */
function fight({ sides, carried }: BoutSetup, log?: ClassicEvent[]): BoutOutcome {
  const a = sides[0].squad[0];
  const b = sides[1].squad[0];
  // A semifinalist that won while falling goes on with 1 armor.
  const armor: Pair<number> = carried ? [Math.max(carried[0], 1), Math.max(carried[1], 1)] : [ARMOR, ARMOR];
  const counters = [countersBetween(a, b), countersBetween(b, a)] as const;
  const damage: Pair<number> = [
    blowDamage(powerOf(a.generation), counters[0].length),
    blowDamage(powerOf(b.generation), counters[1].length),
  ];
  const result = duel(armor, damage);
  if (log) {
    log.push({ type: "opening", armor, counters, damage });
    for (let round = 1; round <= result.rounds; round++) {
      log.push({ type: "round", round, damage, armor: armorAfter(armor, damage, round) });
    }
  }
  return { scores: result.armor };
}

function narrate(event: ClassicEvent, sides: Pair<Entrant>, nameFor = nameOf): string {
  const both = (tell: (name: string, side: Side) => string): string =>
    SIDES.map((side) => tell(nameFor(sides[side].squad[0]), side)).join(" ");
  if (event.type === "round") {
    const blows = both((name, side) => `${name} takes ${event.damage[opposite(side)]} (armor ${event.armor[side]}).`);
    return `Round ${event.round}: ${blows}`;
  }
  return both((name, side) => {
    const counters = event.counters[side].map(
      ([mine, yours]) => `${moduleOf(mine).name} counters ${moduleOf(yours).name}`,
    );
    return `${name} has ${event.armor[side]} armor and strikes for ${event.damage[side]} (${counters.join(", ") || "no counters"}).`;
  });
}

export const classic: League<ClassicEvent> = {
  rules: "classic/1",
  key: "classic",
  name: "Classic",
  squadSize: 1,
  tacticsCount: 1,
  fight,
  narrate,
};
