import { expect } from "chai";
import { VOID_AFTER_SECONDS } from "#client";
import { unpackTickets } from "../../packages/client/src/versions/words.ts";
import type { Arena, Lens } from "../../typechain/index.ts";
import {
  alice,
  arena,
  beacon,
  bob,
  CLASSIC,
  deployment,
  EXTRAS,
  freshArena,
  keeper,
  lens,
  liar,
  Mode,
  rival,
  Skip,
  Status,
  stranger,
  TERMS,
  WAR,
} from "./support/arena.ts";
import { checkpoint, now, wait } from "./support/chain.ts";
import { throughRelease1 } from "./support/former.ts";
import {
  battleOf,
  buy,
  enterAs,
  enterFour,
  enterManyNew,
  enterNew,
  eventNamesOf,
  fillPool,
  type Foreseen,
  type Foursome,
  lieAboutTitle,
  listed,
  lost,
  openBattle,
  openEchoBattle,
  range,
  resultsOf,
  settle,
  startEchoes,
  won,
} from "./support/play.ts";
import { writeCounter } from "./support/storage.ts";

const NO_FINGERPRINT = "0x0000000000000000";
const oldArena = throughRelease1<Arena>("Arena", deployment.contracts.arena);
const oldLens = throughRelease1<Lens>("Lens", deployment.contracts.lens);

describe("A program of release 1", () => {
  beforeEach(freshArena);

  it("finds only the live queue and live battles in its lists, at any page size", async () => {
    const [, live, lie, settled] = [
      await openEchoBattle(),
      await openBattle(),
      await openEchoBattle(),
      await openBattle(),
    ];
    await openEchoBattle();
    await settle([settled, lie]);
    const tickets = [];
    for (const mode of [Mode.Now, Mode.Live, Mode.Now, Mode.Patient])
      tickets.push((await enterNew(bob, CLASSIC, mode))[0]);
    const queue = [tickets[1], tickets[3]];

    for (const limit of [1, 2, 1000]) {
      for (const [expected, ...views] of [
        [queue, oldArena.queuedTickets, oldLens.queue],
        [tickets, arena.waitingTickets, lens.waitingTickets],
        [[live.id], oldArena.openBattles, oldLens.openBattles],
        [[1, live.id, 5], arena.allOpenBattles, lens.allOpenBattles],
        [[settled.id], oldLens.disputableBattles],
        [[lie.id, settled.id], lens.allDisputableBattles],
      ] as const) {
        for (const view of views) expect(await listed(view, limit), view.name).to.deep.equal(expected);
      }
    }
    expect([await oldArena.openBattleCount(), (await oldLens.overview()).openBattleCount]).to.deep.equal([1, 1]);
    expect((await oldLens.bots(tickets)).map(({ queued }) => queued)).to.deep.equal([false, true, false, true]);
  });

  it("hears of no echo battle, and of a ticket's way through the live queue from end to end", async () => {
    const [first, second, third] = await buy(alice, 3);
    await enterAs(Mode.Live, alice, [first]);
    await enterAs(Mode.Patient, alice, [second]);
    await enterAs(Mode.Now, alice, [third]);
    await arena.connect(alice).fightNow(first);
    await wait(EXTRAS.patience);
    const [lie, resolved, voided] = await startEchoes([first, second, third]);
    await wait(VOID_AFTER_SECONDS);
    await settle([lie], 1);
    await arena.dispute(lie.id);
    await arena.resolve(resolved.id, "0x");
    await arena.voidBattle(voided.id);

    const heard = (await oldArena.queryFilter("*" as any, deployment.firstBlock)) as any[];
    expect(
      heard
        .filter(({ eventName }) => /Battle|Entered|Left|Skipped/.test(eventName))
        .map(({ eventName, args }) => [eventName, args[0]]),
    ).to.deep.equal([
      ["Entered", first],
      ["Entered", second],
      ["Left", first],
      ["Left", second],
    ]);
  });

  it("cannot have a result accepted for an echo battle, with any fingerprint that it can read", async () => {
    await fillPool();
    const [battle, live] = [await openEchoBattle(), await openBattle()];
    const [rounds] = await resultsOf([battle, live]);
    await beacon.record(battle.round.round, battle.round.signature);
    const [view] = await oldLens.battles([battle.id]);
    expect([view.fingerprint, await oldArena.fingerprintOf(battle.id)]).to.deep.equal([NO_FINGERPRINT, NO_FINGERPRINT]);

    const results = [NO_FINGERPRINT, live.fingerprint].map((fingerprint) => ({
      battleId: battle.id,
      fingerprint,
      verdict: battle.verdict,
    }));
    const sending = oldArena.connect(keeper);
    for (const sent of [await sending.settle(rounds, results), await sending.settleAndStart(rounds, results, [])]) {
      expect(await eventNamesOf(sent)).to.deep.equal(["ResultSkipped", "ResultSkipped"]);
      await expect(sent).to.emit(arena, "ResultSkipped").withArgs(battle.id, Skip.OtherFingerprint);
    }
    expect((await battleOf(battle.id)).status).to.equal("open");
  });

  it("finds in an echo battle, by its id and for ever, the inputs of its verdict", async () => {
    await fillPool(WAR, 2);
    const battle = await openEchoBattle(WAR, ({ origins }) => origins.includes(0) && origins.some(Boolean));
    const [early] = await oldLens.battles([battle.id]);
    expect([early.status, early.tickets, early.fighters]).to.deep.equal([Status.Open, [7, 0, 0, 0], []]);
    await settle([battle]);
    await wait(VOID_AFTER_SECONDS);
    const [{ status, verdict, startedAt, tickets, fighters }] = await oldLens.battles([battle.id]);
    expect([status, verdict]).to.deep.equal([Status.Settled, battle.verdict]);
    const started = { startedAt: Number(startedAt), tickets: tickets.map(Number), fighters: [...fighters] };
    expect(unpackTickets(started.tickets, started.fighters)).to.deep.equal({
      league: WAR,
      entrants: battle.inputs.entrants,
    });
    expect((await oldArena.battleOf(battle.id)).toObject()).to.include({ tickets: 7n, league: BigInt(WAR), verdict });
  });
});

