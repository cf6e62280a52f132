import { expect } from "chai";
import { VOID_AFTER_SECONDS } from "#client";
import { NEWEST_LEAGUES } from "#rules";
import { admin, alice, arena, bob, bots, freshArena, keeper, rival, Skip, stranger, TERMS } from "./support/arena.ts";
import { wait } from "./support/chain.ts";
import { buy, enter, enterFour, enterNew, openBattle, resultsOf, settle, WRONG_FINAL } from "./support/play.ts";

describe("A pause", () => {
  beforeEach(freshArena);

  it("stops buying, entering and starting until it is lifted", async () => {
    const [battle, tickets, squad] = [await openBattle(), await enterFour(), await buy(alice, 3)];
    const results = await resultsOf([battle]);
    await wait(TERMS.gracePeriod);
    await expect(arena.pause()).to.emit(arena, "Paused").withArgs(admin);
    expect(await arena.paused()).to.equal(true);

    for (const send of [
      () => buy(alice),
      ...NEWEST_LEAGUES.map(
        ({ squadSize }, league) =>
          () =>
            enter(alice, squad.slice(0, squadSize), league),
      ),
      () => arena.connect(keeper).start([tickets]),
      () => arena.connect(stranger).start([tickets]),
    ]) {
      await expect(send()).to.be.revertedWithCustomError(arena, "EnforcedPause");
    }

    const batch = await arena.connect(keeper).runBatch(...results, [tickets]);
    await expect(batch)
      .to.emit(arena, "BattleSettled")
      .and.to.emit(arena, "StartSkipped")
      .withArgs(tickets, Skip.Paused);

    await expect(arena.unpause()).to.emit(arena, "Unpaused").withArgs(admin);
    for (const league of NEWEST_LEAGUES.keys()) await enterNew(alice, league);
    await expect(arena.connect(keeper).start([tickets])).to.emit(arena, "BattleStarted");
  });

  it("stops nothing else", async () => {
    const [settled, resolved, voided] = [await openBattle(), await openBattle(), await openBattle()];
    const [[ticket], [idle]] = [await enterNew(alice), await buy(alice)];
    await arena.pause();
    await wait(VOID_AFTER_SECONDS);

    await expect(arena.connect(alice).leaveQueue(ticket, alice)).to.emit(arena, "Left");
    await expect(arena.connect(stranger).voidBattle(voided.id)).to.emit(arena, "BattleVoided");
    await expect(settle([settled], WRONG_FINAL)).to.emit(arena, "BattleSettled");
    await expect(arena.connect(stranger).dispute(settled.id)).to.emit(arena, "BattleOverturned");
    await expect(arena.connect(stranger).resolve(resolved.id, "0x")).to.emit(arena, "BattleSettled");
    await expect(arena.connect(stranger).withdraw(stranger)).to.emit(arena, "CreditWithdrawn");
    await expect(arena.postBond(rival, { value: 1 })).to.emit(arena, "BondPosted");
    await expect(arena.connect(rival).withdrawBond(TERMS.bond, rival)).to.emit(arena, "BondWithdrawn");
    await expect(arena.withdrawEarnings(admin)).to.emit(arena, "EarningsWithdrawn");
    await expect(bots.connect(alice).transferFrom(alice, bob, idle)).to.emit(bots, "Transfer");
  });

  it("cannot be begun or lifted twice", async () => {
    await expect(arena.unpause()).to.be.revertedWithCustomError(arena, "ExpectedPause");
    await arena.pause();
    await expect(arena.pause()).to.be.revertedWithCustomError(arena, "EnforcedPause");
  });
});
