import type { ModuleName } from "../../modules.ts";
import type { Ability, UnitStats } from "./army.ts";

/** Every stat but softness grows in proportion to Power plus this, which keeps old generations beatable. */
export const POWER_CUSHION = 459;

/** What each point of the squad's summed heat takes from its supply efficiency. */
export const SUPPLY_LOSS_PER_HEAT = 5;

export const UNIT_KINDS = ["roller", "walker", "flyer"] as const;
export type UnitKind = (typeof UNIT_KINDS)[number];

/** A bot's kind, by the variant of its Drive. */
export const KIND_BY_DRIVE: readonly UnitKind[] = ["roller", "roller", "walker", "flyer", "walker", "walker"];

export interface BackAbility extends Omit<Ability, "only"> {
  /** It reaches only bots of its owner's kind. */
  readonly kinOnly?: true;
}

export interface ComboRecipe extends Ability {
  /** Three modules of one slot, so each bot of the squad brings one. */
  readonly needs: readonly [ModuleName, ModuleName, ModuleName];
}

/** All that differs between the versions of War. */
export interface WarTables {
  /** A starter before its modules, in whole points. Softness is in hundredths. */
  readonly base: UnitStats;
  /** What each module adds to `base`. */
  readonly bonuses: Readonly<Record<ModuleName, Partial<UnitStats>>>;
  /** What the center's Head, by variant, adds to the attack and defence of its whole squad. */
  readonly commandByHead: readonly number[];
  /** A bot's ability, by the variant of its Back. */
  readonly abilityByBack: readonly BackAbility[];
  readonly combos: readonly ComboRecipe[];
}
