import { ARMOR, powerOf, type Traits } from "../../bot.ts";
import type { BoutOutcome, BoutSetup, Entrant, League, Pair, Side } from "../../league.ts";
import { type ModuleId, moduleOf } from "../../modules.ts";
import { armorAfter, blowDamage, type Counter, countersOf, duel } from "./duel.ts";

export * from "./duel.ts";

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

function narrate(event: ClassicEvent, sides: Pair<Entrant>): string {
  const both = (tell: (name: string, side: Side) => string): string =>
    ([0, 1] as const).map((side) => tell(`#${sides[side].squad[0].id}`, side)).join(" ");
  if (event.type === "round") {
    const blows = both(
      (name, side) => `${name} takes ${event.damage[side === 0 ? 1 : 0]} (armor ${event.armor[side]}).`,
    );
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
