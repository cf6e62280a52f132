import { type Fighter, powerOf, STARTER_GENERATION, type Traits } from "../../bot.ts";
import type { LeagueVersion } from "../../league.ts";
import { lookup } from "../../lookup.ts";
import { moduleOf, SLOTS } from "../../modules.ts";
import { type Ability, type Army, type Unit, WAR_ONE } from "./army.ts";
import { type BackAbility, KIND_BY_DRIVE, POWER_CUSHION, SUPPLY_LOSS_PER_HEAT, type UnitKind } from "./tables.ts";
import { type Combo, warTablesOf } from "./versions.ts";

export const WAR_SQUAD_SIZE = 3;

export const COMMAND_SLOT: number = SLOTS.indexOf("Head");
export const KIND_SLOT: number = SLOTS.indexOf("Drive");
export const ABILITY_SLOT: number = SLOTS.indexOf("Back");

/** A bot as War sees it. */
export interface BotUnit extends Unit {
  readonly kind: UnitKind;
  readonly ability: Ability;
}

/** What a point of the tables is worth to a bot of this Power, in thousandths. To a starter it is worth one. */
export function pointValueAt(power: number): number {
  return Math.round(((power + POWER_CUSHION) * WAR_ONE) / (powerOf(STARTER_GENERATION) + POWER_CUSHION));
}

function bySlot<Item>(table: readonly Item[], { modules }: Traits, slot: number): Item {
  return lookup(table, moduleOf(lookup(modules, slot, "slot")).variant, "variant");
}

function abilityOf({ name, type, stats, effect, usage, kinOnly }: BackAbility, kind: UnitKind): Ability {
  return { name, type, stats, effect, usage, only: kinOnly && kind };
}

export function unitOf(league: LeagueVersion, bot: Traits): BotUnit {
  const { base, bonuses, abilityByBack } = warTablesOf(league);
  let { softAttack, hardAttack, softness, defence, organisation } = base;
  for (const id of bot.modules) {
    const bonus = lookup(bonuses, id, "module");
    softAttack += bonus.softAttack;
    hardAttack += bonus.hardAttack;
    softness += bonus.softness;
    defence += bonus.defence;
    organisation += bonus.organisation;
  }
  const perPoint = pointValueAt(powerOf(bot.generation));
  const kind = bySlot(KIND_BY_DRIVE, bot, KIND_SLOT);
  return {
    softAttack: softAttack * perPoint,
    hardAttack: hardAttack * perPoint,
    softness: (softness * WAR_ONE) / 100,
    defence: defence * perPoint,
    organisation: organisation * perPoint,
    kind,
    ability: abilityOf(bySlot(abilityByBack, bot, ABILITY_SLOT), kind),
  };
}

export function combosOf(league: LeagueVersion, squad: readonly Traits[]): Combo[] {
  const { combos } = warTablesOf(league);
  return combos.filter(({ slot, modules }) => modules.every((id) => squad.some((bot) => bot.modules[slot] === id)));
}

export function commandOf(league: LeagueVersion, center: Traits): number {
  return WAR_ONE + bySlot(warTablesOf(league).commandByHead, center, COMMAND_SLOT);
}

export function supplyOf(summedHeat: number): number {
  return WAR_ONE - SUPPLY_LOSS_PER_HEAT * summedHeat;
}

export function armyOf(league: LeagueVersion, squad: readonly [Fighter, ...Fighter[]]): Army {
  return {
    units: squad.map((bot) => unitOf(league, bot)),
    combos: combosOf(league, squad),
    supply: supplyOf(squad.reduce((sum, { heat }) => sum + heat, 0)),
    command: commandOf(league, squad[0]),
  };
}
