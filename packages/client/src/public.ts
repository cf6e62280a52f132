// `botarena/client`. Every name here is kept in all later releases; index.ts is the wider, internal surface.
export {
  type AnyBattleQuery,
  type Api,
  ApiError,
  type BattleQuery,
  type BotRankingQuery,
  createApi,
  type LeagueQuery,
  type PageQuery,
  type QueueQuery,
  type RankingQuery,
} from "./api/client.ts";
export type {
  ApiAnyBattle,
  ApiBattle,
  ApiBot,
  ApiBotWithHistory,
  ApiHealth,
  ApiPage,
  ApiPrices,
  ApiQueue,
  ApiTicket,
  ApiUpdate,
  RankedBot,
  RankedPlayer,
} from "./api/types.ts";
export { arenaCall, buyCall, type Call, enterCall, enterManyCall, type Entry } from "./calls.ts";
export { type Connection, pinned } from "./connection.ts";
export { type Deployment, DeploymentFormatError, parseDeployment } from "./deployment.ts";
export { type DrandChain, QUICKNET, timeOfRound } from "./drand/chain.ts";
export { fetchRound, RelayError } from "./drand/relay.ts";
export { BadSignatureError, type SignedRound, verifyRound } from "./drand/signature.ts";
export { type ContractError, contractErrorOf, explainContractError } from "./errors.ts";
export { arenaAbi, beaconAbi, botsAbi, lensAbi, refereeAbi } from "./generated/abis.ts";
export type { ArenaParameters } from "./parameters.ts";
export { atPrices, type LeagueListing, type Overview, readCredit, readOverview, readPrices } from "./reads/arena.ts";
export {
  type Battle,
  type BattleResult,
  type BattleStatus,
  type EchoBattle,
  isEchoBattle,
  type LiveBattle,
  readAllDisputableBattles,
  readAllOpenBattles,
  readBattles,
  readDisputableBattles,
  readOpenBattles,
} from "./reads/battles.ts";
export { type Bot, readBots, readBotsOf } from "./reads/bots.ts";
export { drawEchoBattles, type Pool, type PoolEcho, readPool } from "./reads/echoes.ts";
export { MissingHistoryError, readBattleInputs } from "./reads/inputs.ts";
export { type QueuedTicket, readQueue, readWaitingTickets, type WaitingTicket } from "./reads/queue.ts";
export { askReferee } from "./reads/referee.ts";
export type { TicketMode } from "./words.ts";
