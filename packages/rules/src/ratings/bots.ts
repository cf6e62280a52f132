import { STARTER_GENERATION, type Traits } from "../bot.ts";
import type { LeagueVersion } from "../league.ts";
import { type Ability, attackOn, hitsOf, type UnitStats, WAR_ONE } from "../leagues/war/army.ts";
import { commandOf, UNIT_STATS, unitOf, WAR_SQUAD_SIZE, warTablesOf } from "../leagues/war/index.ts";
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

function typicalUnitOf(league: LeagueVersion): UnitStats {
  const average = (stat: keyof UnitStats): number => typical((starter) => unitOf(league, starter)[stat]);
  return Object.fromEntries(UNIT_STATS.map((stat) => [stat, average(stat)])) as UnitStats;
}

function hitsFromSquadOf(enemy: UnitStats, { softness, defence }: UnitStats): number {
  const attack = attackOn(enemy, softness);
  return ATTACKER_ODDS.reduce((sum, odds, others) => sum + odds * hitsOf((others + 1) * attack, defence), 0);
}

function bwaAgainst(enemy: UnitStats, unit: UnitStats): number {
  return bwa(attackOn(unit, enemy.softness) / WAR_ONE, unit.organisation / WAR_ONE);
}

/** An ability as the boost to attack that is worth as much. */
function boostOf({ type, stats, effect }: Ability): number {
  const worth = { attack: 1, defence: DEFENCE_WORTH, both: 1 + DEFENCE_WORTH }[stats];
  return worth * (type === "degrade" ? degradeAsBoost(effect / WAR_ONE) : effect / WAR_ONE);
}

/** As a set of bits, with one for each module of each combo. */
function piecesIn(league: LeagueVersion, modules: readonly ModuleId[]): number {
  let set = 0;
  let bit = 0;
  for (const combo of warTablesOf(league).combos) {
    for (const id of combo.modules) set |= Number(modules.includes(id)) << bit++;
  }
  return set;
}

function ratedCombosOf(league: LeagueVersion): RatedCombo[] {
  return warTablesOf(league).combos.map((combo) => ({
    effect: boostOf(combo),
    usage: combo.usage / WAR_ONE,
    pieces: piecesIn(league, combo.modules),
  }));
}

/** A real bot's stat is its BWA, scaled by how much longer than usual its softness and defence make it last. */
function ratedAgainst(enemy: UnitStats, league: LeagueVersion, bot: Traits): RatedBot {
  const unit = unitOf(league, bot);
  return {
    stat: (bwaAgainst(enemy, unit) * hitsFromSquadOf(enemy, enemy)) / hitsFromSquadOf(enemy, unit),
    type: unit.ability.type === "self" ? "self" : "team",
    effect: boostOf(unit.ability),
    usage: unit.ability.usage / WAR_ONE,
    kind: unit.kind,
    kinOnly: unit.ability.only !== undefined,
    command: commandOf(league, bot) / WAR_ONE,
    pieces: piecesIn(league, bot.modules),
  };
}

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

export interface WarRatings {
  /** What a bot is worth in War. */
  readonly rateBot: (bot: Traits) => BotRating;
  /** What a rested squad is worth, with its center first. */
  readonly rateSquad: <Bot extends Traits>(squad: readonly Bot[]) => RatedSquad<Bot>;
  /** The best squads that a player can field, best first. With fewer than three bots there are none. */
  readonly bestSquads: <Bot extends Traits>(bots: readonly Bot[], count?: number) => RatedSquad<Bot>[];
}

/** The ratings of one version of War. They are against typical starters, so they know nothing of a given rival. */
export function warRatingsOf(league: LeagueVersion): WarRatings {
  const typicalUnit = typicalUnitOf(league);
  const combos = ratedCombosOf(league);
  const rated = (bot: Traits): RatedBot => ratedAgainst(typicalUnit, league, bot);
  const baseBot = typical((starter) => adjustedStat(rated(starter), WAR_SQUAD_SIZE));
  const baseLineup = typical((starter) => lineupStat(Array<RatedBot>(WAR_SQUAD_SIZE).fill(rated(starter))));

  function rateBot(bot: Traits): BotRating {
    const profile = rated(bot);
    const adjusted = adjustedStat(profile, WAR_SQUAD_SIZE);
    const bwa = bwaAgainst(typicalUnit, unitOf(league, bot));
    return { bwa, stat: profile.stat, adjusted, standardised: standardised(adjusted, baseBot) };
  }

  function rateSquad<Bot extends Traits>(squad: readonly Bot[]): RatedSquad<Bot> {
    const adjusted = lineupStat(squad.map(rated), combos);
    return { squad, adjusted, standardised: standardised(adjusted, baseLineup) };
  }

  function bestSquads<Bot extends Traits>(bots: readonly Bot[], count = 1): RatedSquad<Bot>[] {
    const lineups = bestLineups(bots.map(rated), { size: WAR_SQUAD_SIZE, count, combos });
    return lineups.map(({ members }) => rateSquad(members.map((place) => lookup(bots, place, "bot"))));
  }

  return { rateBot, rateSquad, bestSquads };
}
