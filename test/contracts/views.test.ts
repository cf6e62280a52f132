import { expect } from "chai";
import { VOID_AFTER_SECONDS } from "#client";
import { NEWEST_LEAGUES } from "#rules";
import {
  admin,
  alice,
  arena,
  bob,
  bots,
  CLASSIC,
  freshArena,
  lens,
  Mode,
  Status,
  TERMS,
  WAR,
} from "./support/arena.ts";
import { ethers, networkHelpers, now, wait, waitUntil } from "./support/chain.ts";
import {
  battleOf,
  buy,
  enter,
  enterAs,
  enterManyNew,
  enterNew,
  isRewarded,
  KINDS,
  lieAboutTitle,
  listed,
  lost,
  openBattle,
  openEchoBattle,
  pagesOf,
  range,
  settle,
  settledBattle,
  start,
  startEchoes,
  won,
  WRONG_FINAL,
} from "./support/play.ts";
import { writeCounter } from "./support/storage.ts";

function wordsOf(ids: readonly number[]) {
  return Promise.all(ids.map((id) => arena.botOf(id)));
}

const botsOfAlice = (cursor: bigint, limit: number) => lens.botsOf(alice, cursor, limit);
const PAGED = [
  arena.queuedTickets,
  arena.openBattles,
  lens.queue,
  lens.openBattles,
  lens.disputableBattles,
  botsOfAlice,
];

