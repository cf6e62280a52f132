// `botarena/client`. index.ts is the wider, internal surface.
import { leagueByName, LEAGUES } from "#rules";
import { checked, checkedAsync, list, object, optional, where, whole } from "#rules/arguments";
import * as is from "./arguments.ts";
import { connection, deployment, entry } from "./arguments.ts";
import * as client from "./index.ts";

// The arena

export { arenaAbi, beaconAbi, botsAbi, DeploymentFormatError, lensAbi, parseDeployment, refereeAbi } from "./index.ts";
export type { Abilities, ArenaParameters, Connection, Deployment, LeagueListing } from "./index.ts";
export type Overview = client.Overview & { readonly openBattleCount: number };

export const abilitiesOf = checked(client.abilitiesOf, () => ({ deployment }));
export const pinned = checkedAsync(client.pinned, () => ({ connection: is.node }));
export const readOverview = checkedAsync(
  // In some arenas the count takes another request, so the internal function leaves it out.
  async function readOverview(latest: client.Connection): Promise<Overview> {
    const atBlock = await client.pinned(latest);
    const [overview, openBattleCount] = await Promise.all([
      client.readOverview(atBlock),
      client.countOpenBattles(atBlock),
    ]);
    return { ...overview, openBattleCount };
  },
  () => ({ connection }),
);
export const readCredit = checkedAsync(client.readCredit, () => ({ connection, account: is.address }));
export const readPrices = checkedAsync(client.readPrices, () => ({ connection }));
export const atPrices = checked(client.atPrices, () => ({ deployment, prices: is.prices }));

// Bots

export type { Bot } from "./index.ts";

export const readBots = checkedAsync(client.readBots, () => ({ connection, ids: list(is.id) }));
export const readBotsOf = checkedAsync(client.readBotsOf, () => ({ connection, owner: is.address }));
export const isReady = checked(client.isReady, () => ({
  bot: object({ entered: is.flag, readyAt: is.time }),
  now: is.now,
}));
export const isFree = checked(client.isFree, () => ({
  bot: object({ entered: is.flag, lockedUntil: is.time }),
  now: is.now,
}));
export const fighterOf = checked(client.fighterOf, () => ({
  bot: object({ ...is.token, bornAt: is.time, ...is.cooldown }),
  now: is.now,
  times: is.restTimes,
}));

// Tickets

export type { QueuedTicket, TicketMode, TicketResult, WaitOptions } from "./index.ts";

export const readQueue = checkedAsync(client.readQueue, () => ({ connection }));
export const waitForResult = checkedAsync(client.waitForResult, () => ({
  connection,
  ticket: is.botId,
  options: optional(object({ final: optional(is.flag), fromBlock: optional(is.big), signal: is.signal })),
}));

// Battles

export { MissingHistoryError } from "./index.ts";
export type { Battle, BattleKind, BattleResult, BattleStatus, EchoBattle } from "./index.ts";

export const readBattles = checkedAsync(client.readBattles, () => ({ connection, ids: list(is.id) }));
export const readOpenBattles = checkedAsync(client.readOpenBattles, () => ({ connection }));
export const readDisputableBattles = checkedAsync(client.readDisputableBattles, () => ({
  connection,
  options: optional(object({ settledAfter: optional(is.id) })),
}));
export const readBattleInputs = checkedAsync(client.readBattleInputs, () => ({
  connection,
  battle: object({ id: is.id, startedAt: is.seconds }),
}));
export const askReferee = checkedAsync(client.askReferee, () => ({
  connection: is.node,
  referee: is.contract,
  inputs: is.refereeInputs,
  seed: is.hash,
}));

// Echoes

export type { Pool, PoolEcho } from "./index.ts";

