import { z } from "zod";
import * as rules from "#rules";
import { figure } from "../../terminal.ts";
import {
  between,
  build,
  choice,
  fields,
  label,
  listOf,
  moduleNamed,
  quoted,
  unquoted,
  validate,
  version,
  wholeBetween,
} from "../../input.ts";
import { MAX_ABILITIES_A_SIDE, MAX_EFFECT, MAX_STAT, MAX_TOTAL_BOOST, MAX_UNITS_A_SIDE } from "../../limits.ts";

const MAX_MODULES = 100;
const MAX_DUEL_POINTS = 1_000_000_000;

const modules = listOf(label, 0, MAX_MODULES, "module names").refine(
  (names) => new Set(names).size === names.length,
  "Expected each module once",
);

const duelist = fields({
  power: wholeBetween(1, MAX_DUEL_POINTS),
  modules,
  armor: wholeBetween(1, MAX_DUEL_POINTS).default(rules.ARMOR),
});

const classicFile = fields({
  version,
  league: choice(["classic"]),
  antagonists: z.record(label, modules, "Expected an object with each module's list of antagonists").optional(),
  a: duelist,
  b: duelist,
});

const GAME_ANTAGONISTS = new Map<string, string[]>(
  rules.MODULES.map(({ name, antagonists }) => [name, antagonists.map((id) => rules.moduleOf(id).name)]),
);

function withGameModules(side: string, given: z.output<typeof duelist>): z.output<typeof duelist> {
  const names = given.modules.map((text, place) => {
    const name = moduleNamed(text)?.name;
    if (name) return name;
    throw new Error(
      `${side}.modules[${place}]: the game has no module ${quoted(text)}. For modules of your own, add "antagonists".`,
    );
  });
  return { ...given, modules: validate(modules, names) };
}

export function readClassicScenario(json: unknown): rules.Scenario {
  const { antagonists, a, b } = validate(classicFile, json);
  if (antagonists) return rules.classicScenario([a, b], new Map(Object.entries(antagonists)));
  return rules.classicScenario([withGameModules("a", a), withGameModules("b", b)], GAME_ANTAGONISTS);
}

// Within these, the rules' fixed point is exact.
const MAX_POINTS = 1_000_000;
const MAX_DEFEND = 10_000;
const MAX_AGILITY = 20;
const MAX_PROTECTION = 100;

const thousandths = (value: number): number => Math.round(value * rules.THOUSAND);
const share = between(0, 1).transform(thousandths);
const agility = between(rules.MIN_AGILITY / rules.THOUSAND, MAX_AGILITY).transform(thousandths);

const gauntletFile = fields({
  version,
  league: choice(["gauntlet"]),
  days: wholeBetween(0, MAX_POINTS),
  bot: fields({
    health: wholeBetween(1, MAX_POINTS),
    damage: wholeBetween(1, MAX_POINTS),
    criticalChance: share,
    agility,
    armorProtection: between(0, MAX_PROTECTION).transform(thousandths),
    defend: wholeBetween(-MAX_DEFEND, MAX_DEFEND),
  }),
  startHealth: wholeBetween(1, MAX_POINTS).optional(),
  tactics: fields({ fleeBelow: share.default(0), defendBelow: share.default(0) }).prefault({}),
  enemy: fields({
    health: wholeBetween(1, MAX_POINTS),
    minDamage: wholeBetween(0, MAX_POINTS),
    maxDamage: wholeBetween(0, MAX_POINTS),
    criticalChance: share,
    agility,
  }),
});

/**
 * The rules take a line in percent, and a file's may fall between whole ones. Halfway between the healths on either
 * side of it, the line means the same and is safe from floating point.
 */
function percentLine(shareOfHealth: number, fullHealth: number): number {
  return (100 * (Math.ceil((shareOfHealth * fullHealth) / rules.THOUSAND) - 0.5)) / fullHealth;
}

export function readGauntletScenario(json: unknown): rules.Scenario {
  const { days, bot, startHealth = bot.health, tactics, enemy } = validate(gauntletFile, json);
  if (startHealth > bot.health) {
    throw new Error(`startHealth: expected at most bot.health (${bot.health}), not ${startHealth}.`);
  }
  if (enemy.minDamage > enemy.maxDamage) {
    throw new Error(`enemy.minDamage: expected at most enemy.maxDamage (${enemy.maxDamage}), not ${enemy.minDamage}.`);
  }
  const lines = {
    fleeBelow: percentLine(tactics.fleeBelow, bot.health),
    defendBelow: percentLine(tactics.defendBelow, bot.health),
  };
  return rules.gauntletScenario({ bot, tactics: lines, coefficient: rules.dayCoefficient(days) }, enemy, startHealth);
}

