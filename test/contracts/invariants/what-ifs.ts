// Invariants that play transactions of their own and take them back. That is slow, so a run tries them only now and then.
import { deepStrictEqual } from "node:assert";
import { expect } from "chai";
import { VOID_AFTER_SECONDS } from "#client";
import { heatAt } from "#rules";
import { unpackBot } from "../../../packages/client/src/versions/words.ts";
import { admin, anotherArena, arena, beacon, bots, deployment, KEEPERS, stranger, TERMS } from "../support/arena.ts";
import { ethers, networkHelpers, tryOut, wait } from "../support/chain.ts";
import { buy, forge, signedRound } from "../support/play.ts";
import { BOTS_REST, type Invariant, INVARIANTS, NO_ESCAPE } from "./invariants.ts";
import { busyBots, EVERYONE, isAlive, observe, OWNERS, signerOf, type State } from "./state.ts";

const REVERTS = "0x5f5ffd";

/** Random play seldom melts a bot between the end of its window and the end of its heat, so this does. */
export const FORGE_KEEPS_REST: Invariant = {
  name: "the Forge passes on a hot bot's cooldown",
  check: (state) =>
    tryOut(async () => {
      const hot = state.bots.find((bot) => isAlive(bot) && !bot.entered && heatAt(bot, state.time, TERMS) > 0);
      if (!hot || state.paused) return;
      await wait(TERMS.disputeWindow);
      const [owner, before] = [signerOf(hot.owner), await observe(state)];
      const { starterPrice, forgePrice } = before.prices.inForce;
      await forge(owner, [hot.id, ...(await buy(owner, 2, starterPrice))], undefined, forgePrice);
      await BOTS_REST.check(await observe(before), before);
    }),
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
  check: (state) =>
    tryOut(async () => {
      await windDown(state);
      expect(await ethers.provider.getBalance(arena), "what stays in the arena").to.equal(0);
      for (const { id, owner } of state.bots.filter(isAlive))
        await bots.connect(signerOf(owner)).transferFrom.staticCall(owner, admin, id);
    }),
};

export const OUTLIVES_REFEREES: Invariant = {
  name: "a battle whose Referee gives no verdict can be voided, and all else stays sound",
  check: (state) =>
    tryOut(async () => {
      if (state.open.length === 0) return;
      await wait(VOID_AFTER_SECONDS);
      for (const { round } of state.open) await beacon.record(round, signedRound(round).signature);
      for (const referee of Object.values(deployment.referees)) await networkHelpers.setCode(referee, REVERTS);
      const before = await observe(state);
      for (const { id } of state.open) await arena.connect(stranger).voidBattle(id);

      const after = await observe(before);
      expect(after.open).to.deep.equal([]);
      // Only a Referee that works forbids the void.
      for (const invariant of INVARIANTS.filter((each) => each !== NO_ESCAPE)) await invariant.check(after, before);
    }),
};

export const CAN_MOVE_ON: Invariant = {
  name: "a successor takes every free bot whole, and no locked one",
  check: (state) =>
    tryOut(async () => {
      const successor = await anotherArena({ predecessor: deployment.contracts.arena });
      const { locked } = busyBots(state);
      const lifeOf = (word: bigint) => {
        const { generation, modules, bornAt, wins, losses, rung, finalAt, entered } = unpackBot(word);
        return { generation, modules, bornAt, wins, losses, rung, finalAt, entered };
      };
      for (const owner of OWNERS) {
        const owned = state.bots.filter((bot) => bot.owner === owner.address).map(({ id }) => id);
        const [stuck, free] = [owned.find((id) => locked.includes(id)), owned.filter((id) => !locked.includes(id))];
        await bots.connect(owner).setApprovalForAll(successor, true);
        if (stuck)
          await expect(successor.connect(owner).bringOver([stuck])).to.be.revertedWithCustomError(arena, "BotLocked");
        if (free.length === 0) continue;

        const firstId = Number(await successor.botCount()) + 1;
        await successor.connect(owner).bringOver(free);
        for (const [index, id] of free.entries())
          deepStrictEqual([id, lifeOf(await successor.botOf(firstId + index))], [id, lifeOf(await arena.botOf(id))]);
      }
    }),
};

export const WHAT_IFS = [FORGE_KEEPS_REST, CAN_BE_FREED, OUTLIVES_REFEREES, CAN_MOVE_ON];
