import { expect } from "chai";
import { VOID_AFTER_SECONDS } from "#client";
import { championOf, luckOf, UNIQUE_MODULES } from "#rules";
import { admin, arena, bots, KEEPERS, stranger, TERMS } from "../support/arena.ts";
import { ethers, tryOut, wait } from "../support/chain.ts";
import { busyBots, EVERYONE, signerOf, type State } from "./state.ts";

export interface Invariant {
  readonly name: string;
  /** It plays transactions of its own, so a run checks it only now and then. */
  readonly costly?: boolean;
  /** Throws if the rule is broken. `before` is the state one action earlier. */
  check(state: State, before: State): void | Promise<void>;
}

const total = (amounts: readonly bigint[]) => amounts.reduce((sum, amount) => sum + amount, 0n);

export const SOLVENT: Invariant = {
  name: "the balance is exactly what is owed",
  check({ balance, queue, open, keepers, credits, earnings }) {
    const fees = BigInt(queue.length + 4 * open.length) * TERMS.entryFee;
    expect(balance).to.equal(fees + total(keepers.map(({ bond }) => bond)) + total(credits) + earnings);
  },
};

export const WINS_EQUAL_LOSSES: Invariant = {
  name: "total wins equal total losses",
  check({ bots, battles, leagues }) {
    // Each of a battle's three bouts gives a win and a loss to every bot of a squad.
    const due = total(battles.map(({ result, league }) => BigInt(result ? 3 * leagues[league].squadSize : 0)));
    expect(total(bots.map(({ wins }) => BigInt(wins))), "wins").to.equal(due);
    expect(total(bots.map(({ losses }) => BigInt(losses))), "losses").to.equal(due);
  },
};

export const ONE_REWARD: Invariant = {
  name: "each settled battle has one reward",
  check({ bots, battles, inWindow }) {
    const unique = bots.filter(({ modules }) => UNIQUE_MODULES.some(({ id }) => modules.includes(id)));
    expect(unique.map(({ id }) => id)).to.have.members(battles.flatMap(({ result }) => result?.reward ?? []));
    for (const { tickets, seed, result } of inWindow) {
      const champion = tickets[championOf(luckOf(seed!).seating, result!.verdict)];
      expect(bots[result!.reward - 1].owner, "the reward's owner").to.equal(bots[champion - 1].owner);
    }
  },
};

export const ONE_STATE: Invariant = {
  name: "a bot is in one state only",
  check(state) {
    const { entered, locked } = busyBots(state);
    expect(locked).to.have.members([...new Set(locked)]);
    expect(state.bots.filter((bot) => bot.entered).map(({ id }) => id)).to.have.members(entered);
    expect(state.openBattleCount).to.equal(state.open.length);
  },
};

export const LOCKED_STAYS: Invariant = {
  name: "nothing locked moves",
  check(state, before) {
    const corrected = state.battles
      .filter(({ id, status }) => status === "overturned" && before.battles[id - 1].status !== status)
      .map(({ result }) => result!.reward);
    for (const id of busyBots(before).locked.filter((locked) => !corrected.includes(locked))) {
      expect(state.bots[id - 1].owner, `the owner of bot ${id}`).to.equal(before.bots[id - 1].owner);
    }
  },
};

/** With no keeper, no beacon and a pause that never ends, everybody takes out what is theirs. */
async function windDown(state: State) {
  if (!state.paused) await arena.pause();
  for (const { id, owner } of state.queue) await arena.connect(signerOf(owner)).leaveQueue(id, owner);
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
      for (const { id, owner } of state.bots)
        await bots.connect(signerOf(owner)).transferFrom.staticCall(owner, admin, id);
    }),
};

export const INVARIANTS = [SOLVENT, WINS_EQUAL_LOSSES, ONE_REWARD, ONE_STATE, LOCKED_STAYS, CAN_BE_FREED];
