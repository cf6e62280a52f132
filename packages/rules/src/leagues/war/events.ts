import type { Pair, Side } from "../../league.ts";
import type { Ability, UnitStats } from "./army.ts";
import type { NamedScale } from "./theatre.ts";

/** What one round did to one unit, and what the unit did. */
export interface UnitRound {
  /** The place of the enemy that it attacked, or null if it could not fight. */
  readonly target: number | null;
  readonly hitsTaken: number;
  /** The attacks on it went over its defence. */
  readonly overwhelmed: boolean;
  /** After the round. At zero or less it fights no more. */
  readonly organisation: number;
}

/**
 * A bout's log is its opening, the abilities and combos that fired, a surprise if there was one, the line-up, the
 * rounds, and the end. Numbers are in thousandths (`WAR_ONE`), and a unit is known by its place: the center is 0.
 */
export type WarEvent =
  | {
      readonly type: "opening";
      readonly attacker: Side;
      readonly ground: NamedScale;
      readonly weather: NamedScale;
      readonly river: boolean;
      readonly supply: Pair<number>;
      readonly command: Pair<number>;
      /** Before any modifier. */
      readonly units: Pair<readonly UnitStats[]>;
    }
  | {
      readonly type: "ability" | "combo";
      readonly side: Side;
      /** Whose ability it is. A combo is the center's. */
      readonly unit: number;
      readonly ability: Ability;
      /** The units that it scaled: enemies for a degrade, else its own side's. */
      readonly reached: readonly number[];
    }
  | { readonly type: "surprise"; readonly surprised: Side }
  | {
      readonly type: "ready";
      /** With every modifier and ability that lasts for the whole bout. */
      readonly units: Pair<readonly UnitStats[]>;
    }
  | {
      readonly type: "round";
      readonly round: number;
      /** The side that broke through, which can only be the attacker. */
      readonly breakthrough: Side | null;
      readonly encircled: Side | null;
      readonly units: Pair<readonly UnitRound[]>;
    }
  | { readonly type: "end"; readonly rounds: number; readonly broken: Pair<boolean>; readonly scores: Pair<number> };
