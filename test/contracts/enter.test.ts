import { expect } from "chai";
import { readQueue } from "#client";
import { GAUNTLET_TACTICS_COUNT } from "#rules";
import {
  alice,
  arena,
  bob,
  bots,
  CLASSIC,
  connection,
  freshArena,
  GAUNTLET,
  Mode,
  TERMS,
  WAR,
} from "./support/arena.ts";
import { ethers, now } from "./support/chain.ts";
import { buy, enter, openBattle } from "./support/play.ts";

const { entryFee } = TERMS;

describe("Entering", () => {
  beforeEach(async () => {
    await freshArena();
    await buy(alice, 4);
    await buy(bob);
  });

  it("takes the fee in one transaction with no approval, and locks the bot in its wallet", async () => {
    const sent = await enter(alice, [2], GAUNTLET, 4040);
    await expect(sent).to.emit(arena, "Entered").withArgs(2, Mode.Live, GAUNTLET, 4040, now(), []);
    await expect(sent).to.changeEtherBalances(ethers, [alice, arena], [-entryFee, entryFee]);
    expect(await bots.ownerOf(2)).to.equal(alice);
    expect([await arena.isQueued(2), await arena.isLocked(2)]).to.deep.equal([true, true]);
    expect([await arena.isQueued(1), await arena.isLocked(1)]).to.deep.equal([false, false]);
    expect(await readQueue(connection)).to.containSubset([
      { id: 2, owner: alice.address, league: GAUNTLET, tactics: 4040, enteredAt: now(), group: 0 },
    ]);
    expect(await arena.earnings()).to.equal(5n * TERMS.starterPrice);
  });

  it("makes one ticket of a squad, for one fee, under its center's id and in its order", async () => {
    await expect(enter(alice, [3, 4, 1], WAR))
      .to.emit(arena, "Entered")
      .withArgs(3, Mode.Live, WAR, 0, now(), [4, 1]);
    expect(await arena.queuedTickets(0, 10)).to.deep.equal([[3], 0]);
    expect((await readQueue(connection))[0].squad.map(({ id }) => id)).to.deep.equal([3, 4, 1]);
    for (const id of [1, 3, 4]) expect(await arena.isLocked(id)).to.equal(true);
  });

  it("takes exactly the fee", async () => {
    for (const value of [0n, entryFee - 1n, entryFee + 1n]) {
      await expect(arena.connect(alice).enter(CLASSIC, [1], 0, { value }))
        .to.be.revertedWithCustomError(arena, "WrongPayment")
        .withArgs(value, entryFee);
    }
  });

  it("is for the owner of every bot of the squad, and not for an operator", async () => {
    await bots.connect(alice).setApprovalForAll(bob, true);
    await expect(enter(bob, [1]))
      .to.be.revertedWithCustomError(arena, "NotBotOwner")
      .withArgs(1, alice);
    await expect(enter(alice, [1, 5, 2], WAR))
      .to.be.revertedWithCustomError(arena, "NotBotOwner")
      .withArgs(5, bob);
  });

  it("refuses a bot that does not exist", async () => {
    for (const id of [0, 6]) {
      await expect(enter(alice, [1, 2, id], WAR))
        .to.be.revertedWithCustomError(bots, "ERC721NonexistentToken")
        .withArgs(id);
    }
  });

  it("refuses a bot twice in a squad", async () => {
    for (const squad of [
      [1, 1, 2],
      [1, 2, 1],
      [2, 1, 1],
    ]) {
      await expect(enter(alice, squad, WAR))
        .to.be.revertedWithCustomError(arena, "BotAlreadyEntered")
        .withArgs(1);
    }
  });

  it("refuses a center or a wing that is waiting, and a bot in a battle", async () => {
    await enter(alice, [1, 2, 3], WAR);
    const { tickets } = await openBattle();
    for (const id of [1, 2, 3, tickets[0]]) {
      await expect(enter(alice, [id]))
        .to.be.revertedWithCustomError(arena, "BotAlreadyEntered")
        .withArgs(id);
    }
  });

  it("refuses a squad of the wrong size", async () => {
    for (const [league, size, required] of [
      [CLASSIC, 0, 1],
      [CLASSIC, 3, 1],
      [WAR, 2, 3],
      [WAR, 4, 3],
    ]) {
      await expect(enter(alice, [1, 2, 3, 4].slice(0, size), league))
        .to.be.revertedWithCustomError(arena, "WrongSquadSize")
        .withArgs(size, required);
    }
  });

  it("takes the league's last tactics, and none beyond", async () => {
    await enter(alice, [1], GAUNTLET, GAUNTLET_TACTICS_COUNT - 1);
    expect((await readQueue(connection))[0].tactics).to.equal(GAUNTLET_TACTICS_COUNT - 1);
    for (const [league, count] of [
      [CLASSIC, 1],
      [GAUNTLET, GAUNTLET_TACTICS_COUNT],
    ]) {
      await expect(enter(alice, [2], league, count))
        .to.be.revertedWithCustomError(arena, "InvalidTactics")
        .withArgs(count, count);
    }
  });

  it("refuses a league that does not exist", async () => {
    await expect(enter(alice, [], 3))
      .to.be.revertedWithCustomError(arena, "UnknownLeague")
      .withArgs(3);
  });
});
