import { STARTER_GENERATION, type Traits } from "../bot.ts";
import { type Ability, attackOn, hitsOf, type UnitStats, WAR_ONE } from "../leagues/war/army.ts";
import { COMBOS, commandOf, unitOf, WAR_SQUAD_SIZE } from "../leagues/war/squad.ts";
import { lookup } from "../lookup.ts";
import { COMMON_VARIANTS, moduleId, type ModuleId, SLOTS } from "../modules.ts";
import {
  adjustedStat,
  bwa,
  degradeAsBoost,
  lineupStat,
  type RatedBot,
  type RatedCombo,
  standardised,
} from "./formulas.ts";
import { bestLineups } from "./search.ts";

/** Defence matters only against attacks that go over it, so an effect on it is rated at this share of one on attack. */
export const DEFENCE_WORTH = 0.2;

/** How often, out of 27 rounds, one, two and three enemies pick the same unit. */
const ATTACKER_ODDS = [12, 6, 1];

/** Between them, these five have every common module once. Their average is the base of every rating. */
const TYPICAL_STARTERS: readonly Traits[] = Array.from({ length: COMMON_VARIANTS }, (_, variant) => ({
  generation: STARTER_GENERATION,
  modules: SLOTS.map((_, slot) => moduleId(slot, variant)),
}));

function typical(valueOf: (starter: Traits) => number): number {
  return TYPICAL_STARTERS.reduce((sum, starter) => sum + valueOf(starter), 0) / TYPICAL_STARTERS.length;
}

const TYPICAL_UNIT: UnitStats = {
  softAttack: typical((starter) => unitOf(starter).softAttack),
  hardAttack: typical((starter) => unitOf(starter).hardAttack),
  softness: typical((starter) => unitOf(starter).softness),
  defence: typical((starter) => unitOf(starter).defence),
  organisation: typical((starter) => unitOf(starter).organisation),
};

function hitsFromTypicalSquad({ softness, defence }: UnitStats): number {
  const attack = attackOn(TYPICAL_UNIT, softness);
  return ATTACKER_ODDS.reduce((sum, odds, others) => sum + odds * hitsOf((others + 1) * attack, defence), 0);
}

function bwaOf(unit: UnitStats): number {
  return bwa(attackOn(unit, TYPICAL_UNIT.softness) / WAR_ONE, unit.organisation / WAR_ONE);
}

/** An ability as the boost to attack that is worth as much. */
function boostOf({ type, stats, effect }: Ability): number {
  const worth = { attack: 1, defence: DEFENCE_WORTH, both: 1 + DEFENCE_WORTH }[stats];
  return worth * (type === "degrade" ? degradeAsBoost(effect / WAR_ONE) : effect / WAR_ONE);
}

const PIECES: readonly ModuleId[] = COMBOS.flatMap(({ modules }) => modules);

function piecesIn(modules: readonly ModuleId[]): number {
  return PIECES.reduce((set, id, bit) => (modules.includes(id) ? set | (1 << bit) : set), 0);
}

const RATED_COMBOS: readonly RatedCombo[] = COMBOS.map((combo) => ({
  effect: boostOf(combo),
  usage: combo.usage / WAR_ONE,
  pieces: piecesIn(combo.modules),
}));

/** A real bot's stat is its BWA, scaled by how much longer than usual its softness and defence make it last. */
function rated(bot: Traits): RatedBot {
  const unit = unitOf(bot);
  return {
    stat: (bwaOf(unit) * hitsFromTypicalSquad(TYPICAL_UNIT)) / hitsFromTypicalSquad(unit),
    type: unit.ability.type === "self" ? "self" : "team",
    effect: boostOf(unit.ability),
    usage: unit.ability.usage / WAR_ONE,
    kind: unit.kind,
    kinOnly: unit.ability.only !== undefined,
    command: commandOf(bot) / WAR_ONE,
    pieces: piecesIn(bot.modules),
  };
}

const BASE_BOT = typical((starter) => adjustedStat(rated(starter), WAR_SQUAD_SIZE));
const BASE_LINEUP = typical((starter) => lineupStat(Array<RatedBot>(WAR_SQUAD_SIZE).fill(rated(starter))));

export interface Rating {
  readonly adjusted: number;
  /** 100 for a typical starter, or for a squad of them. */
  readonly standardised: number;
}

export interface BotRating extends Rating {
  readonly bwa: number;
  readonly stat: number;
}

export interface RatedSquad<Bot> extends Rating {
  /** The center comes first. */
  readonly squad: readonly Bot[];
}

/** What a bot is worth in War. */
export function rateBot(bot: Traits): BotRating {
  const profile = rated(bot);
  const adjusted = adjustedStat(profile, WAR_SQUAD_SIZE);
  return { bwa: bwaOf(unitOf(bot)), stat: profile.stat, adjusted, standardised: standardised(adjusted, BASE_BOT) };
}

/** What a rested squad is worth, with its center first. */
export function rateSquad<Bot extends Traits>(squad: readonly Bot[]): RatedSquad<Bot> {
  const adjusted = lineupStat(squad.map(rated), RATED_COMBOS);
  return { squad, adjusted, standardised: standardised(adjusted, BASE_LINEUP) };
}

/** The best squads that a player can field, best first. With fewer than three bots there are none. */
export function bestSquads<Bot extends Traits>(bots: readonly Bot[], count = 1): RatedSquad<Bot>[] {
  const lineups = bestLineups(bots.map(rated), { size: WAR_SQUAD_SIZE, count, combos: RATED_COMBOS });
  return lineups.map(({ members }) => rateSquad(members.map((place) => lookup(bots, place, "bot"))));
}
