import { deepStrictEqual } from "node:assert";
import { isDeepStrictEqual } from "node:util";
import { expect } from "chai";
import { type Battle, type Bot, timeOfRound } from "#client";
import {
  type BotRecord,
  championOf,
  classOf,
  type Cooldown,
  cooldownAfter,
  drawBattle,
  drawLots,
  drawLuckOf,
  type Echo,
  type Entrant,
  forgedCooldown,
  forgeTraits,
  type Four,
  genesOf,
  heatAt,
  luckOf,
  playBracket,
  recordOf,
  rollReward,
  spreadOf,
} from "#rules";
import { arena, deployment, EXTRAS, KEEPERS, liar, TERMS } from "../support/arena.ts";
import { ethers } from "../support/chain.ts";
import { rulesOf } from "../support/play.ts";
import { busyBots, history, isAlive, OWNERS, rewardsOf, type State, ticketsOf } from "./state.ts";

// What is compared at every step goes through Node's assert: Hardhat's chai tries each value as a number and an address.

export interface Invariant {
  readonly name: string;
  /** Throws if the rule is broken. `before` is the state one action earlier. */
  check(state: State, before: State): void | Promise<void>;
}

const total = (amounts: readonly bigint[]) => amounts.reduce((sum, amount) => sum + amount, 0n);

const idsOf = (items: readonly { id: number }[]) => items.map(({ id }) => id);

/** The place of the champion, by the result that stands. */
function championIn({ seed, result }: Battle) {
  return championOf(luckOf(seed!).seating, result!.verdict);
}

/** The battles that the last action gave their first result. */
function justSettled({ battles }: State, before: State) {
  return battles.filter(({ id, result }) => result && !before.battles[id - 1]?.result);
}

/** The state with the events of the last action alone. */
function lastAction(state: State, before: State): State {
  return { ...state, events: state.events.slice(before.events.length) };
}

export const SOLVENT: Invariant = {
  name: "the balance is exactly what is owed",
  check({ balance, waiting, open, feeAtEntry, keepers, credits, earnings }) {
    const fees = total([...idsOf(waiting), ...open.flatMap(ticketsOf)].map((ticket) => feeAtEntry.get(ticket)!));
    expect(balance).to.equal(fees + total(keepers.map(({ bond }) => bond)) + total(credits) + earnings);
  },
};

export const NOTICE_RUNS: Invariant = {
  name: "prices change, and leagues open, only when their notice has run",
  check(state, before) {
    const { prices, time } = state;
    for (const { opensAt } of history(lastAction(state, before), "LeagueAdded"))
      expect(opensAt).to.equal(before.time + EXTRAS.priceNotice);
    const { from = Infinity, ...announced } = before.prices.coming ?? {};
    expect(prices.inForce).to.deep.equal(time >= from ? announced : before.prices.inForce);
    if (prices.coming && prices.coming.from !== from) expect(prices.coming.from).to.equal(time + EXTRAS.priceNotice);
  },
};

export const BOTS_REST: Invariant = {
  name: "a bot rests from its settle as the rules say, and nothing else changes its cooldown",
  check(state, before) {
    const cooldownOf = ({ heat, readyAt }: Cooldown) => ({ heat, readyAt });
    const expected = new Map(before.bots.map((bot) => [bot.id, cooldownOf(bot)]));
    for (const { entrants, result } of justSettled(state, before)) {
      for (const { id, heat } of entrants.flatMap(({ squad }) => squad))
        expected.set(id, cooldownAfter(heat, result!.settledAt, TERMS));
    }
    for (const { id, parents } of history(lastAction(state, before), "BotForged")) {
      const [a, b, c] = parents.map((parent) => state.bots[parent - 1]);
      const { heat, readyAt } = forgedCooldown([a, b, c], state.time, TERMS);
      const forged = state.bots[id - 1];
      deepStrictEqual(
        [id, heatAt(forged, state.time, TERMS), Math.max(forged.readyAt, state.time)],
        [id, heatAt({ heat, readyAt }, state.time, TERMS), Math.max(readyAt, state.time)],
      );
    }
    for (const [id, cooldown] of expected) deepStrictEqual([id, cooldownOf(state.bots[id - 1])], [id, cooldown]);

    for (const { squad, enteredAt } of state.waiting) {
      for (const { id, heat } of squad) {
        const bot = state.bots[id - 1];
        deepStrictEqual([id, heat, bot.readyAt <= enteredAt], [id, heatAt(bot, enteredAt, TERMS), true]);
      }
    }
  },
};

