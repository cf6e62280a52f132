import { expect } from "chai";
import { VOID_AFTER_SECONDS } from "#client";
import { genesOf, NEWEST_LEAGUES, luckOf, recordOf, rollReward } from "#rules";
import {
  alice,
  arena,
  beacon,
  bob,
  bots,
  CLASSIC,
  DAY,
  freshArena,
  GAUNTLET,
  keeper,
  lens,
  Mode,
  rival,
  Skip,
  Status,
  stranger,
  TERMS,
  WAR,
} from "./support/arena.ts";
import { checkpoint, now, tryOut, wait, waitUntil } from "./support/chain.ts";
import {
  battleOf,
  botOf,
  buy,
  enterAs,
  enterManyNew,
  enterNew,
  eventNamesOf,
  everyBot,
  fillPool,
  foresee,
  type Foreseen,
  listed,
  lost,
  openEchoBattle,
  resultsOf,
  settle,
  startEchoes,
  startEchoSuch,
  won,
} from "./support/play.ts";
import { writeBot, writeHeat } from "./support/storage.ts";

const { entryFee, disputeWindow, margin, gracePeriod } = TERMS;
/** A quarter of 0.0004 ether and a wei. */
const SHARE = 100_000_000_000_000n;

function rewardGenesOf(battle: Foreseen) {
  return won(battle) ? genesOf(rollReward(battle.seed, battle.inputs.entrants[0].squad)) : 0;
}

describe("Settling an echo battle", () => {
  beforeEach(freshArena);

  for (const [league, { name }] of NEWEST_LEAGUES.entries()) {
    for (const [outcome, wanted] of Object.entries({ won, lost })) {
      it(`that is ${outcome} in ${name} changes the ticket's bots alone, and rewards only a title`, async () => {
        await fillPool(league);
        const battle = await openEchoBattle(league, wanted);
        const { id, seed, verdict, fighters } = battle;
        const before = await everyBot();
        const reward = won(battle) ? before.length + 1 : 0;
        const sent = await settle([battle]);

        expect(await eventNamesOf(sent)).to.deep.equal(["EchoBattleSettled"]);
        await expect(sent)
          .to.emit(arena, "EchoBattleSettled")
          .withArgs(id, keeper, seed, verdict, false, reward, rewardGenesOf(battle), now());
        const finalAt = now() + disputeWindow;
        expect((await battleOf(id)).result).to.deep.equal({ verdict, reward, settledAt: now(), finalAt });
        for (const fighter of fighters) {
          await expect(sent).to.emit(bots, "MetadataUpdate").withArgs(fighter);
          expect(await botOf(fighter)).to.include({
            ...recordOf(luckOf(seed).seating, verdict, 0),
            ...{ heat: 1, entered: false, lockedUntil: finalAt, readyAt: finalAt + 60 },
          });
        }
        const after = await everyBot();
        expect(after.slice(0, fighters[0] - 1)).to.deep.equal(before.slice(0, fighters[0] - 1));
        expect(after).to.have.length(reward || before.length);
        if (reward)
          expect(await botOf(reward)).to.include({ owner: alice.address, bornAt: now(), lockedUntil: finalAt });
      });
    }
  }

  it("rolls the reward by the ticket's own Power, and heats its bots from where they were", async () => {
    const squad = await buy(alice, 3);
    for (const id of squad) await writeBot(id, { generation: 9 });
    await writeHeat(squad[1], 5);
    await enterAs(Mode.Now, alice, squad, WAR);
    const battle = await startEchoSuch(squad[0], won);
    await settle([battle]);
    const reward = await botOf(4);
    expect(genesOf(reward)).to.equal(rewardGenesOf(battle));
    expect(reward.generation).to.be.within(7, 9);
    expect(await botOf(squad[1])).to.include({ heat: 6, readyAt: now() + disputeWindow + 3600 });
  });

  it("pays a quarter of the keeper's share, half for the start and half for the result, and earns the rest", async () => {
    const battle = await openEchoBattle();
    const earned = (await arena.earnings()) + entryFee - SHARE;
    const money = async () => [await arena.creditOf(keeper), await arena.creditOf(rival), await arena.earnings()];
    expect(await tryOut(() => settle([battle]).then(money))).to.deep.equal([SHARE, 0, earned]);
    expect(await settle([battle], 0, rival).then(money)).to.deep.equal([SHARE / 2n, SHARE / 2n, earned]);
  });

  it("is skipped without its round, with another fingerprint or a second time, and refused with no bracket", async () => {
    const battle = await openEchoBattle();
    const [rounds, [result]] = await resultsOf([battle]);
    const sending = arena.connect(keeper);
    await expect(sending.settle([], [result]))
      .to.emit(arena, "ResultSkipped")
      .withArgs(1, Skip.RoundUnknown);
    await expect(sending.settle(rounds, [{ ...result, fingerprint: "0x0000000000000001" }]))
      .to.emit(arena, "ResultSkipped")
      .withArgs(1, Skip.OtherFingerprint);
    await expect(sending.settle(rounds, [{ ...result, verdict: 8 }]))
      .to.be.revertedWithCustomError(arena, "InvalidVerdict")
      .withArgs(1, 8);
    const twice = await sending.settle(rounds, [result, result]);
    expect(await eventNamesOf(twice)).to.deep.equal(["EchoBattleSettled", "ResultSkipped"]);
    await expect(twice).to.emit(arena, "ResultSkipped").withArgs(1, Skip.NotOpen);
  });
});

