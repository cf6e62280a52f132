import { expect } from "chai";
import { VOID_AFTER_SECONDS } from "#client";
import { LEAGUES, matchTickets } from "#rules";
import { admin, arena, bots, DAY, deployment, KEEPERS, liar, stranger, TERMS } from "../support/arena.ts";
import { wait } from "../support/chain.ts";
import { buy, enter, foresee, type Foursome, range, resultsOf, rulesOf, signedRound } from "../support/play.ts";
import { busyBots, EVERYONE, OWNERS } from "./state.ts";
import type { Turn } from "./turn.ts";

/** Enters the owner's rested bots, with new ones to make up the squad. */
async function enterRested(turn: Turn, owner: (typeof OWNERS)[number], league: number) {
  const { bots, time } = turn.state;
  const { squadSize, tacticsCount } = rulesOf(league);
  const rested = bots.filter((bot) => bot.owner === owner.address && !bot.entered && bot.readyAt <= time);
  const squad = rested.slice(-squadSize).map(({ id }) => id);
  if (squad.length < squadSize) squad.push(...(await buy(owner, squadSize - squad.length)));
  await enter(owner, squad, league, turn.between(0, tacticsCount - 1));
}

/** The queue's valid foursomes, after one that is picked blindly. */
function foursomesOf(turn: Turn) {
  const { queue, time, botCount } = turn.state;
  const valid = matchTickets(queue, { now: time, spreadStep: TERMS.spreadStep }).map((four) =>
    four.map(({ id }) => id),
  );
  return [range(0, 4).map(() => turn.id(queue, botCount)), ...valid] as Foursome[];
}

/** A keeper with results for one or two battles, open or not. The liar mostly lies. */
async function batchOf(turn: Turn) {
  const { open, battleCount } = turn.state;
  const keeper = turn.oneIn(2) ? liar : turn.pick(KEEPERS);
  const ids = range(0, turn.between(1, 2)).map(() => turn.battleId(open));
  const battles = await Promise.all(ids.filter((id) => id <= battleCount).map(foresee));
  const [rounds, results] = await resultsOf(battles, keeper === liar ? turn.between(0, 7) : 0);
  return { sender: arena.connect(keeper), rounds, results };
}

/** Holds the contract to its word: a dispute is upheld if the result is wrong and in its window, and never else. */
async function dispute(turn: Turn) {
  const disputable = turn.state.inWindow.filter(({ status }) => status === "settled");
  const id = turn.battleId(disputable);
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
const WAITS = [1, margin, gracePeriod, margin + gracePeriod, disputeWindow - 1, disputeWindow, 3 * spreadStep, 2 * DAY];

/** Each with its weight. An action may be refused, but only with a named error. */
export const ACTIONS: Record<string, [number, (turn: Turn) => Promise<unknown>]> = {
  buy: [1, (turn) => buy(turn.pick(OWNERS), turn.between(1, 3))],
  enter: [2, (turn) => enterRested(turn, turn.pick(OWNERS), turn.league())],
  "enter as four": [
    9,
    async (turn) => {
      const league = turn.league();
      for (const owner of OWNERS.toSpliced(turn.between(0, 4), 1)) await enterRested(turn, owner, league);
    },
  ],
  "enter any bots": [
    3,
    (turn) => {
      const [owner, league] = [turn.pick(OWNERS), turn.league()];
      const owned = turn.state.bots.filter((bot) => bot.owner === owner.address);
      return enter(
        owner,
        range(0, rulesOf(league).squadSize).map(() => turn.id(owned, turn.state.botCount)),
        league,
      );
    },
  ],
  leave: [
    2,
    (turn) => {
      const ticket = turn.id(turn.state.queue, turn.state.botCount);
      return arena.connect(turn.ownerOf(ticket)).leaveQueue(ticket, turn.pick([stranger, stranger, arena]));
    },
  ],
  transfer: [
    5,
    (turn) => {
      const { entered, locked } = busyBots(turn.state);
      const among = turn.pick([entered, locked.slice(entered.length), []]).map((id) => ({ id }));
      const id = turn.id(among, turn.state.botCount);
      const owner = turn.ownerOf(id);
      return bots.connect(owner).transferFrom(owner, turn.pick(OWNERS), id);
    },
  ],
  start: [9, (turn) => arena.connect(turn.pick([...KEEPERS, stranger])).start(foursomesOf(turn))],
  settle: [5, (turn) => batchOf(turn).then(({ sender, rounds, results }) => sender.settle(rounds, results))],
  "settle and start": [
    2,
    (turn) =>
      batchOf(turn).then(({ sender, rounds, results }) => sender.settleAndStart(rounds, results, foursomesOf(turn))),
  ],
  dispute: [8, dispute],
  resolve: [
    3,
    (turn) => {
      const id = turn.battleId(turn.state.open);
      const { signature } = signedRound(turn.state.battles[id - 1]?.round ?? 1);
      return arena.connect(turn.pick(EVERYONE)).resolve(id, signature);
    },
  ],
  void: [4, (turn) => arena.connect(turn.pick(EVERYONE)).voidBattle(turn.battleId(turn.state.open))],
  withdraw: [2, (turn) => arena.connect(turn.pick([...KEEPERS, ...EVERYONE])).withdraw(stranger)],
  "withdraw bond": [1, (turn) => arena.connect(turn.pick(KEEPERS)).withdrawBond(turn.pick([1n, TERMS.bond]), stranger)],
  "withdraw earnings": [1, () => arena.withdrawEarnings(admin)],
  "admit and bond a keeper": [
    5,
    async (turn) => {
      const keeper = turn.pick([liar, ...KEEPERS]);
      const missing = TERMS.bond - turn.state.keepers[KEEPERS.indexOf(keeper)].bond;
      await arena.admitKeeper(keeper);
      await arena.postBond(keeper, { value: missing });
    },
  ],
  "remove a keeper": [1, (turn) => arena.removeKeeper(turn.pick(KEEPERS))],
  pause: [1, () => arena.pause()],
  unpause: [1, () => arena.unpause()],
  "replace a league": [
    1,
    async ({ state: { leagues } }) => {
      await arena.addLeague(deployment.referees[rulesOf(leagues.length).rules]);
      await arena.closeLeague(leagues.length - LEAGUES.length);
    },
  ],
  wait: [6, (turn) => wait(turn.pick(WAITS))],
  "wait a month": [2, () => wait(VOID_AFTER_SECONDS)],
};
