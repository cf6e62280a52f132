// `botarena/client`. Every name here is kept in all later releases; index.ts is the wider, internal surface.
export { type Api, ApiError, type BattleQuery, createApi, type LeagueQuery, type PageQuery } from "./api/client.ts";
export type {
  ApiBattle,
  ApiBot,
  ApiBotWithHistory,
  ApiHealth,
  ApiPage,
  ApiQueue,
  ApiTicket,
  ApiUpdate,
  RankedBot,
  RankedPlayer,
} from "./api/types.ts";
export { arenaCall, buyCall, type Call, enterCall, type Entry } from "./calls.ts";
export { type Connection, pinned } from "./connection.ts";
export { type Deployment, DeploymentFormatError, parseDeployment } from "./deployment.ts";
export { type DrandChain, QUICKNET, timeOfRound } from "./drand/chain.ts";
export { fetchRound, RelayError } from "./drand/relay.ts";
export { BadSignatureError, type SignedRound, verifyRound } from "./drand/signature.ts";
export { type ContractError, contractErrorOf, explainContractError } from "./errors.ts";
export { arenaAbi, beaconAbi, botsAbi, lensAbi, refereeAbi } from "./generated/abis.ts";
export type { ArenaParameters } from "./parameters.ts";
export { type LeagueListing, type Overview, readCredit, readOverview } from "./reads/arena.ts";
export {
  type Battle,
  type BattleResult,
  type BattleStatus,
  type LiveBattle,
  readBattles,
  readDisputableBattles,
  readOpenBattles,
} from "./reads/battles.ts";
export { type Bot, readBots, readBotsOf } from "./reads/bots.ts";
export { MissingHistoryError, readBattleInputs } from "./reads/inputs.ts";
export { type QueuedTicket, readQueue } from "./reads/queue.ts";
export { askReferee } from "./reads/referee.ts";
