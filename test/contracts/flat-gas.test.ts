import { expect } from "chai";
import { getBytes } from "ethers";
import { recordOf } from "#rules";
import {
  alice,
  arena,
  beacon,
  bob,
  CLASSIC,
  freshArena,
  keeper,
  lens,
  liar,
  Mode,
  players,
  stranger,
  TERMS,
  WAR,
} from "./support/arena.ts";
import { gasOf, tryOut } from "./support/chain.ts";
import {
  buy,
  enter,
  enterFour,
  enterNew,
  fillPool,
  foresee,
  type Foursome,
  openBattle,
  openEchoBattle,
  pagesOf,
  range,
  resultsOf,
  sendStart,
  settle,
  settledBattle,
  startEchoSuch,
  WRONG_FINAL,
} from "./support/play.ts";
import { writeCounter } from "./support/storage.ts";

/** Leaves this many tickets of each of four players in the queue, and returns them as foursomes. */
async function crowd(each: number) {
  const columns = [];
  for (const owner of players.slice(4, 8)) {
    const ids = await buy(owner, each);
    for (const id of ids) await enter(owner, [id]);
    columns.push(ids);
  }
  return range(0, each).map((row) => columns.map((ids) => ids[row]) as Foursome);
}

describe("The gas", () => {
  beforeEach(freshArena);

  it("of an entry is the same whatever the queue holds, so an estimate never goes stale", async () => {
    const ids = [];
    while (ids.length < 300) ids.push(...(await buy(alice, 50)));
    // The first id, and those on both sides of the end of a word of the queue.
    const entries = [
      [[1], CLASSIC],
      [[254], CLASSIC],
      [[255], CLASSIC],
      [[256, 2, 300], WAR],
    ] as [number[], number][];
    const costs = async () => {
      const all = [];
      for (const [squad, league] of entries) all.push(await tryOut(() => gasOf(enter(alice, squad, league))));
      return all;
    };

    const whenEmpty = await costs();
    for (const id of [3, 257]) await enter(alice, [id]);
    expect(await costs(), "with neighbours").to.deep.equal(whenEmpty);
    const foursomes = await crowd(10);
    expect(await costs(), "in a crowd").to.deep.equal(whenEmpty);
    await arena.connect(keeper).start(foursomes);
    for (const id of [3, 257]) await arena.connect(alice).leaveQueue(id, alice);
    expect(await costs(), "when emptied again").to.deep.equal(whenEmpty);
  });

  it("of leaving, starting, settling, disputing and withdrawing grows with neither the queue nor history", async () => {
    // A first battle pays for what is written once: each account's first credit.
    await arena.connect(stranger).dispute((await settledBattle(CLASSIC, WRONG_FINAL)).id);
    await arena.admitKeeper(liar);
    await arena.postBond(liar, { value: TERMS.bond });
    // With an open battle before it, the result is out of order both times, which costs a word.
    await openBattle();
    const [tickets, battle] = [await enterFour(), await openBattle()];
    const lie = await resultsOf([battle], WRONG_FINAL);
    await beacon.record(battle.round.round, battle.round.signature);
    const costs = () =>
      tryOut(async () => ({
        leave: await tryOut(() => gasOf(arena.connect(bob).leaveQueue(tickets[1], bob))),
        start: await gasOf(arena.connect(keeper).start([tickets])),
        settle: await gasOf(arena.connect(liar).settle(...lie)),
        dispute: await gasOf(arena.connect(stranger).dispute(battle.id)),
        withdraw: await gasOf(arena.connect(keeper).withdraw(keeper)),
      }));

    const early = await costs();
    await arena.connect(keeper).start((await crowd(30)).slice(0, 20));
    await settle(await Promise.all(range(4, 10).map(foresee)));
    expect(await costs()).to.deep.equal(early);
  });

  it("of starting and settling an echo battle is the same in a pool of 9 and of 201", async () => {
    await fillPool(CLASSIC, 8);
    // A first battle pays for what is written once.
    await settle([await openEchoBattle()]);
    const [ticket] = await enterNew(alice, CLASSIC, Mode.Now);
    const costs = () =>
      tryOut(async () => {
        const start = await tryOut(() => gasOf(sendStart([[ticket]])));
        const battle = await startEchoSuch(
          ticket,
          ({ seating, verdict }) => verdict === 0 && recordOf(seating, 0, 0).wins === 0,
        );
        await beacon.record(battle.round.round, battle.round.signature);
        const [fingerprint, , results] = await resultsOf([battle]);
        // The fingerprints differ, and a zero byte of calldata is cheaper than another.
        const sent = await arena.connect(keeper).settle(fingerprint, [], results);
        const calldata = getBytes(sent.data).reduce((sum, byte) => sum + (byte === 0 ? 4 : 16), 0);
        return { start, settle: (await sent.wait())!.gasUsed - BigInt(calldata) };
      });

    const early = await costs();
    for (let round = 0; round < 4; round++) await fillPool(CLASSIC, 48);
    expect(await costs()).to.deep.equal(early);
  });

  it("of listing the disputable results does not grow with the bots that were bought since", async () => {
    await settle([await openBattle(), await openEchoBattle()]);
    const costs = async () => {
      const views = [lens.disputableBattles];
      const pages = await Promise.all(views.map((view) => pagesOf(view, 10)));
      return [pages, ...(await Promise.all(views.map((view) => gasOf(view.send(0, 10)))))];
    };
    const early = await costs();
    await writeCounter("botCount", 5000);
    await buy(bob, 50);
    expect(await costs()).to.deep.equal(early);
    expect(early[0]).to.deep.equal([[[2, 1]]]);
  });
});
