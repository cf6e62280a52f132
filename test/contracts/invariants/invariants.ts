import { deepStrictEqual } from "node:assert";
import { expect } from "chai";
import { type Battle, type Bot, isEchoBattle, VOID_AFTER_SECONDS } from "#client";
import {
  championOf,
  drawBattle,
  drawLuckOf,
  type Echo,
  forgeTraits,
  genesOf,
  luckOf,
  recordOf,
  rollReward,
} from "#rules";
import { admin, arena, bots, EXTRAS, KEEPERS, stranger } from "../support/arena.ts";
import { ethers, tryOut, wait } from "../support/chain.ts";
import { rulesOf } from "../support/play.ts";
import { busyBots, EVERYONE, history, isAlive, rewardsOf, signerOf, type State, ticketsOf } from "./state.ts";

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
    const brought = history(state, "BotBroughtOver").map(({ formerId }) => state.formerBots[formerId - 1]);
    const fought = state.battles
      .filter(({ result }) => result)
      .flatMap((battle) => {
        const records = ticketsOf(battle).map((_, place) =>
          recordOf(luckOf(battle.seed!).seating, battle.result!.verdict, place),
        );
        return Array<typeof records>(rulesOf(battle.league).squadSize).fill(records).flat();
      });
    for (const field of ["wins", "losses"] as const) {
      const sumOf = (records: typeof fought) => records.reduce((sum, record) => sum + record[field], 0);
      expect(sumOf(state.bots), field).to.equal(sumOf([...brought, ...fought]));
    }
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
  name: "pools only grow, and a started battle's draw never changes",
  check({ battles }, before) {
    const pools = new Map<string, Echo[]>();
    for (const { id, league, round, seed, inputs, echo } of battles.filter(isEchoBattle)) {
      const earlier = before.battles[id - 1];
      if (earlier) deepStrictEqual([id, round, echo.ticket], [id, earlier.round, earlier.echo!.ticket]);
      const pool = pools.get(`${league}/${echo.class}`) ?? [];
      expect(echo.poolSize, `the pool of battle ${id}`).to.equal(pool.length);
      if (seed) {
        const drawn =
          earlier?.inputs ?? drawBattle(rulesOf(league), echo, drawLuckOf(seed), (place) => pool[place]).inputs;
        deepStrictEqual([id, inputs], [id, drawn]);
      }
      pools.set(`${league}/${echo.class}`, [...pool, echo.ticket]);
    }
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
    const { entered, locked } = busyBots(state);
    expect(locked).to.have.members([...new Set(locked)]);
    expect(state.bots.filter((bot) => bot.entered).map(({ id }) => id)).to.have.members(entered);
    expect(state.openLiveCount).to.equal(state.open.filter(({ echo }) => !echo).length);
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
  for (const { id } of state.open) await arena.connect(stranger).voidBattle(id);
  if (state.earnings > 0n) await arena.withdrawEarnings(admin);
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
  DISPUTABLE_LISTED,
  ONE_STATE,
  LOCKED_STAYS,
  CAN_BE_FREED,
];