describe("An echo battle that no keeper settles", () => {
  beforeEach(freshArena);

  for (const [outcome, wanted] of Object.entries({ won, lost })) {
    it(`is resolved as ${outcome} by anyone after the grace period, in a pause too, as a keeper would have settled it`, async () => {
      await fillPool(WAR, 2);
      const battle = await openEchoBattle(WAR, wanted);
      const { id, seed, verdict, round } = battle;
      await arena.pause();
      await wait(margin + gracePeriod - 1);
      await expect(arena.resolve(id, round.signature))
        .to.be.revertedWithCustomError(arena, "TooEarly")
        .withArgs(id, now() + 1);
      await wait(1);
      const settled = await tryOut(() => settle([battle]).then(everyBot));
      await expect(arena.connect(stranger).resolve(id, round.signature))
        .to.emit(arena, "EchoBattleSettled")
        .withArgs(id, stranger, seed, verdict, true, won(battle) ? 10 : 0, rewardGenesOf(battle), now());
      expect(await everyBot()).to.deep.equal(settled);
      expect([await arena.creditOf(keeper), await arena.creditOf(stranger)]).to.deep.equal([SHARE / 2n, SHARE / 2n]);
      await expect(arena.dispute(id))
        .to.be.revertedWithCustomError(arena, "WrongBattleStatus")
        .withArgs(id, Status.Resolved);
    });
  }

  it("is voided after 30 days for one fee, and its echo stays for the battles that drew it", async () => {
    const { id, fighters } = await openEchoBattle(WAR);
    const later = await openEchoBattle(WAR, ({ origins }) => origins.includes(id));
    await waitUntil((await battleOf(id)).startedAt + VOID_AFTER_SECONDS - 1);
    await expect(arena.voidBattle(id))
      .to.be.revertedWithCustomError(arena, "TooEarly")
      .withArgs(id, now() + 1);
    await wait(1);
    const sent = await arena.connect(stranger).voidBattle(id);

    expect(await eventNamesOf(sent)).to.deep.equal(["EchoBattleVoided"]);
    await expect(sent).to.emit(arena, "EchoBattleVoided").withArgs(id);
    expect([await arena.creditOf(alice), await arena.creditOf(keeper)]).to.deep.equal([entryFee, 0]);
    for (const bot of fighters)
      expect(await botOf(bot)).to.include({ entered: false, wins: 0, losses: 0, heat: 0, readyAt: 0 });
    expect(await battleOf(id)).to.include({ status: "voided", result: undefined });
    expect(await listed(arena.allOpenBattles)).to.deep.equal([later.id]);
    await arena.resolve(later.id, later.round.signature);
    expect((await battleOf(later.id)).inputs).to.deep.equal(later.inputs);
  });
});