const { BARE_THEATRE, LEAGUE_THEATRE, WAR_ONE } = rules;
const MAX_FACTOR = 2;

function fixed(least: number, most: number): z.ZodType<number> {
  return between(least, most).transform((value) => Math.round(value * WAR_ONE));
}

const factor = fixed(0, MAX_FACTOR).default(WAR_ONE);
const scale = { attack: factor, defence: factor };

const ability = fields({
  name: label.default("an ability"),
  type: choice(["team", "self", "degrade"]).default("team"),
  stats: choice(["attack", "defence", "both"]).default("attack"),
  effect: fixed(0, MAX_EFFECT),
  usage: fixed(0, 1),
  only: label.optional(),
}).refine(({ type, effect }) => type !== "degrade" || effect <= WAR_ONE, {
  path: ["effect"],
  error: "Expected at most 1 for a degrade",
});

const unit = fields({
  name: label.optional(),
  count: wholeBetween(1, MAX_UNITS_A_SIDE).default(1),
  softAttack: fixed(0, MAX_STAT),
  hardAttack: fixed(0, MAX_STAT),
  softness: fixed(0, 1),
  defence: fixed(0, MAX_STAT),
  organisation: fixed(1 / WAR_ONE, MAX_STAT),
  kind: label.optional(),
  ability: ability.optional(),
});

/** One of the league's by name, any of them at random, or the file's own factors. */
function oneOf(choices: readonly rules.NamedScale[]): z.ZodType<readonly rules.NamedScale[]> {
  const names = [...choices.map(({ name }) => name), "random"];
  const error = `Expected ${names.map(quoted).join(", ")} or an object with attack, defence`;
  return z.union([choice(names), fields(scale)], { error }).transform((given) => {
    if (typeof given !== "string") return [{ name: "custom", ...given }];
    return given === "random" ? choices : choices.filter(({ name }) => name === given);
  });
}

/** Always, never, at the league's odds, or with the file's own odds and factors. */
function occasion(league: rules.ChanceScale): z.ZodType<rules.ChanceScale> {
  const error = 'Expected true, false, "random" or an object with chance, attack, defence';
  return z
    .union([unquoted(z.boolean()), choice(["random"]), fields({ chance: fixed(0, 1), ...scale })], { error })
    .default(false)
    .transform((given) => {
      if (typeof given === "boolean") return { ...league, chance: given ? WAR_ONE : 0 };
      return given === "random" ? league : given;
    });
}

const units = listOf(unit, 1, MAX_UNITS_A_SIDE, "units");
const combos = listOf(ability, 0, MAX_ABILITIES_A_SIDE, "combos").default([]);

const warFile = fields({
  version,
  league: choice(["war"]),
  a: units,
  b: units,
  attacker: choice(["a", "b", "random"]).default("random"),
  ground: oneOf(LEAGUE_THEATRE.grounds).default(BARE_THEATRE.grounds),
  weather: oneOf(LEAGUE_THEATRE.weathers).default(BARE_THEATRE.weathers),
  river: occasion(LEAGUE_THEATRE.river),
  surprise: occasion(LEAGUE_THEATRE.surprise),
  breakthrough: occasion(LEAGUE_THEATRE.breakthrough),
  encirclement: z
    .union([unquoted(z.boolean()), fields(scale)], { error: "Expected true, false or an object with attack, defence" })
    .default(false)
    .transform((given) => (typeof given === "boolean" ? (given ? LEAGUE_THEATRE : BARE_THEATRE).encirclement : given)),
  supply: fields({ a: factor, b: factor }).prefault({}),
  command: fields({ a: factor, b: factor }).prefault({}),
  combos: fields({ a: combos, b: combos }).prefault({}),
});

type WarFile = z.output<typeof warFile>;
type SideKey = "a" | "b";

/** A kind that no unit has is a slip of the pen, and would leave the ability idle without a word. */
function checkKinds(scenario: WarFile, side: SideKey): void {
  const check = (given: rules.Ability | undefined, path: string): void => {
    if (given?.only === undefined) return;
    const reached = (given.type === "degrade") === (side === "a") ? "b" : "a";
    if (scenario[reached].some(({ kind }) => kind === given.only)) return;
    throw new Error(`${path}.only: expected the kind of a unit of ${reached}, not ${quoted(given.only)}.`);
  };
  scenario[side].forEach((given, place) => check(given.ability, `${side}[${place}].ability`));
  scenario.combos[side].forEach((given, place) => check(given, `combos.${side}[${place}]`));
}

