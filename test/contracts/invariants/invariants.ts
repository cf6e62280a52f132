import { deepStrictEqual } from "node:assert";
import { expect } from "chai";
import { type Battle, type Bot, timeOfRound, VOID_AFTER_SECONDS } from "#client";
import {
  type BotRecord,
  championOf,
  drawBattle,
  drawLots,
  drawLuckOf,
  type Echo,
  type Entrant,
  forgeTraits,
  type Four,
  genesOf,
  luckOf,
  recordOf,
  rollReward,
} from "#rules";
import { admin, arena, bots, deployment, EXTRAS, KEEPERS, stranger, TERMS } from "../support/arena.ts";
import { ethers, tryOut, wait } from "../support/chain.ts";
import { rulesOf } from "../support/play.ts";
import { busyBots, EVERYONE, history, isAlive, OWNERS, rewardsOf, signerOf, type State, ticketsOf } from "./state.ts";

// What is compared at every step goes through Node's assert: Hardhat's chai tries each value as a number and an address.

export interface Invariant {
  readonly name: string;
  /** It plays transactions of its own, so a run checks it only now and then. */
  readonly costly?: boolean;
  /** Throws if the rule is broken. `before` is the state one action earlier. */
  check(state: State, before: State): void | Promise<void>;
}

const total = (amounts: readonly bigint[]) => amounts.reduce((sum, amount) => sum + amount, 0n);

const idsOf = (items: readonly { id: number }[]) => items.map(({ id }) => id);

/** The place of the champion, by the result that stands. */
function championIn({ seed, result }: Battle) {
  return championOf(luckOf(seed!).seating, result!.verdict);
}

export const SOLVENT: Invariant = {
  name: "the balance is exactly what is owed",
  check({ balance, waiting, open, feeAtEntry, keepers, credits, earnings }) {
    const fees = total([...idsOf(waiting), ...open.flatMap(ticketsOf)].map((ticket) => feeAtEntry.get(ticket)!));
    expect(balance).to.equal(fees + total(keepers.map(({ bond }) => bond)) + total(credits) + earnings);
  },
};

export const PRICES_WAIT: Invariant = {
  name: "prices change only when their notice has run",
  check({ prices, time }, before) {
    const { from = Infinity, ...announced } = before.prices.coming ?? {};
    expect(prices.inForce).to.deep.equal(time >= from ? announced : before.prices.inForce);
    if (prices.coming && prices.coming.from !== from) expect(prices.coming.from).to.equal(time + EXTRAS.priceNotice);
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
  check({ battles, events }, before) {
    const pools = new Map<string, Echo[]>();
    for (const { eventName, args } of events) {
      if (eventName !== "BattleStarted" && eventName !== "BattleSettled") continue;
      const { id, league, echo } = battles[args.battleId - 1];
      if (!echo) continue;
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
  check({ battles }, before) {
    const isKeeper = (address: string) =>
      KEEPERS.some(
        (keeper, index) =>
          keeper.address === address && before.keepers[index].admitted && before.keepers[index].bond >= TERMS.bond,
      );
    for (const { id, worker, startedAt, round, entrants, echo } of battles.slice(before.battleCount)) {
      if (isKeeper(worker)) continue;
      expect(timeOfRound(deployment.drand, round) - startedAt, `the margin of battle ${id}`).to.be.at.least(
        TERMS.margin + TERMS.gracePeriod,
      );
      for (const { squad } of entrants) {
        const { mode, enteredAt } = before.waiting.find((ticket) => ticket.id === squad[0].id)!;
        const switchedAt = history(before, "SwitchedToNow").findLast(({ ticket }) => ticket === squad[0].id)?.from ?? 0;
        const dueAt = Math.max(
          enteredAt + (echo && mode === "patient" ? TERMS.patience : 0),
          switchedAt,
          before.resumedAt,
        );
        expect(startedAt - dueAt, `the keepers' time for battle ${id}`).to.be.at.least(TERMS.gracePeriod);
      }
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

/** With no keeper, no beacon and a pause that never ends, everybody takes out what is theirs. */
async function windDown(state: State) {
  if (!state.paused) await arena.pause();
  for (const { id, owner } of state.waiting) await arena.connect(signerOf(owner)).leaveQueue(id, owner);
  await wait(VOID_AFTER_SECONDS);
  for (const { id, seed } of state.open)
    await (seed ? arena.resolve(id, "0x") : arena.connect(stranger).voidBattle(id));
  await wait(TERMS.disputeWindow);
  if ((await arena.earnings()) > 0n) await arena.withdrawEarnings(admin);
  for (const [index, keeper] of KEEPERS.entries())
    await arena.connect(keeper).withdrawBond(state.keepers[index].bond, keeper);
  for (const account of EVERYONE) {
    if ((await arena.creditOf(account)) > 0n) await arena.connect(account).withdraw(account);
  }
}

export const CAN_BE_FREED: Invariant = {
  name: "every bot and fee can be freed",
  costly: true,
  check: (state) =>
    tryOut(async () => {
      await windDown(state);
      expect(await ethers.provider.getBalance(arena), "what stays in the arena").to.equal(0);
      for (const { id, owner } of state.bots.filter(isAlive))
        await bots.connect(signerOf(owner)).transferFrom.staticCall(owner, admin, id);
    }),
};

export const INVARIANTS = [
  SOLVENT,
  PRICES_WAIT,
  RECORDS_ADD_UP,
  REWARD_FOR_A_TITLE,
  BOTS_CONSERVED,
  DRAW_STAYS,
  GRACE_HOLDS,
  NO_ESCAPE,
  OWNERS_COUNTED,
  DISPUTABLE_LISTED,
  ONE_STATE,
  LOCKED_STAYS,
  CAN_BE_FREED,
];