describe("The list of disputable results", () => {
  beforeEach(freshArena);

  it("follows the order of settling, whatever the order of the ids, and ends where the windows have closed", async () => {
    const battles = await startEchoes(await enterManyNew(alice, 9));
    await wait(VOID_AFTER_SECONDS);
    // Runs of rising ids, which cost no storage, between jumps both ways.
    const order = [3, 4, 1, 2, 9, 8, 5];
    for (const id of order) {
      await settle([battles[id - 1]]);
      if (id === 2) await arena.resolve(6, "0x");
      if (id === 9) await arena.voidBattle(7);
      await wait(1);
    }
    const walked = [];
    for (let id = await arena.settledBefore(0); id !== 0n; id = await arena.settledBefore(id)) walked.push(id);
    expect(walked).to.deep.equal([5, 8, 9, 6, 2, 1, 4, 3]);

    await wait(TERMS.disputeWindow - order.length - 1);
    for (const closed of range(0, order.length + 1)) {
      for (const limit of [1, 3])
        expect(await listed(lens.allDisputableBattles, limit)).to.deep.equal(order.slice(closed).toReversed());
      await wait(1);
    }
  });

  it("holds a stolen win, which has no reward, and drops a result that was overturned without ending there", async () => {
    const [stolen, invented, live] = [
      await openEchoBattle(CLASSIC, won),
      await openEchoBattle(CLASSIC, lost),
      await openBattle(),
    ];
    await settle([live]);
    for (const battle of [stolen, invented]) await settle([battle], lieAboutTitle(battle));
    expect(await listed(lens.allDisputableBattles)).to.deep.equal([invented.id, stolen.id, live.id]);
    await arena.dispute(invented.id);
    expect(await listed(lens.allDisputableBattles)).to.deep.equal([stolen.id, live.id]);
    expect(await listed(lens.disputableBattles)).to.deep.equal([live.id]);
  });
});

describe("The pulse", () => {
  const pulseOf = async (withQueue: boolean) => (await lens.pulse(keeper, withQueue)).digest;
  let scene: { live: Foreseen; echo: Foreseen; waiting: Foursome; eager: number; idle: number };
  let restore: () => Promise<void>;

  before(async () => {
    await freshArena();
    const [live, echo, waiting] = [await openBattle(), await openEchoBattle(CLASSIC, lost), await enterFour()];
    const [[eager], [idle]] = [await enterNew(alice, CLASSIC, Mode.Now), await buy(alice)];
    await wait(VOID_AFTER_SECONDS);
    [scene, restore] = [{ live, echo, waiting, eager, idle }, await checkpoint()];
  });

  beforeEach(() => restore());

  const ALWAYS = [true, true];
  const WITH_QUEUE = [false, true];
  const NEVER = [false, false];
  const changes: Record<string, [moves: boolean[], act: () => Promise<unknown>]> = {
    "a live start": [ALWAYS, () => arena.connect(rival).start([scene.waiting])],
    "an echo start": [ALWAYS, () => arena.connect(rival).startEchoBattles([scene.eager])],
    "a result with no reward": [ALWAYS, () => settle([scene.echo], 0, rival)],
    "a resolve": [ALWAYS, () => arena.resolve(scene.live.id, scene.live.round.signature)],
    "a live battle's void": [ALWAYS, () => arena.voidBattle(scene.live.id)],
    "a pause": [ALWAYS, () => arena.pause()],
    "a closed league": [ALWAYS, () => arena.closeLeague(WAR)],
    "the account's removal": [ALWAYS, () => arena.removeKeeper(keeper)],
    "its bond": [ALWAYS, () => arena.postBond(keeper, { value: 1 })],
    "its balance": [ALWAYS, () => stranger.sendTransaction({ to: keeper, value: 1 })],
    "an entry": [WITH_QUEUE, () => enterAs(Mode.Now, alice, [scene.idle])],
    "Fight now": [WITH_QUEUE, () => arena.connect(alice).fightNow(scene.waiting[0])],
    leaving: [WITH_QUEUE, () => arena.connect(alice).leaveQueue(scene.eager, alice)],
    "a purchase": [NEVER, () => buy(bob)],
    "another keeper's bond": [NEVER, () => arena.postBond(liar, { value: 1 })],
    time: [NEVER, () => wait(1000)],
  };
  for (const [what, [moves, act]] of Object.entries(changes)) {
    it(`${moves[1] ? "changes" : "does not change"} with ${what}${moves === WITH_QUEUE ? ", if it covers the queue" : ""}`, async () => {
      const before = [await pulseOf(false), await pulseOf(true)];
      await act();
      expect([(await pulseOf(false)) !== before[0], (await pulseOf(true)) !== before[1]]).to.deep.equal(moves);
      expect((await lens.pulse(keeper, false)).time).to.equal(now());
    });
  }

  it("covers a ticket beyond the first page", async () => {
    await writeCounter("botCount", 600_000);
    const before = await pulseOf(true);
    await enterNew(alice);
    expect(await pulseOf(true)).not.to.equal(before);
  });
});
