// `botarena/client`. index.ts is the wider, internal surface.
import { checked, checkedAsync, list, object, optional, whole } from "#rules/arguments";
import * as is from "./arguments.ts";
import { connection } from "./arguments.ts";
import * as client from "./index.ts";

// The arena

export { arenaAbi, beaconAbi, botsAbi, DeploymentFormatError, lensAbi, parseDeployment, refereeAbi } from "./index.ts";
export type { Abilities, ArenaParameters, Connection, Deployment, LeagueListing } from "./index.ts";
export type Overview = client.Overview & { readonly openBattleCount: number };

export const abilitiesOf = checked(client.abilitiesOf, { deployment: is.deployment });
export const pinned = checkedAsync(client.pinned, { connection: is.node });
export const readOverview = checkedAsync(
  // The count is a call of its own in some arenas, which our own programs spare themselves.
  async function readOverview(latest: client.Connection): Promise<Overview> {
    const atBlock = await client.pinned(latest);
    const [overview, openBattleCount] = await Promise.all([
      client.readOverview(atBlock),
      client.countOpenBattles(atBlock),
    ]);
    return { ...overview, openBattleCount };
  },
  { connection },
);
export const readCredit = checkedAsync(client.readCredit, { connection, account: is.address });
export const readPrices = checkedAsync(client.readPrices, { connection });
export const atPrices = checked(client.atPrices, { deployment: is.deployment, prices: is.prices });

// Bots

export type { Bot } from "./index.ts";

export const readBots = checkedAsync(client.readBots, { connection, ids: list(is.id) });
export const readBotsOf = checkedAsync(client.readBotsOf, { connection, owner: is.address });
export const isReady = checked(client.isReady, { bot: object({ entered: is.flag, readyAt: is.time }), now: is.now });
export const isFree = checked(client.isFree, { bot: object({ entered: is.flag, lockedUntil: is.time }), now: is.now });
export const fighterOf = checked(client.fighterOf, {
  bot: object({ ...is.token, bornAt: is.time, ...is.cooldown }),
  now: is.now,
  times: is.restTimes,
});

// Tickets

export type { QueuedTicket, TicketMode, TicketResult, WaitOptions } from "./index.ts";

export const readQueue = checkedAsync(client.readQueue, { connection });
export const waitForResult = checkedAsync(client.waitForResult, {
  connection,
  ticket: is.botId,
  options: optional(object({ final: optional(is.flag), fromBlock: optional(is.big), signal: is.signal })),
});

// Battles

export { MissingHistoryError } from "./index.ts";
export type { Battle, BattleKind, BattleResult, BattleStatus, EchoBattle } from "./index.ts";

export const readBattles = checkedAsync(client.readBattles, { connection, ids: list(is.id) });
export const readOpenBattles = checkedAsync(client.readOpenBattles, { connection });
export const readDisputableBattles = checkedAsync(client.readDisputableBattles, {
  connection,
  options: optional(object({ settledAfter: optional(is.id) })),
});
export const readBattleInputs = checkedAsync(client.readBattleInputs, {
  connection,
  battle: object({ id: is.id, startedAt: is.seconds }),
});
export const askReferee = checkedAsync(client.askReferee, {
  connection: is.node,
  referee: is.contract,
  inputs: is.refereeInputs,
  seed: is.hash,
});

// Echoes

export type { Pool, PoolEcho } from "./index.ts";

export const isEchoBattle = checked(client.isEchoBattle, { battle: object({ id: is.id }) });
export const readPool = checkedAsync(client.readPool, {
  connection,
  pool: object({ league: is.leagueId, class: is.poolClass }),
  options: optional(object({ most: optional(is.count) })),
});
export const drawEchoBattles = checkedAsync(
  function drawEchoBattles(connection: client.Connection, requests: readonly client.DrawRequest[]) {
    return client.drawBattles(connection, requests);
  },
  {
    connection,
    requests: list(
      object({
        battle: object({ league: is.leagueId, echo: object({ ...is.echoSetup, class: is.poolClass }) }),
        rules: object({ tacticsCount: whole(1) }),
        seed: is.word,
      }),
    ),
  },
);

// Writes

export { contractErrorOf, RecipientError, TransactionRevertedError } from "./index.ts";
export type { Call, ContractError, Entry, RecipientKind, Wallet } from "./index.ts";

const { deployment, entry } = is;
export const buyCall = checked(client.buyCall, { deployment, count: whole(1, client.MAX_STARTERS) });
export const enterCall = checked(client.enterCall, { deployment, entry });
export const enterManyCall = checked(client.enterManyCall, { deployment, entries: list(entry, 1, client.MAX_ENTRIES) });
export const fightEchoesCall = checked(client.fightEchoesCall, { deployment, entry });
export const forgeCall = checked(client.forgeCall, {
  deployment,
  parents: list(object(is.token), 3, 3),
  modules: is.modules,
});
export const transferCall = checked(client.transferCall, {
  deployment,
  from: is.address,
  to: is.address,
  id: is.botId,
});
export const checkRecipient = checkedAsync(client.checkRecipient, {
  connection,
  from: is.address,
  to: is.address,
  id: is.botId,
});
export const arenaCall = checked(client.arenaCall, {
  deployment,
  functionName: is.arenaFunction,
  args: is.arenaArguments,
  value: optional(is.big),
});
export const send = checkedAsync(client.send, {
  wallet: object({ request: is.callable, account: object({ address: is.contract }) }),
  call: object({ to: is.contract, data: is.hex, value: is.big }),
});
export const explainContractError = checked(client.explainContractError, { error: object({ errorName: is.text }) });

// Cups and nicknames

export * from "./cups/public.ts";

// drand. Its curve is large, so these also carry the mark that every bundler knows.

export { BadSignatureError, QUICKNET, RelayError } from "./index.ts";
export type { DrandChain, SignedRound } from "./index.ts";

const [round, chain] = [whole(), object({ publicKey: is.text })];
const relayed = { chain: object({ chainHash: is.text, publicKey: is.text }), relay: is.url, round, signal: is.signal };
export const verifyRound = /* @__PURE__ */ checked(client.verifyRound, { chain, round });
export const fetchRound = /* @__PURE__ */ checkedAsync(client.fetchRound, relayed);
export const timeOfRound = checked(client.timeOfRound, {
  chain: object({ genesisTime: is.seconds, period: is.step }),
  round,
});

// The indexer's API

export { ApiError } from "./index.ts";
export type * from "./api/client.ts";
export type * from "./api/types.ts";

/** The server names a wrong argument in an `ApiError`. These would fail before it is asked, or in silence. */
export const createApi = checked(
  function createApi(origin?: string): client.Api {
    const api = client.createApi(origin);
    const query = object({ league: is.leagueId, season: optional(is.text) });
    return {
      ...api,
      ladder: checkedAsync(api.ladder, { query }),
      standing: checkedAsync(api.standing, { owner: is.contract, query }),
      names: checkedAsync(api.names, { owners: list(is.contract) }),
      watch: checked(api.watch, { onUpdate: is.callable, onLost: is.callback, kind: optional(is.kind) }),
    };
  },
  { origin: optional(is.origin) },
);
