import * as rules from "#rules";
import { column, constant, type GeneratedFile, solidityLibrary, table } from "./solidity.ts";

/** Tables are unsigned, so each bonus is stored with this added. */
const WAR_OFFSET = 256;

/** In the order of `Reach` in WarArmy.sol. */
const ABILITY_TYPES: readonly rules.Ability["type"][] = ["team", "self", "degrade"];

/** A constant for each field, such as RIVER_CHANCE. */
function constants(prefix: string, fields: object): string[] {
  return Object.entries(fields).map(([field, value]) =>
    constant(`${prefix}_${field.replace(/[A-Z]/g, "_$&")}`.toUpperCase(), Number(value)),
  );
}

function scaleColumns(name: string, scales: readonly rules.Scale[]): string[] {
  return [
    column(`${name}Attack`, name, scales, ({ attack }) => attack),
    column(`${name}Defence`, name, scales, ({ defence }) => defence),
  ];
}

function unitColumns({ bonuses, commandByHead }: rules.IndexedWarTables): string[] {
  return [
    ...rules.UNIT_STATS.map((stat) => column(`${stat}Bonus`, "module", bonuses, (row) => row[stat] + WAR_OFFSET)),
    table("command", "variant", commandByHead),
  ];
}

/** The abilities by variant, and after them the combos. */
function abilityColumns({ abilityByBack, combos }: rules.IndexedWarTables): string[] {
  const abilities: readonly rules.BackAbility[] = [...abilityByBack, ...combos];
  const variantsOf = ({ modules }: rules.Combo): number =>
    modules.reduce((set, id) => set | (1 << rules.moduleOf(id).variant), 0);
  return [
    column("abilityReach", "ability", abilities, ({ type }) => ABILITY_TYPES.indexOf(type)),
    column("abilityUsage", "ability", abilities, ({ usage }) => usage),
    column("abilityKinOnly", "ability", abilities, ({ kinOnly }) => (kinOnly ? 1 : 0)),
    ...scaleColumns("ability", abilities.map(rules.scaleOf)),
    column("comboSlot", "combo", combos, ({ slot }) => slot),
    column("comboVariants", "combo", combos, variantsOf),
  ];
}

export function warTables(league: rules.League): GeneratedFile {
  const tables = rules.warTablesOf(league);
  const { grounds, weathers, river, surprise, breakthrough, encirclement } = rules.LEAGUE_THEATRE;
  return solidityLibrary("WarTables", `The tables of ${league.rules}. Factors and chances are in thousandths.`, [
    constant("ONE", rules.WAR_ONE),
    constant("MAX_ROUNDS", rules.MAX_WAR_ROUNDS),
    constant("SUPPLY_LOSS_PER_HEAT", rules.SUPPLY_LOSS_PER_HEAT),
    constant("BONUS_OFFSET", WAR_OFFSET),
    constant("COMMAND_SLOT", rules.COMMAND_SLOT),
    constant("KIND_SLOT", rules.KIND_SLOT),
    constant("ABILITY_SLOT", rules.ABILITY_SLOT),
    constant("FIRST_COMBO", rules.modulesOf(rules.ABILITY_SLOT).length),
    constant("COMBOS", tables.combos.length),
    ...constants("base", tables.base),
    constant("GROUNDS", grounds.length),
    constant("WEATHERS", weathers.length),
    ...Object.entries({ river, surprise, breakthrough, encirclement }).flatMap(([name, fields]) =>
      constants(name, fields),
    ),
    ...scaleColumns("ground", grounds),
    ...scaleColumns("weather", weathers),
    column("pointValue", "generation", rules.POWER_BY_GENERATION, rules.pointValueAt),
    column("kind", "variant", rules.KIND_BY_DRIVE, (kind) => rules.UNIT_KINDS.indexOf(kind)),
    ...unitColumns(tables),
    ...abilityColumns(tables),
  ]);
}
