import { expect } from "chai";
import { ZeroAddress } from "ethers";
import { MAX_STARTERS } from "#client";
import { genesOf, starterTraits } from "#rules";
import { alice, arena, bob, bots, freshArena, TERMS } from "./support/arena.ts";
import { ethers, now, tryOut, wait } from "./support/chain.ts";
import { botOf, buy, eventsOf } from "./support/play.ts";

const { starterPrice } = TERMS;

describe("Buying starters", () => {
  beforeEach(freshArena);

  it("mints several in one transaction, for a price that becomes earnings", async () => {
    await buy(bob, 2);
    const value = 3n * starterPrice;
    expect(await arena.connect(alice).buyStarters.staticCall(3, { value })).to.equal(3);
    const sent = await arena.connect(alice).buyStarters(3, { value });

    await expect(sent).to.changeEtherBalances(ethers, [alice, arena], [-value, value]);
    await expect(sent).to.emit(bots, "Transfer").withArgs(ZeroAddress, alice, 5);
    expect(await eventsOf(sent, "StarterBought")).to.deep.equal(
      [3, 4, 5].map((id) => [id, genesOf(starterTraits(id)), now()]),
    );
    expect(await bots.balanceOf(alice)).to.equal(3);
    expect(await arena.botCount()).to.equal(5);
    expect(await arena.earnings()).to.equal(5n * starterPrice);
  });

  it("gives a free bot of generation 3 with no past", async () => {
    await buy(alice);
    expect(await botOf(1)).to.deep.equal({
      ...{ id: 1, owner: alice.address, generation: 3, modules: starterTraits(1).modules, bornAt: now() },
      ...{ wins: 0, losses: 0, heat: 0, readyAt: 0, lockedUntil: 0, entered: false },
    });
    expect(await arena.isLocked(1)).to.equal(false);
  });

  it("gives the same bot on a retry, whoever buys it, when and how many", async () => {
    const first = await tryOut(async () => botOf((await buy(alice))[0]));
    await wait(12_345);
    expect((await botOf((await buy(bob, 4))[0])).modules).to.deep.equal(first.modules);
  });

  it("takes exactly the price", async () => {
    for (const value of [0n, starterPrice, 2n * starterPrice - 1n, 2n * starterPrice + 1n]) {
      await expect(arena.buyStarters(2, { value }))
        .to.be.revertedWithCustomError(arena, "WrongPayment")
        .withArgs(value, 2n * starterPrice);
    }
  });

  it("sells from 1 to 50 at a time", async () => {
    expect(await buy(alice, MAX_STARTERS)).to.have.length(50);
    for (const count of [0, MAX_STARTERS + 1, 2n ** 256n - 1n]) {
      await expect(arena.buyStarters(count))
        .to.be.revertedWithCustomError(arena, "InvalidStarterCount")
        .withArgs(count, MAX_STARTERS);
    }
  });

  it("takes no ether that pays for nothing", async () => {
    await expect(alice.sendTransaction({ to: arena, value: starterPrice })).to.revert(ethers);
  });
});