export const HONEST_IS_RIGHT: Invariant = {
  name: "a result that an honest keeper or the Referee gave is right",
  check(state, before) {
    for (const { id, league, status, worker, inputs, seed, result } of justSettled(state, before)) {
      if (status === "settled" && worker === liar.address) continue;
      const { verdict } = playBracket(rulesOf(league), inputs!, luckOf(seed!));
      expect(result!.verdict, `the verdict of battle ${id}`).to.equal(verdict);
    }
  },
};

export const QUEUE_TOLD: Invariant = {
  name: "the events tell who waits, and the pulse changes whenever the queue does",
  check({ events, waiting, pulse }, before) {
    const queue = new Set<number>();
    for (const { eventName, args } of events) {
      if (eventName === "Entered") queue.add(args.ticket);
      const gone = eventName === "Left" ? [args.ticket] : eventName === "BattleStarted" ? args.tickets : [];
      for (const ticket of gone.filter(Boolean)) deepStrictEqual([ticket, queue.delete(ticket)], [ticket, true]);
    }
    deepStrictEqual([...queue].sort(), idsOf(waiting).sort());
    if (!isDeepStrictEqual(waiting, before.waiting)) expect(pulse, "the pulse").not.to.equal(before.pulse);
  },
};

export const RECORDS_ADD_UP: Invariant = {
  name: "every win and loss comes from a battle",
  check(state) {
    const expected = state.bots.map(() => ({ wins: 0, losses: 0 }));
    const add = (id: number, { wins, losses }: BotRecord) => {
      expected[id - 1].wins += wins;
      expected[id - 1].losses += losses;
    };
    for (const { id, formerId } of history(state, "BotBroughtOver")) add(id, state.formerBots[formerId - 1]);
    for (const { entrants, seed, result } of state.battles.filter(({ result }) => result)) {
      for (const [place, { squad }] of entrants.entries()) {
        for (const { id } of squad) add(id, recordOf(luckOf(seed!).seating, result!.verdict, place));
      }
    }
    deepStrictEqual(
      state.bots.map(({ wins, losses }) => ({ wins, losses })),
      expected,
    );
  },
};

export const REWARD_FOR_A_TITLE: Invariant = {
  name: "a battle has a reward exactly if a ticket that paid is champion",
  check({ bots, battles, inWindow }) {
    for (const battle of battles.filter(({ result }) => result)) {
      const { id, echo, seed, tickets, result } = battle;
      expect(result!.reward !== 0, `whether battle ${id} has a reward`).to.equal(!echo || championIn(battle) === 0);
      if (result!.reward === 0) continue;
      const reward = bots[result!.reward - 1];
      if (echo) expect(genesOf(reward), "the reward's genes").to.equal(genesOf(rollReward(seed!, echo.ticket.squad)));
      if (inWindow.includes(battle))
        expect(reward.owner, "the reward's owner").to.equal(bots[tickets[championIn(battle)] - 1].owner);
    }
  },
};

