import * as rules from "#rules";
import { column, constant, type GeneratedFile, solidityLibrary, starts, table } from "./solidity.ts";

/** Tables are unsigned, so each bonus is stored with this added. */
const BONUS_OFFSET = 512;
const AGILITY_STEP = 10;
/** At the minimum itself TypeScript rolls no reflex, and Solidity would. */
const LEAST_AGILITY = rules.MIN_AGILITY + AGILITY_STEP;
/** The fight's arithmetic is unchecked, and a score has room for no more. */
const MOST = rules.RUN_POINTS.health - 1;
const LEAST: rules.GauntletStats = {
  health: 1,
  damage: 1,
  criticalChance: 0,
  agility: LEAST_AGILITY,
  armorProtection: 0,
  defend: -MOST,
};

function expectWithin(what: string, value: number, least: number, most: number, step = 1): void {
  if (value >= least && value <= most && value % step === 0) return;
  const kind = step === 1 ? "a whole number" : `a multiple of ${step}`;
  throw new RangeError(`The ${what} is ${value}, and a Referee needs ${kind} from ${least} to ${most}.`);
}

function checkStat({ baseOf, bonuses }: rules.GauntletTables, stat: keyof rules.GauntletStats): void {
  const step = stat === "agility" ? AGILITY_STEP : 1;
  const bonusOf = ({ name }: rules.Module): number => bonuses[name][stat] ?? 0;
  for (const module of rules.MODULES)
    expectWithin(`${stat} bonus of ${module.name}`, bonusOf(module), -BONUS_OFFSET, MOST, step);
  const bySlot = rules.SLOTS.map((_, slot) => rules.modulesOf(slot).map(bonusOf));
  for (const generation of rules.GENERATIONS) {
    for (const pick of [Math.min, Math.max]) {
      const total = bySlot.reduce((sum, choices) => sum + pick(...choices), baseOf(generation)[stat]);
      expectWithin(`${stat} of some bot of generation ${generation}`, total, LEAST[stat], MOST, step);
    }
  }
}

/** Refuses tables on which the Referee's fight would differ from its TypeScript twin. */
export function checkGauntletTables(tables: rules.GauntletTables): void {
  for (const stat of rules.GAUNTLET_STATS) checkStat(tables, stat);
  for (const [name, enemy] of Object.entries(tables.bestiary)) {
    expectWithin(`health of ${name}`, enemy.health, 1, Math.floor(MOST / rules.LINE_LENGTH));
    expectWithin(`minDamage of ${name}`, enemy.minDamage, 0, MOST);
    expectWithin(`maxDamage of ${name}`, enemy.maxDamage, enemy.minDamage, MOST);
    expectWithin(`criticalChance of ${name}`, enemy.criticalChance, 0, rules.THOUSAND);
    expectWithin(`agility of ${name}`, enemy.agility, LEAST_AGILITY, MOST, AGILITY_STEP);
  }
  for (const { name, machines } of tables.weeks)
    expectWithin(`count of machines in the week ${name}`, machines.length, 1, MOST);
}

function statTables({ baseOf, bonuses }: rules.GauntletTables, stat: keyof rules.GauntletStats): string[] {
  const bases = rules.GENERATIONS.map((generation) => baseOf(generation)[stat]);
  const stored = rules.MODULES.map(({ name }) => (bonuses[name][stat] ?? 0) + BONUS_OFFSET);
  return [table(`${stat}Base`, "generation", bases), table(`${stat}Bonus`, "module", stored)];
}

function enemyTable({ bestiary }: rules.GauntletTables, stat: keyof rules.Enemy): string {
  const values = rules.MACHINES.map((name) => bestiary[name][stat]);
  return table(`enemy${stat.charAt(0).toUpperCase()}${stat.slice(1)}`, "machine", values);
}

function weekTables({ weeks }: rules.GauntletTables): string[] {
  const lists = weeks.map(({ machines }) => machines.map((name) => rules.MACHINES.indexOf(name)));
  return [
    constant("WEEKS", weeks.length),
    constant("WEEK_SECONDS", rules.WEEK_SECONDS),
    constant("WEEK_OFFSET", rules.WEEK_OFFSET),
    table("firstPlace", "week", starts(lists)),
    table("machineAt", "place", lists.flat()),
  ];
}

export function gauntletTables(league: rules.League): GeneratedFile {
  const tables = rules.gauntletTablesOf(league);
  checkGauntletTables(tables);
  return solidityLibrary("GauntletTables", `The tables of ${league.rules}. Fractions are in thousandths.`, [
    constant("THOUSAND", rules.THOUSAND),
    constant("MIN_AGILITY", rules.MIN_AGILITY),
    constant("DODGE_CHANCE", rules.DODGE_CHANCE),
    constant("MAX_TURNS", rules.MAX_TURNS),
    constant("LINE_LENGTH", rules.LINE_LENGTH),
    constant("DAY_BANDS", rules.DAY_BANDS.length),
    constant("TACTICS_LINES", rules.TACTICS_LINES),
    constant("SURVIVAL_POINTS", rules.RUN_POINTS.survival),
    constant("DESTROYED_POINTS", rules.RUN_POINTS.destroyed),
    constant("HEALTH_POINTS", rules.RUN_POINTS.health),
    constant("BONUS_OFFSET", BONUS_OFFSET),
    column("firstDay", "band", rules.DAY_BANDS, ({ from }) => from),
    column("coefficient", "band", rules.DAY_BANDS, ({ coefficient }) => coefficient),
    ...weekTables(tables),
    ...rules.GAUNTLET_STATS.flatMap((stat) => statTables(tables, stat)),
    ...rules.ENEMY_STATS.map((stat) => enemyTable(tables, stat)),
  ]);
}
