import { expect } from "chai";
import { VOID_AFTER_SECONDS } from "#client";
import { forgeChoices, forgedGeneration, NEWEST_LEAGUES, matchTickets } from "#rules";
import {
  admin,
  arena,
  bots,
  DAY,
  deployment,
  EXTRAS,
  KEEPERS,
  liar,
  Mode,
  PRICES,
  stranger,
  TERMS,
} from "../support/arena.ts";
import { tryOut, wait } from "../support/chain.ts";
import {
  buy,
  foresee,
  forge,
  type Foursome,
  lieAboutTitle,
  matchOf,
  range,
  resultsOf,
  rulesOf,
  signedRound,
  start,
  won,
} from "../support/play.ts";
import { busyBots, EVERYONE, fightersOf, OWNERS, signerOf, type State } from "./state.ts";
import type { Turn } from "./turn.ts";

type Owner = (typeof OWNERS)[number];

function buyNow(turn: Turn, owner: Owner, count: number) {
  return buy(owner, count, turn.state.prices.inForce.starterPrice);
}

/** Tickets of the owner's rested bots, those still within a window first, with new ones to make up the squads. */
async function entriesOf(turn: Turn, owner: Owner, league: number, modes: number[]) {
  const { bots, time } = turn.state;
  const { squadSize, tacticsCount } = rulesOf(league);
  const needed = modes.length * squadSize;
  const rested = bots.filter((bot) => bot.owner === owner.address && !bot.entered && bot.readyAt <= time);
  const ids = rested
    .toSorted((a, b) => a.lockedUntil - b.lockedUntil)
    .slice(-needed)
    .map(({ id }) => id);
  if (ids.length < needed) ids.push(...(await buyNow(turn, owner, needed - ids.length)));
  return modes.map((mode) => ({
    mode,
    league,
    squad: ids.splice(0, squadSize),
    tactics: turn.between(0, tacticsCount - 1),
  }));
}

async function enterRested(turn: Turn, owner: Owner, league: number, mode: number) {
  await arena
    .connect(owner)
    .enterMany(await entriesOf(turn, owner, league, [mode]), { value: turn.state.prices.inForce.entryFee });
}

/** Every waiting ticket that may meet echoes some day, after one that is picked blindly. */
function echoMatchesOf(turn: Turn) {
  const { waiting, botCount } = turn.state;
  const tickets = [turn.id(waiting, botCount), ...waiting.filter(({ mode }) => mode !== "live").map(({ id }) => id)];
  return tickets.map((ticket) => matchOf([ticket]));
}

/** Three bots of one owner, free or not, and a pick of their modules that the rules may refuse. */
async function forgeAny(turn: Turn) {
  const owner = turn.pick(OWNERS);
  const owned = turn.state.bots.filter((bot) => bot.owner === owner.address && (!bot.entered || turn.oneIn(3)));
  if (owned.length < 3)
    return buyNow(turn, owner, 3).then((ids) => forge(owner, ids, undefined, turn.state.prices.inForce.forgePrice));
  const take = () => owned.splice(turn.between(0, owned.length - 1), 1)[0];
  const parents = [take(), take(), take()] as const;
  const traits = {
    generation: forgedGeneration(parents),
    modules: forgeChoices(parents).map((slot) => turn.pick(slot)),
  };
  return forge(
    owner,
    parents.map(({ id }) => id),
    traits,
    turn.state.prices.inForce.forgePrice,
  );
}

/** From a tenth to three times the first prices, and odd. Some break the inequality. */
function anyPrices(turn: Turn) {
  const around = (price: bigint) => (price * BigInt(turn.between(1, 30))) / 10n + BigInt(turn.between(0, 7));
  return {
    entryFee: around(2n * PRICES.entryFee),
    starterPrice: around(PRICES.starterPrice),
    forgePrice: around(PRICES.forgePrice),
    keeperShare: around(PRICES.keeperShare),
  };
}

function liveQueueOf({ waiting }: State) {
  return waiting.filter(({ mode }) => mode !== "now");
}

