// `botarena/rules`. Every name here is kept in all later releases; index.ts is the wider, internal surface.
export {
  ARMOR,
  botIdOf,
  type BotRecord,
  type Fighter,
  genesOf,
  isWild,
  powerOf,
  starterTraits,
  type Traits,
  traitsOf,
  weightOf,
} from "./bot.ts";
export {
  type Bout,
  type Bracket,
  championOf,
  type EntrantIndex,
  type Pairing,
  pairingsOf,
  playBracket,
  type Verdict,
} from "./bracket.ts";
export { type Cooldown, cooldownAfter, type CooldownTimes, heatAt } from "./cooldown.ts";
export { classOf, drawBattle, drawLuckOf, type Echo, type EchoDraw, type EchoSetup } from "./echoes.ts";
export type { Hex } from "./hash.ts";
export type { BattleInputs, Entrant, Four, League, Pair, Side } from "./league.ts";
export { classic, type ClassicEvent, countersBetween } from "./leagues/classic/index.ts";
export {
  decodeTactics,
  encodeTactics,
  gauntlet,
  type GauntletEvent,
  type GauntletTactics,
} from "./leagues/gauntlet/index.ts";
export { leagueByRules, LEAGUES } from "./leagues/index.ts";
export { war, war2, type WarEvent } from "./leagues/war/index.ts";
export { battleSeed, type Luck, luckOf, type SeedInputs } from "./luck.ts";
export { matchTickets } from "./matchmaker/index.ts";
export { type Wait, waitOf } from "./matchmaker/wait.ts";
export { type Module, type ModuleId, moduleOf, MODULES, SLOTS } from "./modules.ts";
export { groupOf, type QueueClock, type Spread, spreadOf, type Ticket } from "./queue.ts";
export {
  bestSquads,
  type BotRating,
  rateBot,
  type RatedSquad,
  rateSquad,
  type WarRatings,
  warRatingsOf,
} from "./ratings/bots.ts";
export { rollReward } from "./reward.ts";
export { bracketOdds, type EntrantOdds } from "./simulation/odds.ts";
export type { Estimate, SimulationOptions } from "./simulation/runs.ts";