export const BOTS_CONSERVED: Invariant = {
  name: "every bot was bought, won, forged or brought over, and lives until it is melted",
  check(state) {
    const { bots, formerBots, battles } = state;
    const [bought, forged, brought] = [
      history(state, "StarterBought"),
      history(state, "BotForged"),
      history(state, "BotBroughtOver"),
    ];
    const born = [...idsOf([...bought, ...forged, ...brought]), ...rewardsOf(battles)];
    const melted = forged.flatMap(({ parents }) => parents);
    deepStrictEqual([...idsOf(bots.filter(isAlive)), ...melted].sort(), born.sort());
    expect(idsOf(formerBots.filter(({ owner }) => owner === arena.target))).to.have.members(
      brought.map(({ formerId }) => formerId),
    );

    deepStrictEqual(
      bought.map(({ id }) => genesOf(bots[id - 1])),
      bought.map(({ genes }) => genes),
    );
    for (const {
      id,
      parents: [a, b, c],
    } of forged) {
      expect(genesOf(bots[id - 1])).to.equal(
        genesOf(forgeTraits([bots[a - 1], bots[b - 1], bots[c - 1]], bots[id - 1].modules)),
      );
    }
    for (const { id, formerId } of brought) {
      const birthOf = (bot: Bot) => [genesOf(bot), bot.bornAt];
      deepStrictEqual(birthOf(bots[id - 1]), birthOf(formerBots[formerId - 1]));
    }
  },
};

export const DRAW_STAYS: Invariant = {
  name: "a pool is the tickets that have had a result, and a started battle's inputs never change",
  async check(state, before) {
    const { battles, events } = state;
    for (const { battleId, poolPlace } of history(lastAction(state, before), "BattleSettled")) {
      const { league, echo } = battles[battleId - 1];
      if (echo) expect(await arena.poolBattle(league, echo.class, poolPlace), "its place's echo").to.equal(battleId);
    }

    const pools = new Map<string, Echo[]>();
    for (const { eventName, args } of events) {
      if (eventName !== "BattleStarted" && eventName !== "BattleSettled") continue;
      const { id, league, echo } = battles[args.battleId - 1];
      if (!echo) continue;
      deepStrictEqual([id, echo.class], [id, classOf(echo.ticket.squad)]);
      const pool = pools.get(`${league}/${echo.class}`) ?? [];
      expect(eventName === "BattleStarted" ? echo.poolSize : args.poolPlace, `the pool of battle ${id}`).to.equal(
        pool.length,
      );
      if (eventName === "BattleSettled") pools.set(`${league}/${echo.class}`, [...pool, echo.ticket]);
    }

    for (const { id, league, round, refereeTime, entrants, seed, inputs, echo } of battles) {
      const earlier = before.battles[id - 1];
      if (earlier) {
        deepStrictEqual([id, round, refereeTime, entrants], [id, earlier.round, earlier.refereeTime, earlier.entrants]);
      } else {
        const paid = entrants.map(({ squad }) => before.waiting.find((ticket) => ticket.id === squad[0].id)!);
        deepStrictEqual(
          entrants,
          paid.map(({ squad, tactics }) => ({ squad, tactics })),
        );
        expect(refereeTime, `the time of battle ${id}`).to.equal(Math.max(...paid.map(({ enteredAt }) => enteredAt)));
      }
      if (!seed) continue;
      const echoAt = (place: number) => pools.get(`${league}/${echo!.class}`)![place];
      const draw = () =>
        echo
          ? drawBattle(rulesOf(league), echo, drawLuckOf(seed), echoAt).inputs
          : drawLots({ startedAt: refereeTime, entrants: entrants as Four<Entrant> }, seed);
      deepStrictEqual([id, inputs], [id, earlier?.seed ? earlier.inputs : draw()]);
    }
  },
};

export const GRACE_HOLDS: Invariant = {
  name: "a stranger starts only what keepers have left for the grace period, and with the long margin",
  check(state, before) {
    const isKeeper = (address: string) =>
      KEEPERS.some(
        (keeper, index) =>
          keeper.address === address && before.keepers[index].admitted && before.keepers[index].bond >= TERMS.bond,
      );
    for (const { id, worker, startedAt, round, entrants, echo } of state.battles.slice(before.battleCount)) {
      if (isKeeper(worker)) continue;
      expect(timeOfRound(deployment.drand, round) - startedAt, `the margin of battle ${id}`).to.be.at.least(
        TERMS.margin + TERMS.gracePeriod,
      );
      const tickets = entrants.map(({ squad }) => before.waiting.find((ticket) => ticket.id === squad[0].id)!);
      for (const { id: center, mode, enteredAt } of tickets) {
        const switchedAt = history(state, "SwitchedToNow").findLast(({ ticket }) => ticket === center)?.from ?? 0;
        const dueAt = Math.max(
          enteredAt + (echo && mode === "patient" ? TERMS.patience : 0),
          switchedAt,
          before.resumedAt,
        );
        expect(startedAt - dueAt, `the keepers' time for battle ${id}`).to.be.at.least(TERMS.gracePeriod);
      }
      const spreads = tickets.map((ticket) => spreadOf(ticket, { ...TERMS, now: startedAt - TERMS.gracePeriod }));
      expect(Math.max(...spreads.map(({ low }) => low)), `the spreads of battle ${id}`).to.be.at.most(
        Math.min(...spreads.map(({ high }) => high)),
      );
    }
  },
};

