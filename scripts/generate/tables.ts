import * as rules from "#rules";
import { column, constant, type GeneratedFile, solidityLibrary, table } from "./solidity.ts";

const SHIFT_OFFSET = -Math.min(...rules.GENERATION_SHIFTS);

export function coreTables(): GeneratedFile {
  const antagonists = rules.MODULES.map((module) =>
    module.antagonists.reduce((set, id) => set | (1n << BigInt(id)), 0n),
  );
  const seats = rules.SEATS.map((order) => order.reduceRight<number>((packed, entrant) => packed * 4 + entrant, 0));
  return solidityLibrary("Tables", "The tables that all leagues share.", [
    constant("SLOTS", rules.SLOTS.length),
    constant("COMMON_VARIANTS", rules.COMMON_VARIANTS),
    constant("UNIQUE_VARIANT", rules.UNIQUE_VARIANT),
    constant("VARIANTS_PER_SLOT", rules.VARIANTS_PER_SLOT),
    constant("UNIQUE_MODULES", rules.UNIQUE_MODULES.length),
    constant("ARMOR", rules.ARMOR),
    constant("STARTER_GENERATION", rules.STARTER_GENERATION),
    constant("STARTER_CLASS", rules.STARTER_CLASS),
    constant("CLASS_STEP", rules.CLASS_STEP),
    constant("CLASS_WIDTH", rules.variantOf().classWidth),
    constant("LOT_UNIT", rules.LOT_UNIT),
    constant("LAST_BOT_ID", rules.LAST_BOT_ID),
    constant("WILD_TACTICS", rules.WILD_TACTICS),
    constant("LAST_GENERATION", rules.LAST_GENERATION),
    constant("LOWEST_GROUP", rules.LOWEST_GROUP),
    constant("MAX_HEAT", rules.MAX_HEAT),
    constant("COOLING_MINUTES", rules.variantOf().coolingMinutes),
    constant("SEATINGS", rules.SEATINGS),
    constant("CHANCE_SCALE", rules.CHANCE_SCALE),
    constant("SECOND_UNIQUE_ODDS", rules.SECOND_UNIQUE_ODDS),
    constant("GENERATION_SHIFTS", rules.GENERATION_SHIFTS.length),
    constant("SHIFT_OFFSET", SHIFT_OFFSET),
    table("power", "generation", rules.POWER_BY_GENERATION),
    table("cooldownMinutes", "rung", [0, ...rules.LADDER_MINUTES]),
    table("antagonists", "module", antagonists),
    table("seats", "seating", seats),
    column("uniqueSlot", "draw", rules.UNIQUE_MODULES, ({ slot }) => slot),
    column("offsetShift", "draw", rules.GENERATION_SHIFTS, (shift) => shift + SHIFT_OFFSET),
  ]);
}
