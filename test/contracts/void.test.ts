import { expect } from "chai";
import { readBots, VOID_AFTER_SECONDS } from "#client";
import {
  alice,
  arena,
  connection,
  freshArena,
  keeper,
  players,
  Skip,
  Status,
  stranger,
  TERMS,
  WAR,
} from "./support/arena.ts";
import { ethers, now, wait } from "./support/chain.ts";
import { battleOf, enter, openBattle, settle } from "./support/play.ts";

describe("Voiding", () => {
  beforeEach(freshArena);

  it("frees every bot as it was, refunds all four fees, and pays nobody for it", async () => {
    const { id, fighters } = await openBattle(WAR);
    const [before, earnings] = [await readBots(connection, fighters), await arena.earnings()];
    await wait(VOID_AFTER_SECONDS);
    await expect(arena.connect(stranger).voidBattle(id)).to.emit(arena, "BattleVoided").withArgs(id);

    expect(await readBots(connection, fighters)).to.deep.equal(before.map((bot) => ({ ...bot, entered: false })));
    expect(await battleOf(id)).to.include({ status: "voided", result: undefined });
    expect(await arena.openBattles(0, 10)).to.deep.equal([[], 0]);
    expect([await arena.openBattleCount(), await arena.botCount()]).to.deep.equal([0, 12]);
    expect([await arena.creditOf(stranger), await arena.creditOf(keeper)]).to.deep.equal([0, 0]);
    expect(await arena.earnings()).to.equal(earnings);
    for (const owner of players.slice(0, 4)) {
      await expect(arena.connect(owner).withdraw(owner)).to.changeEtherBalance(ethers, owner, TERMS.entryFee);
    }
    await expect(enter(alice, fighters.slice(0, 3), WAR)).to.emit(arena, "Entered");
  });

  it("waits for 30 days, to the second", async () => {
    const { id } = await openBattle();
    await wait(30 * 24 * 3600 - 1);
    await expect(arena.voidBattle(id))
      .to.be.revertedWithCustomError(arena, "TooEarly")
      .withArgs(id, now() + 1);
  });

  it("ends a battle for good, and only one that is open", async () => {
    const [voided, settled] = [await openBattle(), await openBattle()];
    await wait(VOID_AFTER_SECONDS);
    await arena.voidBattle(voided.id);
    await expect(settle([voided, settled]))
      .to.emit(arena, "ResultSkipped")
      .withArgs(voided.id, Skip.NotOpen);
    await expect(arena.resolve(voided.id, "0x")).to.be.revertedWithCustomError(arena, "WrongBattleStatus");
    for (const [id, status] of [
      [voided.id, Status.Voided],
      [settled.id, Status.Settled],
      [99, Status.None],
    ]) {
      await expect(arena.voidBattle(id)).to.be.revertedWithCustomError(arena, "WrongBattleStatus").withArgs(id, status);
    }
  });
});
