import { expect } from "chai";
import { MAX_ENTRIES, readQueue, TICKET_MODES } from "#client";
import {
  alice,
  arena,
  bob,
  bots,
  CLASSIC,
  connection,
  EXTRAS,
  freshArena,
  GAUNTLET,
  Mode,
  TERMS,
  WAR,
} from "./support/arena.ts";
import { ethers, now, tryOut, wait } from "./support/chain.ts";
import { botOf, buy, enterAs, enterNew, eventNamesOf, listed, range, startEchoes } from "./support/play.ts";

const { entryFee } = TERMS;

async function waiting() {
  return (await readQueue(connection)).map(({ id, mode }) => [id, mode]);
}

async function sixBots() {
  await freshArena();
  await buy(alice, 5);
  await buy(bob);
}

describe("Entering in a mode", () => {
  beforeEach(sixBots);

  for (const [mode, name] of TICKET_MODES.entries()) {
    it(`${name}: takes one fee, locks the squad, and is in the queue`, async () => {
      const sent = await enterAs(mode, alice, [3, 4, 1], WAR);
      expect(await eventNamesOf(sent)).to.deep.equal(["Entered"]);
      await expect(sent).to.emit(arena, "Entered").withArgs(3, mode, WAR, 0, now(), [4, 1]);
      await expect(sent).to.changeEtherBalances(ethers, [alice, arena], [-entryFee, entryFee]);
      expect(await waiting()).to.deep.equal([[3, name]]);
      expect(await arena.isQueued(3)).to.equal(true);
      for (const id of [3, 4, 1]) expect(await arena.isLocked(id)).to.equal(true);
    });

    it(`${name}: can leave for its fee, also in a pause, and enter again in another mode`, async () => {
      await enterAs(mode, alice, [3, 4, 1], WAR);
      await wait(EXTRAS.patience);
      await arena.pause();
      const sent = await arena.connect(alice).leaveQueue(3, bob);
      expect(await eventNamesOf(sent)).to.deep.equal(["Left"]);
      await expect(sent).to.changeEtherBalances(ethers, [bob, arena], [entryFee, -entryFee]);
      expect(await waiting()).to.deep.equal([]);
      for (const id of [3, 4, 1]) expect(await botOf(id)).to.include({ entered: false, heat: 0, readyAt: 0 });

      await arena.unpause();
      await arena.connect(alice).enter(CLASSIC, [3], 0, { value: entryFee });
      expect(await waiting()).to.deep.equal([[3, "live"]]);
    });
  }

  it("refuses a mode that does not exist", async () => {
    await expect(enterAs(3, alice, [1])).to.be.revertedWithoutReason(ethers);
  });

  it("cannot leave once its echo battle has started", async () => {
    await enterAs(Mode.Now, alice, [1]);
    await startEchoes([1]);
    await expect(arena.connect(alice).leaveQueue(1, alice))
      .to.be.revertedWithCustomError(arena, "TicketNotQueued")
      .withArgs(1);
  });
});

