import { expect } from "chai";
import { ZeroAddress } from "ethers";
import { admin, alice, arena, bob, deployment, freshArena, keeper, PRICES, stranger, TERMS } from "./support/arena.ts";
import { wait } from "./support/chain.ts";
import { enterNew, openBattle, settle } from "./support/play.ts";

/** Every function that writes, but for those that anyone may call. */
const ADMIN_CALLS: Record<string, unknown[]> = {
  admitKeeper: [stranger],
  removeKeeper: [keeper],
  addLeague: [deployment.referees["classic/1"]],
  closeLeague: [0],
  pause: [],
  unpause: [],
  announcePrices: [PRICES],
  withdrawEarnings: [stranger],
  transferOwnership: [stranger],
  renounceOwnership: [],
};
const OTHER_CALLS = [
  ...["buyStarters", "enter", "leaveQueue", "withdraw", "start", "settle", "dispute", "resolve"],
  ...["voidBattle", "postBond", "withdrawBond", "acceptOwnership"],
  ...["enterMany", "fightNow", "runBatch", "forge", "bringOver", "multicall", "moveBot"],
];

describe("The admin", () => {
  beforeEach(freshArena);

  it("has no power beyond those listed here", () => {
    const writing: string[] = [];
    arena.interface.forEachFunction(({ name, constant }) => void (constant || writing.push(name)));
    expect(writing).to.have.members([...Object.keys(ADMIN_CALLS), ...OTHER_CALLS]);
  });

  for (const [name, args] of Object.entries(ADMIN_CALLS)) {
    it(`alone may ${name}`, async () => {
      await expect(arena.connect(keeper).getFunction(name)(...args))
        .to.be.revertedWithCustomError(arena, "OwnableUnauthorizedAccount")
        .withArgs(keeper);
    });
  }

  it("hands the role over in two steps", async () => {
    await expect(arena.transferOwnership(bob)).to.emit(arena, "OwnershipTransferStarted").withArgs(admin, bob);
    expect([await arena.owner(), await arena.pendingOwner()]).to.deep.equal([admin.address, bob.address]);
    await expect(arena.connect(alice).acceptOwnership()).to.be.revertedWithCustomError(
      arena,
      "OwnableUnauthorizedAccount",
    );
    await expect(arena.connect(bob).acceptOwnership()).to.emit(arena, "OwnershipTransferred").withArgs(admin, bob);
    await expect(arena.pause()).to.be.revertedWithCustomError(arena, "OwnableUnauthorizedAccount");
    await expect(arena.connect(bob).pause()).to.emit(arena, "Paused");
  });

  it("traps nothing by pausing and walking away", async () => {
    const [battle, [ticket]] = [await openBattle(), await enterNew(alice)];
    await arena.pause();
    await arena.renounceOwnership();
    expect(await arena.owner()).to.equal(ZeroAddress);

    await arena.connect(alice).leaveQueue(ticket, alice);
    await settle([battle]);
    await wait(TERMS.disputeWindow);
    for (const id of [ticket, ...battle.fighters]) expect(await arena.isLocked(id)).to.equal(false);
  });
});
