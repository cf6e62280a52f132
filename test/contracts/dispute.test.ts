import { expect } from "chai";
import { PUBLIC_PARAMETERS, VOID_AFTER_SECONDS } from "#client";
import { NEWEST_LEAGUES } from "#rules";
import {
  arena,
  bots,
  BURN_ADDRESS,
  CLASSIC,
  DAY,
  freshArena,
  keeper,
  liar,
  players,
  rival,
  Status,
  stranger,
  TERMS,
  WAR,
} from "./support/arena.ts";
import { ethers, now, tryOut, wait, waitUntil } from "./support/chain.ts";
import {
  battleOf,
  enter,
  enterFour,
  everyBot,
  type Foreseen,
  openBattle,
  range,
  settle,
  settledBattle,
  start,
  WRONG_FINAL,
} from "./support/play.ts";
import { writeBot } from "./support/storage.ts";

const LIES = range(1, 7);
const HALF_SLASH = TERMS.slash / 2n;

function dispute(id: number) {
  return arena.connect(stranger).dispute(id);
}

async function gameState(battles: readonly Foreseen[]) {
  return {
    bots: await everyBot(),
    holdings: await Promise.all(players.slice(0, 4).map((owner) => bots.balanceOf(owner))),
    results: await Promise.all(battles.map(async ({ id }) => (await battleOf(id)).result)),
    earnings: await arena.earnings(),
  };
}

/** Settles honestly and undoes that; then lies, lets `meanwhile` happen and disputes. Both must end the same. */
async function expectCorrected(battles: readonly Foreseen[], lie: number, meanwhile?: () => Promise<unknown>) {
  const honest = await tryOut(() => settle(battles).then(() => gameState(battles)));
  await tryOut(async () => {
    await settle(battles, lie);
    expect((await gameState(battles)).bots, `after lie ${lie}`).not.to.deep.equal(honest.bots);
    await meanwhile?.();
    for (const { id } of battles) await dispute(id);
    expect(await gameState(battles), `after the dispute of lie ${lie}`).to.deep.equal(honest);
  });
}

/** A battle of old bots with records, and heat that differs, all of which a replay must find as at the start. */
async function veteransBattle(league: number) {
  const { inputs, tickets, fighters } = await settledBattle(league);
  for (const id of fighters) await writeBot(id, { wins: 40 + id, losses: 40 + id, rung: 14 - id });
  await wait(9 * DAY);
  for (const [place, { squad, tactics }] of inputs.entrants.entries()) {
    await enter(
      players[place],
      squad.map(({ id }) => id),
      league,
      tactics,
    );
  }
  return start(tickets);
}

