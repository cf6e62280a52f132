import { expect } from "chai";
import { LADDER_MINUTES, MAX_HEAT } from "#rules";
import { alice, arena, DAY, freshArena, players, TERMS } from "./support/arena.ts";
import { now, tryOut, wait, waitUntil } from "./support/chain.ts";
import { botOf, buy, enter, enterNew, heatOf, range, settle, settledBattle, start } from "./support/play.ts";
import { writeBot } from "./support/storage.ts";

const COOLING = 3 * 3600;

/** Has Alice's bot fight three newcomers of its own weight. */
async function fight(id: number) {
  await writeBot(id, { wins: 0, losses: 0 });
  await enter(alice, [id]);
  const others = [];
  for (const owner of players.slice(1, 4)) others.push(...(await enterNew(owner)));
  await settle([await start([id, others[0], others[1], others[2]])]);
}

function heatOnEntry(id: number) {
  return tryOut(async () => {
    await enter(alice, [id]);
    return heatOf(id);
  });
}

/** A bot that fought with heat 4, so that it has heat 5 when its cooldown ends. */
async function hotBot() {
  const [id] = await buy(alice);
  await writeBot(id, { rung: 5, finalAt: now() + TERMS.disputeWindow });
  return botOf(id);
}

describe("Cooling down", () => {
  beforeEach(freshArena);

  it("lasts the first step of the ladder from the settle, to the second, though the bot stays locked", async () => {
    const { tickets, settledAt } = await settledBattle();
    const readyAt = settledAt + 60;
    await waitUntil(readyAt - 1);
    await expect(enter(alice, [tickets[0]]))
      .to.be.revertedWithCustomError(arena, "BotCoolingDown")
      .withArgs(tickets[0], readyAt);
    await wait(1);
    await expect(enter(alice, [tickets[0]])).to.emit(arena, "Entered");
    await arena.connect(alice).leaveQueue(tickets[0], alice);
    expect(await arena.isLocked(tickets[0])).to.equal(true);
  });

  it("keeps a reward from fighting until its battle is final, and no longer", async () => {
    const { reward, champion, finalAt } = await settledBattle();
    await waitUntil(finalAt - 1);
    await expect(enter(players[champion], [reward]))
      .to.be.revertedWithCustomError(arena, "BotCoolingDown")
      .withArgs(reward, finalAt);
    await wait(1);
    await enter(players[champion], [reward]);
    expect(await heatOf(reward)).to.equal(0);
  });

  it("climbs the whole ladder a step a battle, and stays on its top", async () => {
    const [id] = await buy(alice);
    for (const battle of range(0, LADDER_MINUTES.length + 2)) {
      await fight(id);
      const { readyAt, heat } = await botOf(id);
      expect(readyAt - now()).to.equal(60 * LADDER_MINUTES[Math.min(battle, MAX_HEAT)]);
      expect(heat).to.equal(Math.min(battle + 1, MAX_HEAT));
      await waitUntil(readyAt);
    }
  });

  it("takes one from the heat for each full three hours of rest, down to none", async () => {
    const { id, readyAt } = await hotBot();
    for (const [rest, heat] of [
      [0, 5],
      [COOLING - 1, 5],
      [COOLING, 4],
      [5 * COOLING - 1, 1],
      [5 * COOLING, 0],
      [1000 * DAY, 0],
    ]) {
      await waitUntil(readyAt + rest);
      expect(await heatOnEntry(id), `after ${rest} s`).to.equal(heat);
    }
  });

  it("gains nothing from entering and leaving", async () => {
    const { id, readyAt } = await hotBot();
    await waitUntil(readyAt + 2 * COOLING);
    const before = await botOf(id);
    for (let turn = 0; turn < 3; turn++) {
      await enter(alice, [id]);
      await arena.connect(alice).leaveQueue(id, alice);
    }
    expect(await botOf(id)).to.deep.equal(before);
    expect(await heatOnEntry(id)).to.equal(3);
  });
});
