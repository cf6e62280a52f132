import { type Fighter, powerOf, STARTER_GENERATION, type Traits } from "../../bot.ts";
import { lookup } from "../../lookup.ts";
import { type ModuleId, moduleOf, MODULES, SLOTS } from "../../modules.ts";
import { type Ability, type Army, type Unit, type UnitStats, WAR_ONE } from "./army.ts";
import * as tables from "./tables.ts";

export const WAR_SQUAD_SIZE = 3;

export const COMMAND_SLOT: number = SLOTS.indexOf("Head");
export const KIND_SLOT: number = SLOTS.indexOf("Drive");
export const ABILITY_SLOT: number = SLOTS.indexOf("Back");

/** A bot as War sees it. */
export interface BotUnit extends Unit {
  readonly kind: tables.UnitKind;
  readonly ability: Ability;
}

export interface Combo extends Ability {
  readonly slot: number;
  readonly modules: readonly ModuleId[];
}

export const COMBOS: readonly Combo[] = tables.COMBO_RECIPES.map(({ needs, ...ability }) => {
  const modules = MODULES.filter(({ name }) => needs.includes(name));
  return { ...ability, slot: lookup(modules, 0, "module").slot, modules: modules.map(({ id }) => id) };
});

const NO_BONUS: UnitStats = { softAttack: 0, hardAttack: 0, softness: 0, defence: 0, organisation: 0 };

/** `WAR_BONUSES` by module id, with every stat present. */
export const BONUS_BY_MODULE: readonly UnitStats[] = MODULES.map(({ name }) => ({
  ...NO_BONUS,
  ...tables.WAR_BONUSES[name],
}));

/** What a point of the tables is worth to a bot of this Power, in thousandths. To a starter it is worth one. */
export function pointValueAt(power: number): number {
  const cushion = tables.POWER_CUSHION;
  return Math.round(((power + cushion) * WAR_ONE) / (powerOf(STARTER_GENERATION) + cushion));
}

function bySlot<Item>(table: readonly Item[], { modules }: Traits, slot: number): Item {
  return lookup(table, moduleOf(lookup(modules, slot, "slot")).variant, "variant");
}

function abilityOf(bot: Traits, kind: tables.UnitKind): Ability {
  const { name, type, stats, effect, usage, kinOnly } = bySlot(tables.ABILITY_BY_BACK, bot, ABILITY_SLOT);
  return { name, type, stats, effect, usage, only: kinOnly && kind };
}

export function unitOf(bot: Traits): BotUnit {
  let { softAttack, hardAttack, softness, defence, organisation } = tables.BASE_UNIT;
  for (const id of bot.modules) {
    const bonus = lookup(BONUS_BY_MODULE, id, "module");
    softAttack += bonus.softAttack;
    hardAttack += bonus.hardAttack;
    softness += bonus.softness;
    defence += bonus.defence;
    organisation += bonus.organisation;
  }
  const perPoint = pointValueAt(powerOf(bot.generation));
  const kind = bySlot(tables.KIND_BY_DRIVE, bot, KIND_SLOT);
  return {
    softAttack: softAttack * perPoint,
    hardAttack: hardAttack * perPoint,
    softness: (softness * WAR_ONE) / 100,
    defence: defence * perPoint,
    organisation: organisation * perPoint,
    kind,
    ability: abilityOf(bot, kind),
  };
}

export function combosOf(squad: readonly Traits[]): Combo[] {
  return COMBOS.filter(({ slot, modules }) => modules.every((id) => squad.some((bot) => bot.modules[slot] === id)));
}

export function commandOf(center: Traits): number {
  return WAR_ONE + bySlot(tables.COMMAND_BY_HEAD, center, COMMAND_SLOT);
}

export function supplyOf(summedHeat: number): number {
  return WAR_ONE - tables.SUPPLY_LOSS_PER_HEAT * summedHeat;
}

export function armyOf(squad: readonly [Fighter, ...Fighter[]]): Army {
  return {
    units: squad.map(unitOf),
    combos: combosOf(squad),
    supply: supplyOf(squad.reduce((sum, { heat }) => sum + heat, 0)),
    command: commandOf(squad[0]),
  };
}
