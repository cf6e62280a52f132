import { expect } from "chai";
import { genesOf, NEWEST_LEAGUES, rollReward } from "#rules";
import {
  alice,
  arena,
  bob,
  bots,
  BURN_ADDRESS,
  CLASSIC,
  DAY,
  freshArena,
  lens,
  liar,
  Mode,
  stranger,
  TERMS,
  WAR,
} from "./support/arena.ts";
import { ethers, now, tryOut, wait, waitUntil } from "./support/chain.ts";
import {
  battleOf,
  botOf,
  buy,
  enterAs,
  eventNamesOf,
  everyBot,
  fillPool,
  type Foreseen,
  lieAboutTitle,
  listed,
  lost,
  openEchoBattle,
  range,
  rulesOf,
  settle,
  startEchoSuch,
  won,
} from "./support/play.ts";
import { writeBot, writeHeat } from "./support/storage.ts";

const { slash, disputeWindow } = TERMS;

function dispute(id: number) {
  return arena.connect(stranger).dispute(id);
}

/** A reward that a lie invented leaves its word behind, so only the bots that have an owner count. */
async function gameState({ id }: Foreseen) {
  return {
    bots: (await everyBot()).filter(([, owner]) => owner !== ethers.ZeroAddress),
    holdings: await bots.balanceOf(alice),
    result: (await battleOf(id)).result,
    earnings: await arena.earnings(),
  };
}

/** Old bots with records and heat, against a pool that gives both an echo and a wild entrant. */
async function veteransBattle(league: number, wanted: (battle: Foreseen) => boolean) {
  const { squadSize, tacticsCount } = rulesOf(league);
  const squad = await buy(alice, squadSize);
  await fillPool(league, 2);
  await wait(12 * DAY);
  for (const id of squad) {
    await writeBot(id, { wins: 40 + id, losses: 30 + id });
    await writeHeat(id, id);
  }
  await enterAs(Mode.Now, alice, squad, league, 4040 % tacticsCount);
  return startEchoSuch(
    squad[0],
    (battle) => wanted(battle) && battle.origins.includes(0) && battle.origins.some(Boolean),
  );
}

describe("Disputing an echo battle", () => {
  beforeEach(freshArena);

  for (const [league, { name }] of NEWEST_LEAGUES.entries()) {
    for (const [outcome, wanted] of Object.entries({ won, lost })) {
      it(`that was ${outcome} in ${name} refuses the truth, and after each of the seven lies leaves what it would have`, async () => {
        const battle = await veteransBattle(league, wanted);
        const honest = await tryOut(async () => {
          await settle([battle]);
          await expect(dispute(battle.id)).to.be.revertedWithCustomError(arena, "ResultIsRight").withArgs(battle.id);
          return gameState(battle);
        });
        for (const lie of range(1, 7)) {
          await tryOut(async () => {
            await settle([battle], lie);
            const rewarded = (await battleOf(battle.id)).result!.reward !== 0;
            expect(rewarded, `a reward by lie ${lie}`).to.equal(battle.championBy(lie) === 0);
            await wait(disputeWindow - 1);
            await dispute(battle.id);
            expect(await gameState(battle), `after the dispute of lie ${lie}`).to.deep.equal(honest);
          });
        }
      });
    }
  }

  it("mints the reward that a lie withheld, under the next id, and locks it until the window closes", async () => {
    const battle = await openEchoBattle(WAR, won);
    await settle([battle], lieAboutTitle(battle));
    const settledAt = now();
    await wait(100);
    await buy(bob, 2);
    await arena.pause();
    const sent = await dispute(battle.id);

    const genes = genesOf(rollReward(battle.seed, battle.inputs.entrants[0].squad));
    expect(await eventNamesOf(sent)).to.deep.equal(["KeeperRemoved", "EchoBattleOverturned"]);
    await expect(sent)
      .to.emit(arena, "EchoBattleOverturned")
      .withArgs(battle.id, liar, stranger, battle.verdict, slash, 6, genes);
    await expect(sent).to.emit(bots, "Transfer").withArgs(ethers.ZeroAddress, alice, 6);
    await expect(sent).to.changeEtherBalance(ethers, BURN_ADDRESS, slash - slash / 2n);
    expect(await arena.creditOf(stranger)).to.equal(slash / 2n);
    expect(await botOf(6)).to.include({
      owner: alice.address,
      bornAt: settledAt,
      lockedUntil: settledAt + disputeWindow,
    });
    await expect(bots.connect(alice).transferFrom(alice, bob, 6)).to.be.revertedWithCustomError(bots, "BotLocked");
  });

  it("burns the reward that a lie invented, for good", async () => {
    const battle = await openEchoBattle(CLASSIC, lost);
    await settle([battle], lieAboutTitle(battle));
    await bots.connect(alice).approve(bob, 2);
    const sent = await dispute(battle.id);

    await expect(sent)
      .to.emit(arena, "EchoBattleOverturned")
      .withArgs(battle.id, liar, stranger, battle.verdict, slash, 0, 0);
    await expect(sent).to.emit(bots, "Transfer").withArgs(alice, ethers.ZeroAddress, 2);
    await wait(DAY);
    for (const send of [() => enterAs(Mode.Now, alice, [2]), () => bots.connect(bob).transferFrom(alice, bob, 2)]) {
      await expect(send()).to.be.revertedWithCustomError(bots, "ERC721NonexistentToken").withArgs(2);
    }
    expect(await buy(alice)).to.deep.equal([3]);
    expect(await listed((cursor, limit) => lens.botsOf(alice, cursor, limit))).to.deep.equal([3, 1]);
  });

  it("is too late from the second in which the bots are freed, also when no reward tells the time", async () => {
    const battle = await openEchoBattle(CLASSIC, won);
    await wait(DAY);
    await settle([battle], lieAboutTitle(battle));
    const finalAt = now() + disputeWindow;
    await waitUntil(finalAt - 1);
    expect([await arena.isLocked(1), await listed(lens.allDisputableBattles)]).to.deep.equal([true, [battle.id]]);
    await wait(1);
    expect([await arena.isLocked(1), await listed(lens.allDisputableBattles)]).to.deep.equal([false, []]);
    await expect(dispute(battle.id))
      .to.be.revertedWithCustomError(arena, "DisputeWindowClosed")
      .withArgs(battle.id, finalAt);
  });
});
