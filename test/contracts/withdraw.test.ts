import { expect } from "chai";
import { ZeroAddress } from "ethers";
import { admin, alice, arena, bob, freshArena, keeper, KEEPERS, TERMS } from "./support/arena.ts";
import { ethers } from "./support/chain.ts";
import { enterNew, openBattle, settledBattle } from "./support/play.ts";

const { entryFee, keeperShare, starterPrice } = TERMS;

describe("Withdrawing", () => {
  beforeEach(freshArena);

  it("sends the whole credit where its owner says, once", async () => {
    await settledBattle();
    const sent = await arena.connect(keeper).withdraw(bob);
    await expect(sent).to.emit(arena, "CreditWithdrawn").withArgs(keeper, bob, keeperShare);
    await expect(sent).to.changeEtherBalances(ethers, [bob, arena], [keeperShare, -keeperShare]);
    await expect(arena.connect(keeper).withdraw(bob))
      .to.be.revertedWithCustomError(arena, "NothingToWithdraw")
      .withArgs(keeper);
  });

  it("gives the admin the earnings, and leaves every fee, bond and credit that is owed", async () => {
    await settledBattle();
    await openBattle();
    await enterNew(alice);
    const earnings = 9n * starterPrice + 4n * entryFee - keeperShare;

    const sent = await arena.withdrawEarnings(bob);
    await expect(sent).to.emit(arena, "EarningsWithdrawn").withArgs(bob, earnings);
    await expect(sent).to.changeEtherBalance(ethers, bob, earnings);
    expect(await ethers.provider.getBalance(arena)).to.equal(
      5n * entryFee + BigInt(KEEPERS.length) * TERMS.bond + keeperShare,
    );
    await expect(arena.withdrawEarnings(admin))
      .to.be.revertedWithCustomError(arena, "NothingToWithdraw")
      .withArgs(arena);
  });

  it("never sends to the zero address", async () => {
    await settledBattle();
    for (const send of [
      () => arena.connect(keeper).withdraw(ZeroAddress),
      () => arena.withdrawEarnings(ZeroAddress),
      () => arena.connect(KEEPERS[1]).withdrawBond(1, ZeroAddress),
    ]) {
      await expect(send()).to.be.revertedWithCustomError(arena, "PaymentRefused").withArgs(ZeroAddress);
    }
  });
});
