import { inspect } from "node:util";
import { expect } from "chai";
import { createClient, createWalletClient, custom, zeroAddress, zeroHash } from "viem";
import { DEVELOPMENT_BEACON, LOCAL_PARAMETERS, signDevelopmentRound } from "#client";
import { rejectionOf, startMock } from "../../../test/support/operator.ts";
import { frozenJson } from "../../../test/support/releases.ts";
import * as rules from "../../rules/src/public.ts";
import * as client from "../src/public.ts";
import { cupCallsWith } from "./cup-calls.ts";

const ASKED = "The node was asked.";
const transport = custom({ request: () => Promise.reject(new Error(ASKED)) }, { retryCount: 0 });
const node = createClient({ transport, pollingInterval: 0 });
const wallet = createWalletClient({ transport, account: zeroAddress });
const firstRelease = client.parseDeployment(frozenJson(1, "deployment.json"));
const deployment = { ...firstRelease, parameters: LOCAL_PARAMETERS };
const connection = { client: node, deployment, blockNumber: 1n };

const { gauntlet2: league, war } = rules;
const seed = zeroHash;
const traits = rules.starterTraits(1);
const { modules } = traits;
const fighter = (id: number) => ({ id, ...traits, bornAt: 0, heat: 0 });
const entrant = (id: number) => ({ squad: [fighter(id)], tactics: 0 });
const echo = (id: number) => ({ ...entrant(id), startedAt: 0 });
const three = [1, 2, 3].map(fighter);
const battle = { startedAt: 0, entrants: [1, 2, 3, 4].map(entrant) };
const setup = { ticket: echo(1), poolSize: 1, poolFloor: 1 };
const setting = { generation: 3, startedAt: 0, days: 1, rivals: [entrant(2)] };
const options = { runs: 1, seed: 1, onProgress: () => undefined };
const times = { disputeWindow: 1, cooldownMinute: 1 };
const ticket = { id: 1, league: 0, owner: zeroAddress, group: 0, enteredAt: 0 };
const clock = { now: 1, spreadStep: 1 };
const result = { seating: 0, verdict: 0 };
const bot = { ...fighter(1), entered: false, readyAt: 0, lockedUntil: 0 };
const entry = { league: 1, squad: [1], tactics: 0, mode: "now" };
const chain = DEVELOPMENT_BEACON;
const cups = cupCallsWith(connection);