export const RESOLVE_WAITS: Invariant = {
  name: "a battle is resolved only when keepers have had its round for the grace period",
  check(state, before) {
    for (const { id, round, result } of justSettled(state, before).filter(({ status }) => status === "resolved")) {
      // The grace counts from the end of the margin, which the round follows within one period.
      expect(
        result!.settledAt - timeOfRound(deployment.drand, round - 1),
        `the keepers' time for battle ${id}`,
      ).to.be.above(TERMS.gracePeriod);
    }
  },
};

export const NO_ESCAPE: Invariant = {
  name: "a battle whose round is on record is never voided",
  check({ battles }, before) {
    const voided = before.open.filter(({ id }) => battles[id - 1].status === "voided");
    expect(idsOf(voided.filter(({ seed }) => seed))).to.deep.equal([]);
  },
};

export const OWNERS_COUNTED: Invariant = {
  name: "each owner's balance is the bots that it has, and the token's events tell who has each",
  check(state) {
    const { bots, balances } = state;
    deepStrictEqual(
      balances,
      OWNERS.map(({ address }) => BigInt(bots.filter(({ owner }) => owner === address).length)),
    );
    const owners: string[] = bots.map(() => ethers.ZeroAddress);
    for (const { from, to, tokenId } of history(state, "Transfer")) {
      deepStrictEqual([tokenId, from], [tokenId, owners[Number(tokenId) - 1]]);
      owners[Number(tokenId) - 1] = to;
    }
    deepStrictEqual(
      bots.map(({ owner }) => owner),
      owners,
    );
  },
};

export const DISPUTABLE_LISTED: Invariant = {
  name: "every result that can be disputed is listed",
  check({ disputable, inWindow }) {
    expect(disputable).to.have.members(idsOf(inWindow.filter(({ status }) => status === "settled")));
  },
};

export const ONE_STATE: Invariant = {
  name: "a bot is in one state only",
  check(state) {
    const { entered } = busyBots(state);
    expect(entered).to.have.members([...new Set(entered)]);
    expect(
      rewardsOf(state.inWindow).filter((id) => entered.includes(id)),
      "rewards that fight in their window",
    ).to.deep.equal([]);
    expect(state.bots.filter((bot) => bot.entered).map(({ id }) => id)).to.have.members(entered);
    expect(state.openBattleCount).to.equal(state.open.length);
  },
};

export const LOCKED_STAYS: Invariant = {
  name: "nothing locked moves",
  check(state, before) {
    const overturned = ({ id, status }: Battle) => status === "settled" && state.battles[id - 1].status !== status;
    const corrected = rewardsOf(before.battles.filter(overturned));
    const locked = busyBots(before).locked.filter((id) => !corrected.includes(id));
    const ownersIn = ({ bots }: State) => locked.map((id) => [id, bots[id - 1].owner]);
    deepStrictEqual(ownersIn(state), ownersIn(before));
  },
};

export const INVARIANTS = [
  SOLVENT,
  NOTICE_RUNS,
  BOTS_REST,
  HONEST_IS_RIGHT,
  QUEUE_TOLD,
  RECORDS_ADD_UP,
  REWARD_FOR_A_TITLE,
  BOTS_CONSERVED,
  DRAW_STAYS,
  GRACE_HOLDS,
  RESOLVE_WAITS,
  NO_ESCAPE,
  OWNERS_COUNTED,
  DISPUTABLE_LISTED,
  ONE_STATE,
  LOCKED_STAYS,
];