/** The queue's valid foursomes, after one that is picked blindly. */
function foursomesOf(turn: Turn) {
  const { waiting, time, botCount } = turn.state;
  const queue = liveQueueOf(turn.state);
  const valid = matchTickets(queue, { now: time, spreadStep: TERMS.spreadStep }).map((four) =>
    four.map(({ id }) => id),
  );
  return [range(0, 4).map(() => turn.id(waiting, botCount)), ...valid] as Foursome[];
}

/** A keeper with results for up to three battles, open or not. The liar mostly lies. */
async function batchOf(turn: Turn) {
  const { open, battleCount } = turn.state;
  const keeper = turn.oneIn(2) ? liar : turn.pick(KEEPERS);
  const ids = range(0, turn.between(1, 3)).map(() => turn.battleId(open));
  const battles = await Promise.all(ids.filter((id) => id <= battleCount).map(foresee));
  const echoBattles = battles.filter(({ origins }) => origins.length > 0);
  const victim = echoBattles.find(won) ?? echoBattles[0];
  const lie = victim && !turn.oneIn(3) ? lieAboutTitle(victim) : turn.between(0, 7);
  return { sender: arena.connect(keeper), results: await resultsOf(battles, keeper === liar ? lie : 0) };
}

/** A pause may come before any batch, and must not cost the keeper its results. */
async function runBatch(turn: Turn) {
  const { sender, results } = await batchOf(turn);
  if (!turn.state.paused && turn.oneIn(3)) await arena.pause();
  await sender.runBatch(...results, [...foursomesOf(turn), ...echoMatchesOf(turn)]).catch((error: Error) => {
    expect(error.message, "the refusal of a batch").not.to.include("EnforcedPause");
    throw error;
  });
}

function nowTickets({ waiting }: State) {
  return waiting.filter(({ mode }) => mode === "now");
}

/** An honest result is on its way when a reorg gives its battle's id to another ticket. */
async function reorg(turn: Turn) {
  const [orphaned, other] = nowTickets(turn.state);
  const keeper = turn.pick(KEEPERS.filter((each) => each !== liar));
  const orphan = other && (await tryOut(() => start([orphaned.id], keeper)));
  if (!orphan) return;
  await start([other.id], keeper);
  await arena.connect(keeper).settle(...(await resultsOf([orphan])));
}

/** The tickets that have waited out a grace period for live rivals. */
function longWaiting(state: State) {
  return liveQueueOf(state).filter(({ enteredAt }) => enteredAt + TERMS.gracePeriod <= state.time);
}

/** An owner switches to now and starts the battle in the same second, for the keeper's pay. */
async function switchAndStart(turn: Turn) {
  const ticket = turn.id(longWaiting(turn.state), turn.state.botCount);
  const owner = arena.connect(turn.ownerOf(ticket));
  await owner.fightNow(ticket);
  await owner.start([matchOf([ticket])]);
}

function openFor({ open, time }: State, seconds: number) {
  return open.filter(({ startedAt }) => startedAt + seconds <= time);
}

/** The fighters of lies that can be disputed, if they have not entered again. */
function idleSuspects(state: State) {
  const fighters = suspects(state).flatMap(fightersOf);
  return state.bots.filter(({ id, entered }) => fighters.includes(id) && !entered);
}

/** A fighter of a lie enters again before the dispute. */
async function fightOn(turn: Turn) {
  const [bot] = idleSuspects(turn.state);
  const league = turn.state.leagues.find(({ open, squadSize }) => open && squadSize === 1)?.id ?? 0;
  if (!bot) return;
  const entry = { mode: Mode.Now, league, squad: [bot.id], tactics: 0 };
  await arena.connect(signerOf(bot.owner)).enterMany([entry], { value: turn.state.prices.inForce.entryFee });
}

function suspects({ inWindow }: State) {
  return inWindow.filter(({ status, worker }) => status === "settled" && worker === liar.address);
}