describe("Entering many tickets", () => {
  const entry = (squad: number[], league = CLASSIC, mode = Mode.Now, tactics = 0) => ({ mode, league, squad, tactics });
  const enterMany = (entries: ReturnType<typeof entry>[], value = BigInt(entries.length) * entryFee) =>
    arena.connect(alice).enterMany(entries, { value });

  beforeEach(sixBots);

  it("leaves the words that entering them one by one would, for the sum of their fees", async () => {
    const entries = [entry([5], GAUNTLET, Mode.Patient, 77), entry([3, 4, 1], WAR), entry([2], CLASSIC, Mode.Live)];
    const words = () => Promise.all(range(1, 5).map((id) => arena.botOf(id)));
    const oneByOne = await tryOut(async () => {
      for (const { mode, squad, league, tactics } of entries) await enterAs(mode, alice, squad, league, tactics);
      return words();
    });
    const sent = await enterMany(entries);
    expect(await words()).to.deep.equal(oneByOne);
    expect(await eventNamesOf(sent)).to.deep.equal(["Entered", "Entered", "Entered"]);
    await expect(sent).to.changeEtherBalance(ethers, arena, 3n * entryFee);
    await expect(arena.connect(alice).leaveQueue(3, bob)).to.changeEtherBalance(ethers, bob, entryFee);
  });

  it("takes exactly the sum, and never one fee for all", async () => {
    for (const value of [0n, entryFee, 2n * entryFee - 1n, 2n * entryFee + 1n]) {
      await expect(enterMany([entry([1]), entry([2])], value))
        .to.be.revertedWithCustomError(arena, "WrongPayment")
        .withArgs(value, 2n * entryFee);
    }
  });

  it("cannot spend one payment twice through a multicall", async () => {
    const calls = [1, 2].map((id) => arena.interface.encodeFunctionData("enterMany", [[entry([id])]]));
    const data = arena.interface.encodeFunctionData("multicall", [calls]);
    await expect(alice.sendTransaction({ to: arena, data, value: entryFee })).to.be.revertedWithoutReason(ethers);
    await expect(alice.sendTransaction({ to: arena, data })).to.be.revertedWithCustomError(arena, "WrongPayment");
  });

  it("takes from 1 to 50", async () => {
    const entries = (await buy(alice, MAX_ENTRIES)).map((id) => entry([id]));
    for (const refused of [[], [entry([1]), ...entries]]) {
      await expect(enterMany(refused))
        .to.be.revertedWithCustomError(arena, "InvalidTicketCount")
        .withArgs(refused.length, 50);
    }
    await enterMany(entries);
    expect(await listed(arena.queuedTickets)).to.deep.equal(range(7, 50));
  });

  it("is refused, whole, for whatever refuses one entry in a mode", async () => {
    await arena.closeLeague(GAUNTLET);
    await enterAs(Mode.Now, alice, [5]);
    for (const [bad, error, args] of [
      [entry([6]), "NotBotOwner", [6, bob.address]],
      [entry([2, 3, 5], WAR), "BotAlreadyEntered", [5]],
      [entry([2, 3], WAR), "WrongSquadSize", [2, 3]],
      [entry([2], CLASSIC, Mode.Patient, 1), "InvalidTactics", [1, 1]],
      [entry([2], GAUNTLET), "LeagueIsClosed", [GAUNTLET]],
      [entry([2], 3), "UnknownLeague", [3]],
    ] as const) {
      const { mode, squad, league, tactics } = bad;
      for (const send of [() => enterMany([entry([1]), bad]), () => enterAs(mode, alice, squad, league, tactics)]) {
        await expect(send())
          .to.be.revertedWithCustomError(arena, error)
          .withArgs(...args);
      }
    }
    await expect(enterMany([entry([1]), entry([2, 1, 3], WAR)]))
      .to.be.revertedWithCustomError(arena, "BotAlreadyEntered")
      .withArgs(1);
    expect(await waiting()).to.deep.equal([[5, "now"]]);

    await arena.pause();
    for (const send of [() => enterMany([entry([1])]), () => enterAs(Mode.Now, alice, [1])]) {
      await expect(send()).to.be.revertedWithCustomError(arena, "EnforcedPause");
    }
  });
});

describe("Fight now", () => {
  beforeEach(freshArena);

  it("switches a live or a patient ticket, as it entered and at no charge", async () => {
    for (const mode of [Mode.Live, Mode.Patient]) {
      const [center] = await enterNew(alice, WAR, mode);
      const [before] = await readQueue(connection);
      await wait(7);
      const sent = await arena.connect(alice).fightNow(center);
      expect(await eventNamesOf(sent)).to.deep.equal(["SwitchedToNow"]);
      await expect(sent).to.emit(arena, "SwitchedToNow").withArgs(center, now());
      await expect(sent).to.changeEtherBalance(ethers, arena, 0);
      expect(await readQueue(connection)).to.deep.equal([{ ...before, mode: "now", graceFrom: now() }]);
      expect(await startEchoes([center])).to.have.length(1);
    }
  });

  it("works in a pause and in a closed league, and the ticket can still leave for its fee", async () => {
    const [ticket] = await enterNew(alice);
    await arena.pause();
    await arena.closeLeague(CLASSIC);
    await arena.connect(alice).fightNow(ticket);
    const sent = await arena.connect(alice).leaveQueue(ticket, bob);
    await expect(sent).to.emit(arena, "Left").withArgs(ticket);
    await expect(sent).to.changeEtherBalance(ethers, bob, entryFee);
  });

  it("is for the owner alone, not an operator or the admin", async () => {
    const [ticket] = await enterNew(alice);
    await bots.connect(alice).setApprovalForAll(bob, true);
    for (const sender of [arena.connect(bob), arena]) {
      await expect(sender.fightNow(ticket)).to.be.revertedWithCustomError(arena, "NotBotOwner").withArgs(ticket, alice);
    }
  });

  it("refuses a ticket that already asks for it", async () => {
    const [ticket] = await enterNew(alice, CLASSIC, Mode.Now);
    await expect(arena.connect(alice).fightNow(ticket))
      .to.be.revertedWithCustomError(arena, "TicketAlreadyNow")
      .withArgs(ticket);
  });

  it("refuses an idle bot, a wing, a started ticket and a bot that does not exist", async () => {
    const [[idle], [, wing], [started]] = [
      await buy(alice),
      await enterNew(alice, WAR),
      await enterNew(alice, CLASSIC, Mode.Now),
    ];
    await startEchoes([started]);
    for (const id of [idle, wing, started, 0, 99]) {
      await expect(arena.connect(alice).fightNow(id))
        .to.be.revertedWithCustomError(arena, "TicketNotQueued")
        .withArgs(id);
    }
  });
});