/** Right arguments for every public function, by name and in order. */
function callsWith(relay: string): Record<string, Record<string, unknown>> {
  return {
    moduleOf: { id: 0 },
    powerOf: { generation: 3 },
    starterTraits: { id: 1 },
    traitsOf: { genes: rules.genesOf(traits) },
    genesOf: { bot: traits },
    botNameOf: { bot: traits },
    fullNameOf: { bot: fighter(1) },
    playerNameOf: { address: zeroAddress },
    forgeTraits: { parents: three, modules },
    forgeableBuilds: { parents: three },
    findParents: { bots: three, modules },
    leagueByRules: { rules: "war/1" },
    countersBetween: { mine: traits, yours: traits },
    encodeTactics: { tactics: { fleeBelow: 1, defendBelow: 2 } },
    decodeTactics: { tactics: 1 },
    defaultTactics: { league },
    gauntletStatsOf: { league, bot: traits },
    gauntletWeekAt: { league, time: 1 },
    battleSeed: { inputs: { randomness: seed, chainId: 1, arena: zeroAddress, battleId: 1 } },
    luckOf: { seed },
    drawLots: { inputs: battle, seed, terms: { version: 3 } },
    playBracket: { league, battle, luck: rules.luckOf(seed), options: { log: true } },
    classOf: { squad: three },
    drawLuckOf: { seed },
    drawBattle: { league, setup, luck: rules.drawLuckOf(seed), echoAt: () => echo(2) },
    isWild: { fighter: fighter(1) },
    botIdOf: { fighter: fighter(1) },
    pairingsOf: result,
    championOf: result,
    recordOf: { ...result, entrant: 0 },
    rollReward: { seed, fighters: three },
    rewardOdds: { fighters: three },
    cooldownAfter: { heatAtEntry: 0, settledAt: 1, times },
    heatAt: { cooldown: { heat: 1, readyAt: 0 }, now: 1, times },
    weightOf: { record: { wins: 1, losses: 1 } },
    groupOf: { weights: [1] },
    spreadOf: { ticket, clock },
    matchTickets: { tickets: [ticket], clock },
    waitOf: { ticket, queue: [ticket], clock },
    bracketOdds: { league, battle, options },
    ticketOdds: { league, ticket: echo(1), against: { size: 1, floor: 1, echoes: [echo(2)] }, options },
    bestBuild: { league, setting, options },
    judgeBuild: { league, build: entrant(1), setting, options },
    warRatingsOf: { league: war },
    rateBot: { bot: traits },
    rateSquad: { squad: three },
    bestSquads: { bots: three, count: 1 },

    abilitiesOf: { deployment },
    pinned: { connection },
    readOverview: { connection },
    readCredit: { connection, account: zeroAddress },
    readPrices: { connection },
    atPrices: { deployment, prices: { entryFee: 1n, starterPrice: 1n, keeperShare: 1n, forgePrice: 1n } },
    readBots: { connection, ids: [1] },
    readBotsOf: { connection, owner: zeroAddress },
    isReady: { bot, now: 1 },
    isFree: { bot, now: 1 },
    fighterOf: { bot, now: 1, times },
    readQueue: { connection },
    waitForResult: { connection, ticket: 1, options: { final: true, fromBlock: 1n, signal: undefined } },
    readBattles: { connection, ids: [1] },
    readOpenBattles: { connection },
    readDisputableBattles: { connection, options: { settledAfter: 1 } },
    readBattleInputs: { connection: { ...connection, deployment: firstRelease }, battle: { id: 1, startedAt: 1 } },
    askReferee: { connection, referee: zeroAddress, inputs: battle, seed },
    isEchoBattle: { battle: { id: 1 } },
    readPool: { connection, pool: { league: 0, class: 3 }, options: { most: 1 } },
    drawEchoBattles: {
      connection,
      requests: [{ battle: { league: 1, echo: { ...setup, class: 3 } }, rules: league, seed }],
    },
    buyCall: { deployment, count: 1 },
    enterCall: { deployment, entry },
    enterManyCall: { deployment, entries: [entry, entry] },
    fightEchoesCall: { deployment, entry },
    forgeCall: { deployment, parents: three, modules },
    transferCall: { deployment, from: zeroAddress, to: zeroAddress, id: 1 },
    checkRecipient: { connection, from: zeroAddress, to: `0x${"ab".repeat(20)}`, id: 1 },
    arenaCall: { deployment, functionName: "leaveQueue", args: [1, zeroAddress], value: 0n },
    send: { wallet, call: { to: zeroAddress, data: "0x", value: 0n } },
    explainContractError: { error: { errorName: "EnforcedPause" } },
    verifyRound: { chain, round: 1, signature: signDevelopmentRound(1) },
    fetchRound: { chain, relay, round: 1, signal: new AbortController().signal },
    timeOfRound: { chain, round: 1 },
    createApi: { origin: relay },
    ...cups.calls,
  };
}

const library: Record<string, any> = { ...rules, ...client };

/** No argument can be any of these. */
const NEVER_RIGHT = [NaN, true, Symbol("junk"), Promise.resolve()];
/** Some may be right here and there, or in a field that is not read. */
const SUSPECT = [undefined, null, NaN, -1, 1.5, 2 ** 60, "abc", {}, []];
/** Nobody writes these by hand. */
const WHOLE = new Set<unknown>([league, war, node, wallet, deployment, firstRelease, chain, ...cups.whole]);

