import { expect } from "chai";
import { ZeroHash } from "ethers";
import {
  alice,
  arena,
  beacon,
  bob,
  CLASSIC,
  DAY,
  freshArena,
  GAUNTLET,
  keeper,
  Mode,
  players,
  rival,
  Skip,
  TERMS,
  WAR,
} from "./support/arena.ts";
import { checkpoint, now, tryOut, wait, waitUntil } from "./support/chain.ts";
import {
  buy,
  enterAs,
  enterFour,
  enterManyNew,
  enterNew,
  type Foreseen,
  KINDS,
  openBattle,
  openEchoBattle,
  resultsOf,
  sendStart,
  settle,
  start,
  startEchoes,
} from "./support/play.ts";
import { writeBot, writeHeat } from "./support/storage.ts";

const USUAL = {
  squad: [1, 2, 3],
  league: WAR,
  tactics: 0,
  entersAfter: 0,
  startsAfter: 0,
  prepare: (): Promise<unknown> => Promise.resolve(),
};
const SINGLE = { ...USUAL, squad: [1], league: GAUNTLET };
type Fork = typeof USUAL;

/** One ticket of Bob's on two forks of the chain. */
const FORKS: Record<string, [Fork, Partial<Fork>]> = {
  "its center": [SINGLE, { squad: [4] }],
  "its tactics": [SINGLE, { tactics: 1 }],
  "its entry time, and so its age": [
    { ...SINGLE, startsAfter: 1 },
    { entersAfter: 1, startsAfter: 0 },
  ],
  "its start, and so its round": [SINGLE, { startsAfter: 1 }],
  "its genes": [SINGLE, { prepare: () => writeBot(1, { genes: 0x11111113 }) }],
  "its last wing": [USUAL, { squad: [1, 2, 4] }],
  "the order of its wings": [USUAL, { squad: [1, 3, 2] }],
  "a wing's heat": [USUAL, { prepare: () => writeHeat(3, 2) }],
};

async function startFork(fork: Fork, rivals: readonly number[] = []) {
  await fork.prepare();
  await wait(fork.entersAfter);
  await enterAs(rivals.length === 0 ? Mode.Now : Mode.Live, bob, fork.squad, fork.league, fork.tactics);
  await wait(fork.startsAfter);
  return start([fork.squad[0], ...rivals]);
}

/** Plays two forks. The first one's result arrives on the second, whose own is then accepted. */
async function expectOrphanSkipped(first: () => Promise<Foreseen>, second: () => Promise<Foreseen>) {
  const reorg = await checkpoint();
  const orphan = await first();
  await reorg();
  const battle = await second();
  expect(battle.id).to.equal(orphan.id);
  await expect(settle([{ ...orphan, round: battle.round }], 0, rival))
    .to.emit(arena, "ResultSkipped")
    .withArgs(battle.id, Skip.OtherFingerprint);
  await expect(settle([battle], 0, rival)).to.emit(arena, "BattleSettled");
}

describe("An honest result is skipped, and not taken for a lie, after a reorg that changes", () => {
  beforeEach(async () => {
    await freshArena();
    await buy(bob, 4);
  });

  for (const [what, [fork, change]] of Object.entries(FORKS)) {
    const bothForks = (play: (fork: Fork) => Promise<Foreseen>) =>
      expectOrphanSkipped(
        () => play(fork),
        () => play({ ...fork, ...change }),
      );

    it(`a ticket of a live battle: ${what}`, async () => {
      const rivals = (await enterFour(fork.league, players.slice(2))).slice(1);
      await bothForks((each) => startFork(each, rivals));
    });

    it(`the ticket of an echo battle: ${what}`, () => bothForks(startFork));

    it(`only an earlier echo of its pool: ${what}`, async () => {
      const [ticket] = await enterNew(alice, fork.league, Mode.Now);
      const began = now();
      await bothForks(async (each) => {
        await settle([await startFork(each)]);
        await waitUntil(began + 100);
        return start([ticket]);
      });
    });
  }

  it("only the order in which its pool was joined", async () => {
    const [first, second] = await startEchoes(await enterManyNew(bob, 2));
    const [ticket] = await enterNew(alice, CLASSIC, Mode.Now);
    const after = (order: Foreseen[]) => () => settle(order).then(() => start([ticket]));
    await expectOrphanSkipped(after([first, second]), after([second, first]));
  });

  for (const { kind, enter } of KINDS) {
    it(`who started its battle, ${kind}, and so its round`, async () => {
      const tickets = await enter();
      await wait(TERMS.gracePeriod);
      await expectOrphanSkipped(
        () => start(tickets),
        () =>
          arena
            .connect(keeper)
            .withdrawBond(1, keeper)
            .then(() => start(tickets)),
      );
    });
  }
});

describe("A result that waits to be mined", () => {
  beforeEach(freshArena);

  it("is accepted after any time, and whatever is bought, settled or disputed meanwhile", async () => {
    const [lie, battle] = [await openEchoBattle(), await openEchoBattle()];
    await settle([lie], 1);
    await arena.dispute(lie.id);
    await buy(bob);
    await wait(29 * DAY);
    await expect(settle([battle])).to.emit(arena, "BattleSettled");
  });

  it("is accepted after 15 other batches of starts, and skipped after 16. One that starts nothing does not count", async () => {
    const [battle, tickets] = [await openBattle(), await enterManyNew(alice, 16)];
    for (const ticket of [...tickets.slice(1), 999]) await sendStart([[ticket]], rival);
    await tryOut(() => expect(settle([battle])).to.emit(arena, "BattleSettled"));
    await sendStart([[tickets[0]]], rival);
    await expect(settle([battle]))
      .to.emit(arena, "ResultSkipped")
      .withArgs(battle.id, Skip.OtherFingerprint);
  });

  it("is skipped with no fingerprint", async () => {
    const battle = await openBattle();
    const [, , results] = await resultsOf([battle]);
    await beacon.record(battle.round.round, battle.round.signature);
    await expect(arena.connect(keeper).settle(ZeroHash, [], results)).to.emit(arena, "ResultSkipped");
  });
});