export const isEchoBattle = checked(client.isEchoBattle, () => ({ battle: object({ id: is.id }) }));
export const readPool = checkedAsync(client.readPool, () => ({
  connection,
  pool: object({ league: is.leagueId, class: is.poolClass }),
  options: optional(object({ most: optional(is.count) })),
}));
export const drawEchoBattles = checkedAsync(
  function drawEchoBattles(connection: client.Connection, requests: readonly client.DrawRequest[]) {
    return client.drawBattles(connection, requests);
  },
  () => ({
    connection,
    requests: list(
      object({
        battle: object({ league: is.leagueId, echo: object({ ...is.echoSetup, class: is.poolClass }) }),
        rules: object({ tacticsCount: whole(1) }),
        seed: is.word,
      }),
    ),
  }),
);

// Writes

export { contractErrorOf, RecipientError, TransactionRevertedError } from "./index.ts";
export type { Call, ContractError, Entry, RecipientKind, Wallet } from "./index.ts";

export const buyCall = checked(client.buyCall, () => ({ deployment, count: whole(1, client.MAX_STARTERS) }));
export const enterCall = checked(client.enterCall, () => ({ deployment, entry }));
export const enterManyCall = checked(client.enterManyCall, () => ({
  deployment,
  entries: list(entry, 1, client.MAX_ENTRIES),
}));
export const fightEchoesCall = checked(client.fightEchoesCall, () => ({ deployment, entry }));
export const forgeCall = checked(client.forgeCall, () => ({
  deployment,
  parents: list(object(is.token), 3, 3),
  modules: is.modules,
}));
export const transferCall = checked(client.transferCall, () => ({
  deployment,
  from: is.address,
  to: is.address,
  id: is.botId,
}));
export const checkRecipient = checkedAsync(client.checkRecipient, () => ({
  connection,
  from: is.address,
  to: is.address,
  id: is.botId,
}));
export const arenaCall = checked(client.arenaCall, () => ({
  deployment,
  functionName: is.arenaFunction,
  args: is.arenaArguments,
  value: optional(is.big),
}));
export const send = checkedAsync(client.send, () => ({
  wallet: object({ request: is.callable, account: object({ address: is.contract }) }),
  call: object({ to: is.contract, data: is.hex, value: is.big }),
}));
export const explainContractError = checked(client.explainContractError, () => ({
  error: object({ errorName: is.text }),
}));

// Hosting cups

export { CUP_FAULTS, cupsAbi, namesAbi, NoCupsError, NoSuchCupError } from "./index.ts";
export type {
  Cup,
  CupEntry,
  CupFault,
  CupFormat,
  CupPayout,
  CupPick,
  CupPlan,
  CupStage,
  CupStep,
  CupTerms,
  CupVerification,
  CupWaitOptions,
  CupWork,
  CupWorker,
  ReplayableFight,
  SealedEntry,
  SeenCup,
} from "./index.ts";

const cupId = whole(1, 2 ** 32 - 1);
const numbered = object({ id: cupId });
const league = where("a league's key or rules, such as war", (name) => !!leagueByName(LEAGUES, String(name)));
const secret = where(
  "the 32 hex digits of a link's key",
  (text) => typeof text === "string" && client.isLinkSecret(text),
);
const terms = object({ rules: is.text, closesAt: is.seconds, stake: is.big, prize: is.big });
const cup = object({ id: cupId, rules: is.text, entries: list(object()) });
const seenCup = object({ id: cupId, rules: is.text, entries: list(object()), seenAt: is.seconds });
const sealed = object({ seal: is.hash, round: whole(1), ciphertext: is.hex, pass: is.hex });

export const cupTermsOf = checked(client.cupTermsOf, () => ({
  deployment,
  plan: object({ league, closesAt: whole(0, 2 ** 40 - 1), ...is.cupChoices() }),
}));
export const hostCupCall = checked(client.hostCupCall, () => ({ deployment, terms, own: optional(sealed) }));
export const hostedCupId = checked(client.hostedCupId, () => ({
  deployment,
  receipt: object({ logs: list(object()) }),
}));
export const callOffCupCall = checked(client.callOffCupCall, () => ({
  deployment,
  cup: numbered,
  refundTo: optional(is.address),
}));
export { createLinkSecret } from "./index.ts";
export const linkKeyOf = checked(client.linkKeyOf, () => ({ secret }));
export const cupLinkOf = checked(client.cupLinkOf, () => ({ site: is.origin, id: cupId, secret: optional(secret) }));
export const parseCupLink = checked(client.parseCupLink, () => ({ link: is.text }));