/** The value with each of its parts in turn, at any depth, replaced by each suspect. */
function* spoilt(value: any): Generator<unknown> {
  yield* SUSPECT;
  if (typeof value !== "object" || WHOLE.has(value)) return;
  for (const key of Object.keys(value)) {
    for (const part of spoilt(value[key])) yield Object.assign(Array.isArray(value) ? [] : {}, value, { [key]: part });
  }
}

function hasNaN(value: unknown) {
  return inspect(value, { depth: 3 }).includes("NaN");
}

/** What a call threw. Nothing, if it gave an answer or came as far as the node. */
async function problemOf(name: string, args: Record<string, unknown>) {
  try {
    const answer = await library[name](...Object.values(args));
    return hasNaN(answer) && !hasNaN(args) ? "It gave NaN." : undefined;
  } catch (error: any) {
    return error.message.includes(ASKED) ? undefined : `${error.name}: ${error.message}`;
  }
}

describe("The arguments of the public functions", () => {
  let mock: Awaited<ReturnType<typeof startMock>>;
  before(async () => void (mock = await startMock(() => ({ status: 404 }))));
  after(() => mock.close());

  for (const name of Object.keys(callsWith(""))) {
    it(`${name} names a wrong one, and fails on none in another way`, async () => {
      const right = callsWith(mock.url)[name]!;
      expect(await problemOf(name, right)).to.equal(undefined);
      for (const [argument, value] of Object.entries(right)) {
        // A signature comes from a relay, so any wrong one is a BadSignatureError.
        const naming =
          argument === "signature"
            ? /^BadSignatureError: The signature /
            : new RegExp(`^RangeError: ${name}: ${argument}\\S* must be .+, not .+\\.$`);
        const problemWith = (wrong: unknown) => problemOf(name, { ...right, [argument]: wrong });
        for (const wrong of NEVER_RIGHT) expect(await problemWith(wrong), inspect(wrong)).to.match(naming);
        for (const suspect of spoilt(value)) {
          const problem = await problemWith(suspect);
          if (problem) expect(problem, inspect(suspect)).to.match(naming);
        }
      }
    });
  }

  const { bracketOdds, playBracket, ticketOdds, judgeBuild, gauntletStatsOf, warRatingsOf, enterCall, forgeCall } =
    library;
  const key = `0x${"ab".repeat(32)}`;
  const MISTAKES: Record<string, () => unknown> = {
    "bracketOdds: battle.entrants must be a list of 4, not a list of 3.": () =>
      bracketOdds(league, { ...battle, entrants: battle.entrants.slice(1) }, options),
    'bracketOdds: league must be a league, such as leagueByRules gives, not "war".': () => bracketOdds("war"),
    "playBracket: battle.entrants[0].squad must be a list of 3, not a list of 1.": () => playBracket(war, battle),
    "ticketOdds: against.waiting must be a list of 0 to 3, not a list of 4.": () =>
      ticketOdds(league, echo(5), { waiting: battle.entrants, strangers: [] }, options),
    [`judgeBuild: build.squad[0].modules[0] must be the id of a Head module, not ${modules[6]}.`]: () =>
      judgeBuild(league, { squad: [{ modules: modules.toReversed() }] }),
    "league must be a version of Gauntlet, not war/1.": () => gauntletStatsOf(war, traits),
    "league must be a version of War, not gauntlet/2.": () => warRatingsOf(league),
    "rateBot: bot must be { generation, modules }, not 7.": () => warRatingsOf(war).rateBot(7),
    'enterCall: entry.mode must be one of live, patient, now, not "echo".': () =>
      enterCall(deployment, { ...entry, mode: "echo" }),
    "parents must be three different bots, not 1, 1, 2.": () => forgeCall(deployment, [1, 1, 2].map(fighter), modules),
    "buyCall: count must be a whole number from 1 to 50, not 51.": () => library.buyCall(deployment, 51n),
    'arenaCall: functionName must be the name of a function of this arena, not "forge".': () =>
      library.arenaCall(client.parseDeployment(frozenJson(1, "deployment.json")), "forge", []),
    "readBots: ids[1] must be a whole number from 0 to 4294967295, not 1.5.": () =>
      client.readBots(connection, [1, 1.5]),
    "readOverview: connection must be awaited, not a promise.": () => library.readOverview(client.pinned(connection)),
    "readCredit: account must be an address, in lower case or with a right checksum, not a text of 66 characters.":
      () => library.readCredit(connection, key),
    "ladder: query must be { league, season }, not undefined.": () => library.createApi(mock.url).ladder(),
    'standing: owner must be an address, not "me".': () => library.createApi(mock.url).standing("me", { league: 0 }),
    "watch: onUpdate must be a function, not undefined.": () => library.createApi(mock.url).watch(),
  };
  for (const [message, mistake] of Object.entries(MISTAKES)) {
    it(`says: ${message}`, async () => {
      expect(await rejectionOf(Promise.resolve().then(mistake))).to.include({ name: "RangeError", message });
    });
  }

  it("rejects the promise of a read, and does not throw before it", async () => {
    expect((await rejectionOf(library.readBattles(connection, 1))).name).to.equal("RangeError");
  });

  /** A copy with every whole number in it, at any depth, in another form. */
  function inForm(value: any, form: (number: number) => unknown): unknown {
    if (Number.isInteger(value)) return form(value);
    if (value?.constructor !== Object && !Array.isArray(value)) return value;
    const parts = Object.entries(value).map(([key, part]) => [key, WHOLE.has(part) ? part : inForm(part, form)]);
    return Object.freeze(Object.assign(Array.isArray(value) ? [] : {}, Object.fromEntries(parts)));
  }

  for (const form of [BigInt, String]) {
    it(`takes a ${form.name} for a number, in every function that needs no node, and changes no argument`, () => {
      const calls = callsWith("");
      const names = ["buyCall", "enterCall", "enterManyCall", "forgeCall", "transferCall", "fighterOf", "timeOfRound"];
      for (const name of [...Object.keys(rules).filter((name) => name in calls), ...names]) {
        const right = calls[name]!;
        const shown = (args: unknown) => inspect(library[name](...Object.values(args!)), { depth: 9 });
        // These give back fields that they do not read, as they came.
        if (["findParents", "rateSquad", "bestSquads"].includes(name)) shown(inForm(right, form));
        else expect(shown(inForm(right, form)), name).to.equal(shown(right));
      }
    });
  }

  it("takes an event's id, a block's number and a seed as viem and ethers give them", async () => {
    expect(await problemOf("readBattles", { connection: { ...connection, blockNumber: 1 }, ids: [1n] })).to.equal(
      undefined,
    );
    expect(await problemOf("waitForResult", { connection, ticket: 1n })).to.equal(undefined);
    expect(library.luckOf(25n).seating).to.equal(1);
    expect(library.genesOf({ ...traits, modules: Uint8Array.from(modules) })).to.equal(rules.genesOf(traits));
    expect(library.arenaCall(deployment, "pause")).to.deep.equal(client.arenaCall(deployment, "pause", []));
  });

  it("lets the fields that a league never reads be left out, and no others", () => {
    const entrants = [1, 2, 3, 4].map((id) => ({ squad: [{ id, ...traits }] }));
    const luck = rules.luckOf(seed);
    expect(playBracket(rules.classic, { entrants }, luck)).to.deep.equal(playBracket(rules.classic, battle, luck));
    expect(() => playBracket(league, { entrants }, luck)).to.throw("battle.entrants[0].squad[0].bornAt must be");
  });

  it("gives back the very objects that it was given", () => {
    expect(rules.findParents(three, modules)).to.have.members(three);
  });
});