describe("A started echo battle", () => {
  beforeEach(freshArena);

  /** All that decides it, by the contracts' own account. */
  async function fateOf({ id, round, seed }: Foreseen) {
    const fingerprint = await arena.anyFingerprintOf(id);
    await beacon.record(round.round, round.signature);
    const battle = await battleOf(id);
    const [verdict] = await lens.verdictsOf([id], [seed]);
    return { fingerprint, seed: battle.seed, inputs: battle.inputs, verdict: Number(verdict) };
  }

  function foreseen({ fingerprint, seed, inputs, verdict }: Foreseen) {
    return { fingerprint, seed, inputs, verdict };
  }

  for (const [pool, size] of Object.entries({ "below the floor": 2, "above the floor": 7 })) {
    it(`keeps its rivals and seed when more enter its pool, ${pool}, and its echoes' own battles end`, async () => {
      await fillPool(GAUNTLET, size);
      const battle = await openEchoBattle(GAUNTLET, ({ origins }) => origins.some(Boolean));
      await fillPool(GAUNTLET, 9);
      await wait(VOID_AFTER_SECONDS);
      await arena.voidBattle(1);
      await settle([await foresee(2)], 0b111);
      await arena.dispute(2);
      expect(await fateOf(battle)).to.deep.equal(foreseen(battle));
    });
  }

  it("keeps them whatever follows it in the batch that starts it", async () => {
    await fillPool();
    const [ticket, a, b] = await enterManyNew(alice, 3);
    const [alone] = await tryOut(() => startEchoes([ticket]));
    for (const rest of [
      [a, b],
      [b, 99, a],
    ]) {
      expect(await tryOut(() => startEchoes([ticket, ...rest]).then(([battle]) => fateOf(battle)))).to.deep.equal(
        foreseen(alone),
      );
    }
  });

  it("gets the same result and reward in any order of a batch, and a week late", async () => {
    await fillPool();
    const battles = await startEchoes(await enterManyNew(alice, 8));
    expect(battles.filter(won)).not.to.have.length(0);
    await wait(7 * DAY);
    await settle(battles.toReversed());
    for (const battle of battles) {
      const { reward } = (await battleOf(battle.id)).result!;
      expect(reward && genesOf(await botOf(reward))).to.equal(rewardGenesOf(battle));
      await expect(arena.dispute(battle.id)).to.be.revertedWithCustomError(arena, "ResultIsRight");
    }
  });

  describe("has its honest result skipped, and not taken for a lie, after a reorg that changes", () => {
    const USUAL = { squad: [1, 2, 3], league: WAR, startsAfter: 0, prepare: (): Promise<unknown> => Promise.resolve() };
    const SINGLE = { ...USUAL, squad: [1], league: GAUNTLET };

    /** The first echo of a pool is the one that differs. Three more follow it, and then the battle. */
    async function playFork({ squad, league, startsAfter, prepare, tactics = 0 }: typeof USUAL & { tactics?: number }) {
      const began = now();
      await prepare();
      await enterAs(Mode.Now, bob, squad, league, tactics);
      await wait(startsAfter);
      await arena.connect(keeper).startEchoBattles([squad[0]]);
      await waitUntil(began + 10);
      await fillPool(league, 3);
      return openEchoBattle(league);
    }

    const forks = {
      "its center": [SINGLE, { squad: [4] }],
      "its tactics": [SINGLE, { tactics: 1 }],
      "its start, and so its age": [SINGLE, { startsAfter: 1 }],
      "its genes": [SINGLE, { prepare: () => writeBot(1, { genes: 0x11111113 }) }],
      "its last wing": [USUAL, { squad: [1, 2, 4] }],
      "the order of its wings": [USUAL, { squad: [1, 3, 2] }],
      "a wing's heat": [USUAL, { prepare: () => writeHeat(3, 2) }],
    };
    for (const [what, [first, change]] of Object.entries(forks) as [string, [typeof USUAL, object]][]) {
      it(`only an earlier echo of its pool: ${what}`, async () => {
        await buy(bob, 4);
        const reorg = await checkpoint();
        const orphan = await playFork(first);
        await reorg();
        const battle = await playFork({ ...first, ...change });
        expect([battle.id, battle.seed, battle.inputs.entrants[0]]).to.deep.equal([
          orphan.id,
          orphan.seed,
          orphan.inputs.entrants[0],
        ]);

        await expect(settle([orphan]))
          .to.emit(arena, "ResultSkipped")
          .withArgs(battle.id, Skip.OtherFingerprint);
        await expect(settle([battle])).to.emit(arena, "EchoBattleSettled");
      });
    }

    it("who started it, and so its round", async () => {
      const [ticket] = await enterNew(alice, CLASSIC, Mode.Now);
      await wait(gracePeriod);
      const [orphan] = await tryOut(() => startEchoes([ticket]));
      await arena.connect(keeper).withdrawBond(1, keeper);
      const [battle] = await startEchoes([ticket]);
      await resultsOf([battle]);
      await beacon.record(battle.round.round, battle.round.signature);
      await expect(settle([orphan], 0, rival))
        .to.emit(arena, "ResultSkipped")
        .withArgs(battle.id, Skip.OtherFingerprint);
    });
  });
});