function checkAbilities(army: rules.Army, side: SideKey): void {
  const abilities = [...army.units.flatMap((given) => given.ability ?? []), ...army.combos];
  if (abilities.length > MAX_ABILITIES_A_SIDE) {
    throw new Error(`${side}: expected at most ${MAX_ABILITIES_A_SIDE} abilities and combos, not ${abilities.length}.`);
  }
  const boost = (all: readonly rules.Ability[], ofType: rules.Ability["type"]): number =>
    all.reduce((product, { type, effect }) => (type === ofType ? product * (1 + effect / WAR_ONE) : product), 1);
  const ownBoosts = army.units.map((given) => boost(given.ability ? [given.ability] : [], "self"));
  if (boost(abilities, "team") * boost(army.combos, "self") * Math.max(...ownBoosts) > MAX_TOTAL_BOOST) {
    throw new Error(`${side}: expected boosts that together multiply a stat by at most ${MAX_TOTAL_BOOST}.`);
  }
}

function armyOf(scenario: WarFile, side: SideKey): Omit<rules.Army, "units"> & { readonly units: WarFile[SideKey] } {
  const size = scenario[side].reduce((sum, { count }) => sum + count, 0);
  if (size > MAX_UNITS_A_SIDE) {
    throw new Error(`${side}: expected at most ${figure(MAX_UNITS_A_SIDE)} units, not ${figure(size)}.`);
  }
  const army = {
    units: scenario[side].flatMap((given) =>
      Array.from({ length: given.count }, (_, copy) =>
        given.name && given.count > 1 ? { ...given, name: `${given.name} ${copy + 1}` } : given,
      ),
    ),
    combos: scenario.combos[side],
    supply: scenario.supply[side],
    command: scenario.command[side],
  };
  checkKinds(scenario, side);
  checkAbilities(army, side);
  return army;
}

export function readWarScenario(json: unknown): rules.Scenario {
  const scenario = validate(warFile, json);
  const { ground: grounds, weather: weathers, river, surprise, breakthrough, encirclement } = scenario;
  const attacker = ({ a: 0, b: 1, random: undefined } as const)[scenario.attacker];
  const [a, b] = [armyOf(scenario, "a"), armyOf(scenario, "b")];
  const names = [a.units.map(({ name }) => name), b.units.map(({ name }) => name)] as const;
  return rules.warScenario([a, b], { attacker, grounds, weathers, river, surprise, breakthrough, encirclement }, names);
}

// A bout in a league of one's own, by its twin.

const MOST_DAYS = 10_000;
/** A fixed time, so that the same seed gives the same output for ever. */
const DEFAULT_TIME = MOST_DAYS * rules.DAY_SECONDS;

const twinsBot = fields({
  generation: wholeBetween(0, rules.LAST_GENERATION).default(rules.STARTER_GENERATION),
  modules: build.default(rules.SLOTS.map((_, slot) => rules.moduleId(slot, 0))),
  heat: wholeBetween(0, rules.MAX_HEAT).default(0),
  days: wholeBetween(0, MOST_DAYS).default(0),
});

export function readTwinScenario(twin: rules.League, json: unknown): rules.Scenario {
  const { key, squadSize, tacticsCount } = twin;
  const side = fields({
    squad: listOf(twinsBot, squadSize, squadSize, "bots"),
    tactics: wholeBetween(0, tacticsCount - 1).default(rules.defaultTactics(twin)),
  });
  const time = wholeBetween(DEFAULT_TIME, 2 ** 40 - 1).default(DEFAULT_TIME);
  const file = validate(fields({ version, league: choice([key]), time, a: side, b: side }), json);
  const entrantOf = ({ squad, tactics }: z.output<typeof side>, firstId: number): rules.Entrant => {
    const bots = squad.map(({ days, ...rest }, place) => ({
      ...rest,
      id: firstId + place,
      bornAt: file.time - days * rules.DAY_SECONDS,
    }));
    return { squad: rules.squadOf(bots), tactics };
  };
  return rules.leagueScenario(twin, [entrantOf(file.a, 1), entrantOf(file.b, 1 + squadSize)], file.time);
}