// Entering cups

export const sealEntry = checkedAsync(client.sealEntry, () => ({
  deployment,
  cup: terms,
  pick: object({
    entrant: is.address,
    squad: list(object({ id: optional(is.botId), modules: optional(is.modules) }), 1),
    tactics: optional(whole()),
    linkSecret: optional(secret),
  }),
}));
export const enterCupCall = checked(client.enterCupCall, () => ({ deployment, cup, entry: sealed }));
export const changeEntryCall = checked(client.changeEntryCall, () => ({ deployment, cup: numbered, entry: sealed }));
export const leaveCupCall = checked(client.leaveCupCall, () => ({ deployment, cup: numbered, refundTo: is.address }));
export const openEntryCall = checked(client.openEntryCall, () => ({ deployment, cup: seenCup, secret: is.hash }));
export const readCupCredit = checkedAsync(client.readCupCredit, () => ({ connection, account: is.address }));
export const withdrawCupCreditCall = checked(client.withdrawCupCreditCall, () => ({ deployment, to: is.address }));

// Following cups

export const readCup = checkedAsync(client.readCup, () => ({ connection, id: cupId }));
export const readNewestCups = checkedAsync(client.readNewestCups, () => ({
  connection,
  page: optional(object({ before: optional(cupId), limit: optional(whole(1)) })),
}));
export const cupStageOf = checked(client.cupStageOf, () => ({ deployment, cup, now: is.now }));
export const fightsOf = checked(client.fightsOf, () => ({ cup }));
export const potOf = checked(client.potOf, () => ({ cup }));
export const payoutsOf = checked(client.payoutsOf, () => ({ deployment, cup }));
export const nextCupWork = checkedAsync(client.nextCupWork, () => ({
  connection,
  cup: seenCup,
  worker: object({ role: is.oneOf(["keeper", "anyone", "watcher"]), roundOf: is.callable, gas: optional(whole(1)) }),
}));
export const waitForCup = checkedAsync(client.waitForCup, () => ({
  connection,
  id: cupId,
  options: optional(object({ stages: optional(list(is.text)), fromBlock: optional(is.big), signal: is.signal })),
}));
export const verifyCup = checkedAsync(client.verifyCup, () => ({ connection, id: cupId }));

// Nicknames

export const setNicknameCall = checked(client.setNicknameCall, () => ({ deployment, name: is.text }));
export const readNicknames = checkedAsync(client.readNicknames, () => ({ connection, accounts: list(is.address) }));
export const readNicknameHolders = checkedAsync(client.readNicknameHolders, () => ({
  connection,
  names: list(is.text),
}));

// drand. Its curve is large, so these are also marked `__PURE__`, by which any bundler drops them if unused.

export { BadSignatureError, QUICKNET, RelayError } from "./index.ts";
export type { DrandChain, SignedRound } from "./index.ts";

const [round, chain] = [whole(), object({ publicKey: is.text })];
const relayed = { chain: object({ chainHash: is.text, publicKey: is.text }), relay: is.url, round, signal: is.signal };
export const verifyRound = /* @__PURE__ */ checked(client.verifyRound, () => ({ chain, round }));
export const fetchRound = /* @__PURE__ */ checkedAsync(client.fetchRound, () => relayed);
export const timeOfRound = checked(client.timeOfRound, () => ({
  chain: object({ genesisTime: is.seconds, period: is.step }),
  round,
}));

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
      ladder: checkedAsync(api.ladder, () => ({ query })),
      standing: checkedAsync(api.standing, () => ({ owner: is.contract, query })),
      names: checkedAsync(api.names, () => ({ owners: list(is.contract) })),
      watch: checked(api.watch, () => ({ onUpdate: is.callable, onLost: is.callback, kind: optional(is.kind) })),
    };
  },
  () => ({ origin: optional(is.origin) }),
);
