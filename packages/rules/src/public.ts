// `botarena/rules`. index.ts is the wider, internal surface.
import * as is from "./arguments.ts";
import { checked, inLeague, list, object, optional, whole } from "./arguments.ts";
import * as rules from "./index.ts";

// Bots

export { ARMOR, MODULES, SLOTS } from "./index.ts";
export type { BotRecord, Fighter, Module, ModuleId, Traits } from "./index.ts";

export const moduleOf = checked(rules.moduleOf, () => ({ id: is.moduleId }));
export const powerOf = checked(rules.powerOf, () => ({ generation: is.generation }));
export const starterTraits = checked(rules.starterTraits, () => ({ id: whole() }));
export const traitsOf = checked(rules.traitsOf, () => ({ genes: is.genes }));
export const genesOf = checked(rules.genesOf, () => ({ bot: is.traits }));

// Names

export const botNameOf = checked(rules.botNameOf, () => ({ bot: is.traits }));
export const fullNameOf = checked(rules.fullNameOf, () => ({
  bot: object({ id: is.id, generation: is.generation, modules: is.modules }),
}));
const address = is.where("an address", (value) => /^0x[\da-f]{40}$/i.test(String(value)));
export const playerNameOf = checked(rules.playerNameOf, () => ({ address }));

// The Forge

export type { Parents } from "./index.ts";

const parents = list(is.traits, 3, 3);
export const forgeTraits = checked(rules.forgeTraits, () => ({ parents, modules: is.modules }));
export const forgeableBuilds = checked(rules.forgeableBuilds, () => ({ parents }));
export const findParents = checked(rules.findParents, () => ({ bots: list(is.traits), modules: is.modules }));

// Leagues

export { classic, gauntlet, gauntlet2, LEAGUES, NEWEST_LEAGUES, war, war2 } from "./index.ts";
export type { ClassicEvent, GauntletEvent, League, WarEvent } from "./index.ts";
export type { GauntletStats, GauntletTactics, GauntletWeek } from "./index.ts";

const counted = object({ modules: list(is.moduleId) });
const line = whole(0, rules.TACTICS_LINES - 1);
const hasTactics = object({ tacticsCount: whole(1) });
const version = object({ rules: is.text });
export const leagueByRules = checked(rules.leagueByRules, () => ({ rules: optional(is.text) }));
export const countersBetween = checked(rules.countersBetween, () => ({ mine: counted, yours: counted }));
export const encodeTactics = checked(rules.encodeTactics, () => ({
  tactics: object({ fleeBelow: line, defendBelow: line }),
}));
export const decodeTactics = checked(rules.decodeTactics, () => ({
  tactics: whole(0, rules.GAUNTLET_TACTICS_COUNT - 1),
}));
export const defaultTactics = checked(rules.defaultTactics, () => ({ league: hasTactics }));
export const gauntletStatsOf = checked(rules.gauntletStatsOf, () => ({ league: version, bot: is.traits }));
export const gauntletWeekAt = checked(rules.gauntletWeekAt, () => ({ league: version, time: is.seconds }));

// Battles

export type {
  BattleInputs,
  Bout,
  Bracket,
  Entrant,
  Four,
  Hex,
  Luck,
  Pair,
  SeedInputs,
  Side,
  Versioned,
} from "./index.ts";

export const battleSeed = checked(rules.battleSeed, () => ({
  inputs: object({ randomness: is.word, chainId: whole(), arena: is.word, battleId: whole() }),
}));
export const luckOf = checked(rules.luckOf, () => ({ seed: is.word }));
export const drawLots = checked(rules.drawLots, () => ({ inputs: is.inputs, seed: is.word, terms: is.terms }));
export const playBracket = checked(rules.playBracket, () => ({
  league: is.league,
  battle: (args) => inLeague(args).battle,
  luck: (args) => inLeague(args).luck,
  options: optional(object()),
}));

// Echoes

export type { Echo, EchoDraw, EchoSetup } from "./index.ts";

export const classOf = checked(rules.classOf, () => ({ squad: list(is.traits, 1), terms: is.terms }));
export const drawLuckOf = checked(rules.drawLuckOf, () => ({ seed: is.word }));
export const drawBattle = checked(rules.drawBattle, () => ({
  league: hasTactics,
  setup: object(is.echoSetup),
  luck: is.callable,
  echoAt: is.callable,
}));
export const isWild = checked(rules.isWild, () => ({ fighter: object({ id: is.id }) }));
export const botIdOf = checked(rules.botIdOf, () => ({ fighter: object({ id: is.id }) }));

// Cups

export { CUP_AGE_DAYS } from "./index.ts";
export type { CupField, CupFight, CupLineup, CupPairing, CupRound } from "./index.ts";