describe("Disputing", () => {
  beforeEach(freshArena);

  for (const [league, { name }] of NEWEST_LEAGUES.entries()) {
    describe(`in ${name} leaves every bot as an honest settle would have`, () => {
      it("after each of the seven possible lies", async () => {
        const battle = await veteransBattle(league);
        for (const lie of LIES) await expectCorrected([battle], lie);
      });

      it("after a lie in a semifinal that leaves the champion the same", async () => {
        const battle = await openBattle(league);
        const quiet = LIES.filter((lie) => battle.championBy(lie) === battle.champion);
        expect(quiet).to.have.length(1);
        expect(quiet[0]).to.be.oneOf([0b001, 0b010]);
        await expectCorrected([battle], quiet[0]);
      });

      it("while the arena is paused and the league closed", async () => {
        await expectCorrected([await openBattle(league)], WRONG_FINAL, async () => {
          await arena.pause();
          await arena.closeLeague(league);
        });
      });

      it("after the keeper was removed", async () => {
        await expectCorrected([await openBattle(league)], WRONG_FINAL, () => arena.removeKeeper(liar));
      });

      it("with the keeper's bond used up", async () => {
        const battles = [];
        while (battles.length < 4) battles.push(await openBattle(league));
        expect(3n * TERMS.slash).to.be.above(TERMS.bond);
        await expectCorrected(battles, WRONG_FINAL);
      });

      it("in the window's last second", async () => {
        await expectCorrected([await openBattle(league)], WRONG_FINAL, () => wait(TERMS.disputeWindow - 1));
      });
    });
  }

  it("moves the reward, suspends the keeper, and splits the slash between the disputer and the fire", async () => {
    const { id, reward, verdict, champion, championBy, fighters } = await settledBattle(WAR, WRONG_FINAL);
    const sent = await dispute(id);

    await expect(sent).to.emit(arena, "BattleOverturned").withArgs(id, liar, stranger, verdict, TERMS.slash);
    await expect(sent).to.emit(arena, "KeeperRemoved").withArgs(liar);
    await expect(sent).to.emit(bots, "Transfer").withArgs(players[championBy(WRONG_FINAL)], players[champion], reward);
    for (const fighter of fighters) await expect(sent).to.emit(bots, "MetadataUpdate").withArgs(fighter);
    await expect(sent).to.changeEtherBalance(ethers, BURN_ADDRESS, TERMS.slash - HALF_SLASH);
    expect(await arena.creditOf(stranger)).to.equal(HALF_SLASH);
    expect((await arena.keeperOf(liar)).toObject()).to.include({ admitted: false, bond: TERMS.bond - TERMS.slash });
    expect((await battleOf(id)).status).to.equal("overturned");
    await expect(settle([await openBattle()], 0, liar)).to.be.revertedWithCustomError(arena, "NotKeeper");
  });

  it("punishes the keeper that settled, and not the one that started", async () => {
    const battle = await openBattle();
    await settle([battle], WRONG_FINAL, rival);
    await dispute(battle.id);
    expect((await arena.keeperOf(keeper)).toObject()).to.include({ admitted: true, bond: TERMS.bond });
    expect((await arena.keeperOf(rival)).admitted).to.equal(false);
  });

  it("slashes what is left of a bond, then nothing, and never another keeper's", async () => {
    const battles = [await openBattle(), await openBattle(), await openBattle(), await openBattle()];
    await settle(battles, WRONG_FINAL);
    for (const [index, slashed] of [TERMS.slash, TERMS.slash, TERMS.bond - 2n * TERMS.slash, 0n].entries()) {
      const { id, verdict } = battles[index];
      await expect(dispute(id)).to.emit(arena, "BattleOverturned").withArgs(id, liar, stranger, verdict, slashed);
    }
    expect((await arena.keeperOf(liar)).bond).to.equal(0);
    expect((await arena.keeperOf(keeper)).bond).to.equal(TERMS.bond);
  });

  it("loses money for a keeper that disputes its own lie, even with the pay for the battle", async () => {
    const battle = await start(await enterFour(), liar);
    await settle([battle], WRONG_FINAL);
    await arena.connect(liar).dispute(battle.id);
    const worth = (await arena.keeperOf(liar)).bond + (await arena.creditOf(liar));
    expect(worth).to.equal(TERMS.bond + TERMS.keeperShare - (TERMS.slash - HALF_SLASH));
    expect(worth).to.be.below(TERMS.bond);
    expect(PUBLIC_PARAMETERS.slash / 2n).to.be.above(PUBLIC_PARAMETERS.keeperShare);
  });

  it("wipes an approval that the false champion gave for the reward", async () => {
    const { id, reward, championBy, finalAt } = await settledBattle(CLASSIC, WRONG_FINAL);
    await bots.connect(players[championBy(WRONG_FINAL)]).approve(liar, reward);
    await dispute(id);
    await waitUntil(finalAt);
    await expect(
      bots.connect(liar).transferFrom(await bots.ownerOf(reward), liar, reward),
    ).to.be.revertedWithCustomError(bots, "ERC721InsufficientApproval");
  });

  it("refuses a right result, in every league", async () => {
    for (const league of NEWEST_LEAGUES.keys()) {
      const { id } = await settledBattle(league);
      await expect(dispute(id)).to.be.revertedWithCustomError(arena, "ResultIsRight").withArgs(id);
    }
  });

  it("is too late from the second in which the bots are freed", async () => {
    const { id, reward } = await settledBattle(CLASSIC, WRONG_FINAL);
    await wait(TERMS.disputeWindow - 1);
    expect(await arena.isLocked(reward)).to.equal(true);
    await wait(1);
    expect(await arena.isLocked(reward)).to.equal(false);
    await expect(dispute(id)).to.be.revertedWithCustomError(arena, "DisputeWindowClosed").withArgs(id, now());
  });

  it("refuses a battle that does not exist, is open, was overturned, resolved or voided", async () => {
    const [open, resolved, voided, overturned] = [
      await openBattle(),
      await openBattle(),
      await openBattle(),
      await openBattle(),
    ];
    await wait(VOID_AFTER_SECONDS);
    await arena.resolve(resolved.id, resolved.round.signature);
    await arena.voidBattle(voided.id);
    await settle([overturned], WRONG_FINAL);
    await dispute(overturned.id);
    for (const [id, status] of [
      [99, Status.None],
      [open.id, Status.Open],
      [overturned.id, Status.Overturned],
      [resolved.id, Status.Resolved],
      [voided.id, Status.Voided],
    ]) {
      await expect(dispute(id)).to.be.revertedWithCustomError(arena, "WrongBattleStatus").withArgs(id, status);
    }
  });
});