/** Holds the contract to its word: a dispute is upheld if the result is wrong and in its window, and never else. */
async function dispute(turn: Turn) {
  const disputable = turn.state.inWindow.filter(({ status }) => status === "settled");
  const id = turn.battleId(turn.oneIn(4) ? disputable : suspects(turn.state));
  const battle = disputable.find((each) => each.id === id);
  const wrong = battle && battle.result!.verdict !== (await foresee(id)).verdict;
  // The refusal is caught here, because a run would let any named error pass.
  const outcome = await arena
    .connect(turn.pick(EVERYONE))
    .dispute(id)
    .then(() => "upheld", String);
  expect(outcome, `the dispute of battle ${id}`).to.match(
    wrong ? /^upheld$/ : /ResultIsRight|WrongBattleStatus|DisputeWindowClosed/,
  );
}

const { margin, gracePeriod, disputeWindow, spreadStep } = TERMS;
const WAITS = [
  1,
  margin,
  2 * TERMS.cooldownMinute,
  gracePeriod,
  margin + gracePeriod,
  disputeWindow - 1,
  disputeWindow,
  3 * spreadStep,
  2 * DAY,
  EXTRAS.priceNotice,
];

/** Each with its weight. An action may be refused, but only with a named error. */
export const ACTIONS: Record<string, [number, (turn: Turn) => Promise<unknown>]> = {
  buy: [1, (turn) => buyNow(turn, turn.pick(OWNERS), turn.between(1, 3))],
  enter: [2, (turn) => enterRested(turn, turn.pick(OWNERS), turn.league(), turn.between(Mode.Live, Mode.Now))],
  "enter as four": [
    8,
    async (turn) => {
      const league = turn.league();
      for (const owner of OWNERS.toSpliced(turn.between(0, 4), 1))
        await enterRested(turn, owner, league, turn.oneIn(6) ? Mode.Patient : Mode.Live);
    },
  ],
  "enter many": [
    4,
    async (turn) => {
      const owner = turn.pick(OWNERS);
      const entries = await entriesOf(turn, owner, turn.league(), [Mode.Now, turn.pick([Mode.Patient, Mode.Now])]);
      await arena.connect(owner).enterMany(entries, { value: 2n * turn.state.prices.inForce.entryFee });
    },
  ],
  "enter any bots": [
    3,
    (turn) => {
      const [owner, league] = [turn.pick(OWNERS), turn.league()];
      const owned = turn.state.bots.filter((bot) => bot.owner === owner.address);
      const squad = range(0, rulesOf(league).squadSize).map(() => turn.id(owned, turn.state.botCount));
      return arena.connect(owner).enter(league, squad, 0, { value: turn.state.prices.inForce.entryFee });
    },
  ],
  "fight now": [
    1,
    (turn) => {
      const ticket = turn.id(turn.state.waiting, turn.state.botCount);
      return arena.connect(turn.ownerOf(ticket)).fightNow(ticket);
    },
  ],
  "fight now, and start as a stranger": [2, switchAndStart],
  forge: [4, forgeAny],
  "bring bots over": [
    3,
    (turn) => {
      const owner = turn.pick(OWNERS);
      const { formerBots } = turn.state;
      const owned = formerBots.filter((bot) => bot.owner === owner.address);
      return arena.connect(owner).bringOver(range(0, turn.between(1, 2)).map(() => turn.id(owned, formerBots.length)));
    },
  ],
  leave: [
    2,
    (turn) => {
      const ticket = turn.id(turn.state.waiting, turn.state.botCount);
      return arena.connect(turn.ownerOf(ticket)).leaveQueue(ticket, turn.pick([stranger, stranger, arena]));
    },
  ],
  transfer: [
    3,
    (turn) => {
      const { entered, locked } = busyBots(turn.state);
      const among = turn.pick([entered, locked.slice(entered.length), []]).map((id) => ({ id }));
      const id = turn.id(among, turn.state.botCount);
      const owner = turn.ownerOf(id);
      return bots.connect(owner).transferFrom(owner, turn.pick(OWNERS), id);
    },
  ],
  start: [12, (turn) => arena.connect(turn.pick([...KEEPERS, stranger])).start(foursomesOf(turn))],
  "start echo battles": [8, (turn) => arena.connect(turn.pick([...KEEPERS, stranger])).start(echoMatchesOf(turn))],
  settle: [8, (turn) => batchOf(turn).then(({ sender, results }) => sender.settle(...results))],
  "run a batch": [3, runBatch],
  "settle after a reorg": [2, reorg],
  "rest a little": [14, () => wait(2 * TERMS.cooldownMinute)],
  "fight on": [30, fightOn],
  dispute: [24, dispute],
  resolve: [
    8,
    (turn) => {
      const id = turn.battleId(openFor(turn.state, margin + gracePeriod));
      const { signature } = signedRound(turn.state.battles[id - 1]?.round ?? 1);
      return arena.connect(turn.pick(EVERYONE)).resolve(id, signature);
    },
  ],
  void: [
    10,
    (turn) => arena.connect(turn.pick(EVERYONE)).voidBattle(turn.battleId(openFor(turn.state, VOID_AFTER_SECONDS))),
  ],
  withdraw: [2, (turn) => arena.connect(turn.pick([...KEEPERS, ...KEEPERS, ...EVERYONE])).withdraw(stranger)],
  "withdraw bond": [1, (turn) => arena.connect(turn.pick(KEEPERS)).withdrawBond(turn.pick([1n, TERMS.bond]), stranger)],
  "withdraw earnings": [1, () => arena.withdrawEarnings(admin)],
  "admit and bond a keeper": [
    10,
    async (turn) => {
      const keeper = turn.pick([liar, ...KEEPERS]);
      const missing = TERMS.bond - turn.state.keepers[KEEPERS.indexOf(keeper)].bond;
      await arena.admitKeeper(keeper);
      await arena.postBond(keeper, { value: missing });
    },
  ],
  "remove a keeper": [1, (turn) => arena.removeKeeper(turn.pick(KEEPERS))],
  pause: [1, () => arena.pause()],
  unpause: [20, () => arena.unpause()],
  "announce prices": [3, (turn) => arena.announcePrices(anyPrices(turn))],
  "replace a league": [
    1,
    async ({ state: { leagues } }) => {
      await arena.addLeague(deployment.referees[rulesOf(leagues.length).rules]);
      await wait(TERMS.priceNotice);
      await arena.closeLeague(leagues.length - NEWEST_LEAGUES.length);
    },
  ],
  wait: [5, (turn) => wait(turn.pick(WAITS))],
  "wait a month": [3, () => wait(VOID_AFTER_SECONDS)],
  "lose drand for a month": [
    1,
    async ({ state }) => {
      await wait(VOID_AFTER_SECONDS);
      for (const { id } of state.open.filter(({ seed }) => !seed)) await arena.connect(stranger).voidBattle(id);
    },
  ],
};

const anyOpen = ({ open }: State) => open.length > 0;

/** When an action has a point. A run seldom tries it at other times, which would mostly be refusals. */
export const TIMELY: Record<string, ((state: State) => boolean) | undefined> = {
  start: (state) => liveQueueOf(state).length >= 4,
  "fight now, and start as a stranger": (state) => longWaiting(state).length > 0,
  "start echo battles": (state) => nowTickets(state).length > 0,
  "settle after a reorg": (state) => nowTickets(state).length > 1,
  settle: anyOpen,
  "run a batch": anyOpen,
  "rest a little": (state) => idleSuspects(state).some(({ readyAt }) => readyAt > state.time),
  "fight on": (state) => idleSuspects(state)[0]?.readyAt <= state.time,
  dispute: (state) => suspects(state).length > 0,
  resolve: (state) => openFor(state, margin + gracePeriod).length > 0,
  void: (state) => openFor(state, VOID_AFTER_SECONDS).length > 0,
  "admit and bond a keeper": ({ keepers }) => keepers.some(({ admitted, bond }) => !admitted || bond < TERMS.bond),
  unpause: ({ paused }) => paused,
  "wait a month": anyOpen,
  "lose drand for a month": anyOpen,
};
