import { z } from "zod";
import { dayCoefficient, gauntletScenario, MIN_AGILITY, type Scenario, THOUSAND } from "#rules";
import { between, fields, validate, version } from "./json.ts";

// Within these, the rules' fixed point is exact.
const MAX_POINTS = 1_000_000;
const MAX_DEFEND = 10_000;
const MAX_AGILITY = 20;
const MAX_PROTECTION = 100;

const thousandths = (value: number): number => Math.round(value * THOUSAND);
const share = between(0, 1).transform(thousandths);
const agility = between(MIN_AGILITY / THOUSAND, MAX_AGILITY).transform(thousandths);

const file = fields({
  version,
  league: z.literal("gauntlet"),
  days: between(0, MAX_POINTS).int(),
  bot: fields({
    health: between(1, MAX_POINTS).int(),
    damage: between(1, MAX_POINTS).int(),
    criticalChance: share,
    agility,
    armorProtection: between(0, MAX_PROTECTION).transform(thousandths),
    defend: between(-MAX_DEFEND, MAX_DEFEND).int(),
  }),
  startHealth: between(1, MAX_POINTS).int().optional(),
  tactics: fields({ fleeBelow: share.default(0), defendBelow: share.default(0) }).prefault({}),
  enemy: fields({
    health: between(1, MAX_POINTS).int(),
    minDamage: between(0, MAX_POINTS).int(),
    maxDamage: between(0, MAX_POINTS).int(),
    criticalChance: share,
    agility,
  }),
});

/**
 * The rules take a line in percent, and a file's may fall between whole ones. Halfway between the healths on either
 * side of it, the line means the same and is safe from floating point.
 */
function percentLine(shareOfHealth: number, fullHealth: number): number {
  return (100 * (Math.ceil((shareOfHealth * fullHealth) / THOUSAND) - 0.5)) / fullHealth;
}

export function readGauntletScenario(json: unknown): Scenario {
  const { days, bot, startHealth = bot.health, tactics, enemy } = validate(file, json);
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
  return gauntletScenario({ bot, tactics: lines, coefficient: dayCoefficient(days) }, enemy, startHealth);
}