const lineup = object({ squad: list(is.traits, 1), tactics: whole() });
const cup = object({ closesAt: is.seconds, lineups: list(optional(lineup), 0, rules.MAX_CUP_PLACES) });
const entries = list(whole(), 2, 4);
export const cupRounds = checked(rules.cupRounds, () => ({ fieldSize: whole(0, rules.MAX_CUP_PLACES) }));
export const playCup = checked(rules.playCup, () => ({ league: is.league, cup, seed: is.word }));
export const cupFightInputs = checked(rules.cupFightInputs, () => ({ cup, fight: object({ seed: is.word, entries }) }));
export const cupEntryAt = checked(rules.cupEntryAt, () => ({ fight: object({ entries }), place: whole(0, 3) }));

// Results

export type { Cooldown, CooldownTimes, EntrantIndex, Pairing, Verdict } from "./index.ts";

const result = { seating: is.seating, verdict: is.verdict };
const fighters = list(object({ generation: is.generation }), 1);
export const pairingsOf = checked(rules.pairingsOf, () => result);
export const championOf = checked(rules.championOf, () => result);
export const recordOf = checked(rules.recordOf, () => ({ ...result, entrant: whole(0, 3) }));
export const rollReward = checked(rules.rollReward, () => ({ seed: is.word, fighters }));
export const rewardOdds = checked(rules.rewardOdds, () => ({ fighters }));
export const cooldownAfter = checked(rules.cooldownAfter, () => ({
  heatAtEntry: is.heat,
  settledAt: is.time,
  times: object({ disputeWindow: is.seconds, cooldownMinute: is.seconds, version: is.version }),
}));
export const heatAt = checked(rules.heatAt, () => ({
  cooldown: object(is.cooldown),
  now: is.now,
  times: is.restTimes,
}));

// The queue

export type { QueueClock, Spread, Ticket, TicketMode, Wait } from "./index.ts";

const place = { group: is.integer, enteredAt: is.time };
const waiting = { ...place, league: is.given, owner: is.given };
const clock = object({ now: is.now, spreadStep: is.number("seconds, above 0", (step) => step > 0) });
export const weightOf = checked(rules.weightOf, () => ({ record: object({ wins: whole(), losses: whole() }) }));
export const groupOf = checked(rules.groupOf, () => ({ weights: list(is.integer, 1) }));
export const spreadOf = checked(rules.spreadOf, () => ({ ticket: object(place), clock }));
export const matchTickets = checked(rules.matchTickets, () => ({
  tickets: list(object({ id: whole(), ...waiting })),
  clock,
}));
export const waitOf = checked(rules.waitOf, () => ({
  ticket: object(waiting),
  queue: list(object(waiting)),
  clock: object({ now: is.now, spreadStep: is.step }),
}));

// Advice

export type { BestBuild, Build, BuildSetting, EchoPool, EntrantOdds, Estimate, LiveRivals } from "./index.ts";
export type { BotRating, RatedSquad, SimulationOptions, WarRatings } from "./index.ts";

const options = is.simulation;
export const bracketOdds = checked(rules.bracketOdds, () => ({
  league: is.league,
  battle: (args) => inLeague(args).battle,
  options,
}));
export const ticketOdds = checked(rules.ticketOdds, () => ({
  league: is.league,
  ticket: (args) => inLeague(args).ticket,
  against: (args) => inLeague(args)["waiting" in Object(args[2]) ? "rivals" : "pool"],
  options,
}));
export const bestBuild = checked(rules.bestBuild, () => ({
  league: is.league,
  setting: (args) => inLeague(args).setting,
  options,
}));
export const judgeBuild = checked(rules.judgeBuild, () => ({
  league: is.league,
  build: (args) => inLeague(args).build,
  setting: (args) => inLeague(args).setting,
  options,
}));

function checkedRatings({ rateBot, rateSquad, bestSquads }: rules.WarRatings): rules.WarRatings {
  return {
    rateBot: checked(rateBot, () => ({ bot: is.traits })),
    rateSquad: checked(rateSquad, () => ({ squad: list(is.traits, 1) })),
    bestSquads: checked(bestSquads, () => ({ bots: list(is.traits), count: optional(is.count) })),
  };
}

/** The ratings of one version of War. */
export const warRatingsOf = checked(
  function warRatingsOf(league: rules.LeagueVersion): rules.WarRatings {
    return checkedRatings(rules.warRatingsOf(league));
  },
  () => ({ league: version }),
);
/** Those of the War that new arenas play. */
export const { rateBot, rateSquad, bestSquads } = warRatingsOf(rules.NEWEST_LEAGUES.find(rules.isWar) ?? rules.war);
