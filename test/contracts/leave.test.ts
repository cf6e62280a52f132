import { expect } from "chai";
import { ZeroAddress } from "ethers";
import type { Address } from "viem";
import { arenaCall, bundled, readQueue } from "#client";
import { alice, arena, bob, bots, connection, deployment, freshArena, TERMS, WAR } from "./support/arena.ts";
import { ethers, wait } from "./support/chain.ts";
import { botOf, enter, enterManyNew, enterNew, openBattle } from "./support/play.ts";

describe("Leaving the queue", () => {
  beforeEach(freshArena);

  it("refunds the fee where the owner says, and frees the whole squad", async () => {
    const squad = await enterNew(alice, WAR);
    const sent = await arena.connect(alice).leaveQueue(squad[0], bob);
    await expect(sent).to.emit(arena, "Left").withArgs(squad[0]);
    await expect(sent).to.changeEtherBalances(ethers, [bob, arena], [TERMS.entryFee, -TERMS.entryFee]);
    expect(await arena.queuedTickets(0, 10)).to.deep.equal([[], 0]);
    for (const id of squad) {
      expect(await botOf(id)).to.include({ entered: false, wins: 0, losses: 0, heat: 0, readyAt: 0 });
      await bots.connect(alice).transferFrom(alice, bob, id);
    }
  });

  it("leaves no link behind: a former center enters and leaves alone", async () => {
    const [center, wing] = await enterNew(alice, WAR);
    await arena.connect(alice).leaveQueue(center, alice);
    await enter(alice, [wing]);
    await enter(alice, [center]);
    await arena.connect(alice).leaveQueue(center, alice);
    expect(await arena.isLocked(wing)).to.equal(true);
  });

  it("is possible however long the ticket has waited, and once only", async () => {
    const [ticket] = await enterNew(alice);
    await wait(10 ** 8);
    await arena.connect(alice).leaveQueue(ticket, alice);
    await expect(arena.connect(alice).leaveQueue(ticket, alice))
      .to.be.revertedWithCustomError(arena, "TicketNotQueued")
      .withArgs(ticket);
  });

  it("is for the owner alone, not an operator or the admin", async () => {
    const [ticket] = await enterNew(alice);
    await bots.connect(alice).setApprovalForAll(bob, true);
    for (const sender of [arena.connect(bob), arena]) {
      await expect(sender.leaveQueue(ticket, bob))
        .to.be.revertedWithCustomError(arena, "NotBotOwner")
        .withArgs(ticket, alice);
    }
  });

  it("refuses a wing, and a ticket whose battle has started", async () => {
    const [, wing] = await enterNew(alice, WAR);
    const { tickets } = await openBattle();
    for (const id of [wing, tickets[0]]) {
      await expect(arena.connect(alice).leaveQueue(id, alice))
        .to.be.revertedWithCustomError(arena, "TicketNotQueued")
        .withArgs(id);
    }
  });

  it("can be done for several tickets in one transaction, with a switch among them, all or none", async () => {
    const [first, second, third] = await enterManyNew(alice, 3);
    const [live] = await enterNew(alice);
    const leave = (ticket: number) => arenaCall(deployment, "leaveQueue", [ticket, bob.address as Address]);
    const calls = [leave(first), leave(second), arenaCall(deployment, "fightNow", [live])];
    const [refused] = bundled(deployment, [...calls, leave(first)]);
    await expect(alice.sendTransaction(refused)).to.be.revertedWithCustomError(arena, "TicketNotQueued");
    await expect(bob.sendTransaction(bundled(deployment, calls)[0])).to.be.revertedWithCustomError(
      arena,
      "NotBotOwner",
    );

    await expect(alice.sendTransaction(bundled(deployment, calls)[0])).to.changeEtherBalance(
      ethers,
      bob,
      2n * TERMS.entryFee,
    );
    expect(await readQueue(connection)).to.containSubset([third, live].map((id) => ({ id, mode: "now" })));
  });

  it("keeps the ticket if the refund would be lost", async () => {
    const [ticket] = await enterNew(alice);
    for (const to of [ZeroAddress, arena, bots]) {
      await expect(arena.connect(alice).leaveQueue(ticket, to))
        .to.be.revertedWithCustomError(arena, "PaymentRefused")
        .withArgs(to);
    }
    expect(await arena.isQueued(ticket)).to.equal(true);
  });
});