describe("The views", () => {
  beforeEach(freshArena);

  it("give one empty page for an empty arena", async () => {
    for (const view of PAGED) expect(await pagesOf(view, 1000)).to.deep.equal([[]]);
  });

  it("take a limit from 1 to 1,000", async () => {
    for (const view of PAGED) {
      for (const limit of [0, 1001]) {
        await expect(view(0n, limit)).to.be.revertedWithCustomError(arena, "InvalidPageLimit").withArgs(limit, 1000);
      }
    }
  });

  it("list each waiting ticket of any mode once, at any page size, across the words of the set", async () => {
    await writeCounter("botCount", 250);
    await buy(alice, 10);
    await writeCounter("botCount", 508);
    await buy(alice, 3);
    const queued = [251, 254, 255, 256, 509, 510, 511];
    for (const id of [252, ...queued.toReversed()]) await enterAs(id % 3, alice, [id]);
    await arena.connect(alice).leaveQueue(252, alice);

    for (const limit of [1, 2, 3, 7, 1000]) {
      for (const view of [arena.queuedTickets, lens.queue]) {
        const pages = await pagesOf(view, limit);
        expect(pages.flat()).to.deep.equal(queued);
        expect(pages[0]).to.have.length(Math.min(limit, queued.length));
      }
    }
    expect(await arena.queuedTickets(512, 10)).to.deep.equal([[], 0]);
  });

  it("cross a long stretch of idle bots in bounded pages", async () => {
    await enterNew(alice);
    await writeCounter("botCount", 600_000);
    await enterNew(alice);
    expect(await pagesOf(arena.queuedTickets, 10)).to.deep.equal([[1], [], [600_001]]);
  });

  it("show a ticket with its owner and its squad's words", async () => {
    await buy(bob, 3);
    await enter(bob, [2, 3, 1], WAR);
    expect(await lens.queue(0, 10)).to.deep.equal([[[2, bob.address, now(), await wordsOf([2, 3, 1])]], 0]);
  });

  it("list open battles of both kinds, and drop each as it ends", async () => {
    const battles = [];
    while (battles.length < 5) battles.push(await KINDS[battles.length % 2].open());
    await wait(VOID_AFTER_SECONDS);
    await arena.voidBattle(3);
    await settle([battles[0]]);
    for (const view of [arena.openBattles, lens.openBattles])
      expect(await pagesOf(view, 2)).to.deep.equal([[2, 4], [5]]);
  });

  for (const { kind, enter: enterMatch } of KINDS) {
    it(`lead from a ticket to its battle, ${kind}, and from that to its reward`, async () => {
      await openBattle();
      const tickets = await enterMatch(WAR);
      const found = () => Promise.all([...tickets, tickets[0] + 1].map((id) => arena.battleOfTicket(id)));
      const [none, itsBattle] = [0, 2].map((id) => [...tickets.map(() => id), 0]);
      expect(await found()).to.deep.equal(none);
      const battle = await start(tickets);
      expect(await found()).to.deep.equal(itsBattle);
      await settle([battle]);
      expect(await found()).to.deep.equal(itsBattle);
      expect((await arena.battleOf(2)).reward).to.equal(isRewarded(battle) ? await arena.botCount() : 0);
      await wait(TERMS.cooldownMinute);
      await enterAs(Mode.Now, alice, [tickets[0]]);
      expect(await arena.battleOfTicket(tickets[0])).to.equal(0);
    });

    it(`keep the inputs of a battle, ${kind}, for ever`, async () => {
      const battle = await start(await enterMatch(WAR));
      await settle([battle]);
      await wait(VOID_AFTER_SECONDS);
      await enter(alice, battle.fighters.slice(0, 3).toReversed(), WAR);
      expect(await battleOf(battle.id)).to.deep.include({ inputs: battle.inputs, entrants: battle.entrants });
      expect(await lens.verdictsOf([battle.id], [battle.seed])).to.deep.equal([battle.verdict]);
    });
  }

  it("have nothing of a battle that does not exist", async () => {
    expect((await lens.battles([0, 2])).map(({ record }) => record.status)).to.deep.equal([Status.None, Status.None]);
    expect(await arena.ticketsOf(2)).to.deep.equal([[], 0]);
    await expect(lens.verdictsOf([2], [ethers.ZeroHash])).to.be.revertedWithCustomError(arena, "WrongBattleStatus");
  });

  it("list results in the order of settling, whatever that of the ids, up to where the windows have closed", async () => {
    const battles = await startEchoes(await enterManyNew(alice, 9));
    await wait(VOID_AFTER_SECONDS);
    await arena.voidBattle(7);
    // Runs of rising ids, which cost no storage, between jumps both ways.
    const order = [3, 4, 1, 2, 9, 8, 5];
    for (const id of order) {
      await settle([battles[id - 1]]);
      if (id === 2) await arena.resolve(6, "0x");
      await wait(1);
    }
    const walked = [];
    for (let id = await arena.settledBefore(0); id !== 0n; id = await arena.settledBefore(id)) walked.push(id);
    expect(walked).to.deep.equal([5, 8, 9, 6, 2, 1, 4, 3]);

    await wait(TERMS.disputeWindow - order.length - 1);
    for (const closed of range(0, order.length + 1)) {
      for (const limit of [1, 3])
        expect(await listed(lens.disputableBattles, limit)).to.deep.equal(order.slice(closed).toReversed());
      await wait(1);
    }
  });

  it("list a stolen win, which has no reward, and drop a result that was overturned without ending there", async () => {
    const [stolen, invented, live] = [
      await openEchoBattle(CLASSIC, won),
      await openEchoBattle(CLASSIC, lost),
      await openBattle(),
    ];
    await settle([live]);
    for (const battle of [stolen, invented]) await settle([battle], lieAboutTitle(battle));
    expect(await listed(lens.disputableBattles)).to.deep.equal([invented.id, stolen.id, live.id]);
    await arena.dispute(invented.id);
    expect(await listed(lens.disputableBattles)).to.deep.equal([stolen.id, live.id]);
  });

  it("list the keepers' results that can still be disputed, the last settled first", async () => {
    const [first, second, resolved] = [await openBattle(), await openBattle(), await openBattle()];
    await settledBattle();
    await wait(TERMS.disputeWindow - 100);
    await settle([second]);
    const { finalAt } = await settledBattle(CLASSIC, WRONG_FINAL);
    await arena.dispute(5);
    await arena.resolve(resolved.id, "0x");
    await wait(1);
    await settle([first]);

    for (const limit of [1, 4, 1000])
      expect((await pagesOf(lens.disputableBattles, limit)).flat()).to.deep.equal([1, 2, 4]);
    await waitUntil(finalAt);
    expect(await pagesOf(lens.disputableBattles, 1000)).to.deep.equal([[1]]);
    await wait(1);
    expect(await pagesOf(lens.disputableBattles, 1)).to.deep.equal([[]]);
  });

  it("list an account's bots, newest first", async () => {
    await buy(alice, 3);
    await buy(bob, 3);
    await bots.connect(bob).transferFrom(bob, alice, 6);
    expect(await pagesOf(botsOfAlice, 2)).to.deep.equal([[6], [3], [2, 1]]);
  });

  it("show bots by id, and refuse one that does not exist", async () => {
    await enterNew(alice, WAR);
    const words = await wordsOf(range(1, 2));
    expect(await lens.bots([2, 1])).to.deep.equal([
      [2, alice.address, words[1], false],
      [1, alice.address, words[0], true],
    ]);
    await expect(lens.bots([1, 4]))
      .to.be.revertedWithCustomError(bots, "ERC721NonexistentToken")
      .withArgs(4);
  });

  it("sum the arena up", async () => {
    await settledBattle();
    await openBattle();
    await arena.closeLeague(WAR);
    await arena.pause();
    const overview = await lens.overview();
    expect(overview.slice(0, -1)).to.deep.equal([now(), admin.address, true, 9, 2, 1, await arena.earnings()]);
    expect(overview.leagues.map(({ rules, league }) => [rules, league.open])).to.deep.equal(
      NEWEST_LEAGUES.map(({ rules }, id) => [rules, id !== WAR]),
    );
  });

  // Keepers and watchers begin each pass with the overview, so one bad league must not blind them to the others.
  const TURNCOATS = {
    reverts: "0x5f5ffd",
    "never ends": "0x5b5f56",
    "returns nothing": "0x00",
    "returns a length that is no string's": "0x60205f525f1960205260605ff3",
    "returns 64 kB": "0x60205f5261ffff602052620100405ff3",
  };
  for (const [misdeed, code] of Object.entries(TURNCOATS)) {
    it(`still sum it up when a Referee, asked for its rules, ${misdeed}`, async () => {
      const referee = await ethers.deployContract("RogueReferee", [1, 1]);
      await arena.addLeague(referee);
      await networkHelpers.setCode(await referee.getAddress(), code);
      expect((await lens.overview()).leagues.map(({ rules }) => rules)).to.deep.equal([
        ...NEWEST_LEAGUES.map(({ rules }) => rules),
        "",
      ]);
    });
  }
});
