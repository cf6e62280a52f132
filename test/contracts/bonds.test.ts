import { expect } from "chai";
import { arena, bob, CLASSIC, freshArena, keeper, liar, stranger, TERMS } from "./support/arena.ts";
import { ethers, networkHelpers, now, wait, waitUntil } from "./support/chain.ts";
import { openBattle, settle, settledBattle, WRONG_FINAL } from "./support/play.ts";

const { bond, slash } = TERMS;

describe("Keepers and their bonds", () => {
  beforeEach(freshArena);

  it("rotate: a new one is admitted and bonded, the old one removed, and the battle goes on", async () => {
    const battle = await openBattle();
    await expect(arena.admitKeeper(stranger)).to.emit(arena, "KeeperAdmitted").withArgs(stranger);
    await expect(settle([battle], 0, stranger)).to.be.revertedWithCustomError(arena, "BondTooSmall");
    await expect(arena.connect(bob).postBond(stranger, { value: bond }))
      .to.emit(arena, "BondPosted")
      .withArgs(stranger, bond);
    await expect(arena.removeKeeper(keeper)).to.emit(arena, "KeeperRemoved").withArgs(keeper);

    await expect(settle([battle])).to.be.revertedWithCustomError(arena, "NotKeeper");
    await expect(settle([battle], 0, stranger)).to.emit(arena, "BattleSettled");
    await expect(arena.connect(keeper).withdrawBond(bond, keeper)).to.changeEtherBalance(ethers, keeper, bond);
    expect(await arena.creditOf(keeper)).to.equal(TERMS.keeperShare / 2n);
    expect(await Promise.all([1, 4, 5].map((number) => arena.workerAt(number)))).to.deep.equal([
      keeper.address,
      stranger.address,
      ethers.ZeroAddress,
    ]);
  });

  it("must be admitted to be removed, or to be sent a bond", async () => {
    for (const send of [() => arena.removeKeeper(stranger), () => arena.postBond(stranger, { value: bond })]) {
      await expect(send()).to.be.revertedWithCustomError(arena, "NotKeeper").withArgs(stranger);
    }
  });

  it("withdraw any part of a bond to any address, and no more than their own", async () => {
    const sent = await arena.connect(keeper).withdrawBond(5, bob);
    await expect(sent).to.emit(arena, "BondWithdrawn").withArgs(keeper, bob, 5);
    await expect(sent).to.changeEtherBalances(ethers, [bob, arena], [5, -5]);
    for (const amount of [bond - 4n, 2n ** 128n]) {
      await expect(arena.connect(keeper).withdrawBond(amount, bob))
        .to.be.revertedWithCustomError(arena, "BondTooSmall")
        .withArgs(bond - 5n, amount);
    }
    await expect(arena.withdrawBond(1, bob)).to.be.revertedWithCustomError(arena, "BondTooSmall").withArgs(0, 1);
  });

  it("wait for the window of their last battle to close, to the second, even if removed", async () => {
    await settledBattle();
    await wait(600);
    const { finalAt } = await settledBattle();
    await arena.removeKeeper(keeper);
    await waitUntil(finalAt - 1);
    await expect(arena.connect(keeper).withdrawBond(1, keeper))
      .to.be.revertedWithCustomError(arena, "BondLocked")
      .withArgs(finalAt);
    await wait(1);
    await expect(arena.connect(keeper).withdrawBond(bond, keeper)).to.changeEtherBalance(ethers, keeper, bond);
  });

  it("cannot shed the lock by being admitted again", async () => {
    await settledBattle();
    await arena.removeKeeper(keeper);
    await arena.admitKeeper(keeper);
    expect(await arena.keeperOf(keeper)).to.deep.equal([true, now() + TERMS.disputeWindow, bond]);
  });

  it("come back from a slash only when admitted again and topped up", async () => {
    await arena.dispute((await settledBattle(CLASSIC, WRONG_FINAL)).id);
    const battle = await openBattle();
    await arena.admitKeeper(liar);
    await expect(settle([battle], 0, liar))
      .to.be.revertedWithCustomError(arena, "BondTooSmall")
      .withArgs(bond - slash, bond);
    await arena.postBond(liar, { value: slash });
    await expect(settle([battle], 0, liar)).to.emit(arena, "BattleSettled");
  });

  it("refuse a bond too large for its field", async () => {
    await networkHelpers.setBalance(bob.address, 2n ** 130n);
    await expect(arena.connect(bob).postBond(keeper, { value: 2n ** 96n })).to.be.revertedWithCustomError(
      arena,
      "SafeCastOverflowedUintDowncast",
    );
  });
});
