import { expect } from "chai";
import { ZeroAddress } from "ethers";
import { genesOf, NEWEST_LEAGUES, recordOf, rollReward } from "#rules";
import {
  arena,
  beacon,
  bots,
  DAY,
  freshArena,
  GAUNTLET,
  keeper,
  players,
  rival,
  Skip,
  stranger,
  TERMS,
  WAR,
} from "./support/arena.ts";
import { now, tryOut, wait } from "./support/chain.ts";
import {
  battleOf,
  botOf,
  buy,
  enter,
  enterFour,
  enterNew,
  eventsOf,
  openBattle,
  resultsOf,
  settle,
  signedRound,
  start,
} from "./support/play.ts";

describe("Settling", () => {
  beforeEach(freshArena);

  for (const [league, { name }] of NEWEST_LEAGUES.entries()) {
    it(`writes the records and cooldowns of a ${name} battle, and mints its reward to the champion's owner`, async () => {
      const battle = await openBattle(league);
      const { id, inputs, seed, seating, verdict, champion, fighters } = battle;
      const sent = await settle([battle]);
      const finalAt = now() + TERMS.disputeWindow;
      const reward = fighters.length + 1;
      const traits = rollReward(
        seed,
        inputs.entrants.flatMap(({ squad }) => squad),
      );

      await expect(sent)
        .to.emit(arena, "BattleSettled")
        .withArgs(id, keeper, seed, verdict, false, reward, genesOf(traits), now());
      await expect(sent).to.emit(bots, "Transfer").withArgs(ZeroAddress, players[champion], reward);
      for (const [place, { squad }] of inputs.entrants.entries()) {
        for (const bot of squad) {
          await expect(sent).to.emit(bots, "MetadataUpdate").withArgs(bot.id);
          expect(await botOf(bot.id)).to.include({
            ...recordOf(seating, verdict, place),
            ...{ entered: false, heat: 1, lockedUntil: finalAt, readyAt: finalAt + TERMS.cooldownMinute },
          });
        }
      }
      expect(await botOf(reward)).to.deep.include({ ...traits, bornAt: now(), wins: 0, losses: 0, readyAt: finalAt });
      expect(await battleOf(id)).to.deep.include({
        ...{ status: "settled", worker: keeper.address, seed },
        result: { verdict, reward, settledAt: now(), finalAt },
      });
      expect(await arena.openBattles(0, 10)).to.deep.equal([[], 0]);
      expect([await arena.openBattleCount(), await arena.botCount()]).to.deep.equal([0, reward]);
    });

    it(`gives a ${name} battle the same result a week late, by a keeper or by the Referee`, async () => {
      const battle = await openBattle(league);
      const outcome = async (sent: Parameters<typeof eventsOf>[0]) => {
        const [{ seed, verdict, reward, rewardGenes }] = await eventsOf(sent, "BattleSettled");
        return { seed, verdict, rewardGenes, owner: await bots.ownerOf(reward) };
      };
      const onTime = await tryOut(() => outcome(settle([battle])));
      await wait(7 * DAY);
      expect(await tryOut(() => outcome(arena.resolve(battle.id, battle.round.signature)))).to.deep.equal(onTime);
      expect(await outcome(settle([battle]))).to.deep.equal(onTime);
      await expect(arena.dispute(battle.id)).to.be.revertedWithCustomError(arena, "ResultIsRight");
    });
  }

  it("splits the fees between whoever started, whoever settled and the arena, to the wei", async () => {
    const battle = await openBattle();
    const before = await arena.earnings();
    await settle([battle], 0, rival);
    expect(await arena.creditOf(keeper)).to.equal((TERMS.keeperShare - 1n) / 2n);
    expect(await arena.creditOf(rival)).to.equal((TERMS.keeperShare + 1n) / 2n);
    expect(await arena.earnings()).to.equal(before + 4n * TERMS.entryFee - TERMS.keeperShare);
  });

  it("pays each battle's own starter in a mixed batch, with its own round and seed", async () => {
    const battles = [];
    for (const starter of [keeper, keeper, rival, keeper]) {
      battles.push(await start(await enterFour(), starter));
      if (battles.length > 1) await wait(5);
    }
    const order = [battles[0], battles[2], battles[1], battles[3]];
    const settled = await eventsOf(settle(order), "BattleSettled");
    expect(settled.map(({ seed }) => seed)).to.deep.equal(order.map(({ seed }) => seed));
    expect(new Set(settled.map(({ seed }) => seed)).size).to.equal(4);
    expect(await arena.creditOf(rival)).to.equal(TERMS.keeperShare / 2n);
    expect(await arena.creditOf(keeper)).to.equal(4n * TERMS.keeperShare - TERMS.keeperShare / 2n);
    expect([await arena.openBattleCount(), await arena.botCount()]).to.deep.equal([0, 20]);
  });

  it("settles a battle once, and skips it afterwards with an event", async () => {
    const [taken, fresh] = [await openBattle(), await openBattle()];
    await settle([taken], 0, rival);
    const sent = await settle([taken, fresh, fresh, { ...fresh, id: 99 }]);
    expect(await eventsOf(sent, "ResultSkipped")).to.deep.equal([1, 2, 99].map((id) => [id, Skip.NotOpen]));
    expect(await eventsOf(sent, "BattleSettled")).to.have.length(1);
    expect(await arena.botCount()).to.equal(10);
  });

  it("skips a battle until its own round is known, whoever records that", async () => {
    const battle = await openBattle();
    const [, results] = await resultsOf([battle]);
    const neighbours = [-1, 1].map((step) => signedRound(battle.round.round + step));
    await expect(arena.connect(keeper).settle(neighbours, results))
      .to.emit(arena, "ResultSkipped")
      .withArgs(battle.id, Skip.RoundUnknown);
    await beacon.connect(stranger).record(battle.round.round, battle.round.signature);
    await expect(arena.connect(keeper).settle([], results)).to.emit(arena, "BattleSettled");
  });

  it("skips an honest result once a reorg has changed its battle's tickets, tactics, wings or start", async () => {
    const others = [await enterNew(players[1], GAUNTLET), await enterNew(players[2], GAUNTLET)].flat();
    const [third, spare] = [await enterNew(players[3], GAUNTLET), await enterNew(players[4], GAUNTLET)].flat();
    const squads = [];
    for (const owner of players.slice(1, 4)) squads.push((await enterNew(owner, WAR))[0]);
    const [center, left, right] = await buy(players[0], 3);
    const gauntlet = async (tactics: number, last = third) => {
      await enter(players[0], [center], GAUNTLET, tactics);
      return start([center, others[0], others[1], last]);
    };
    const war = async (wings: number[]) => {
      await enter(players[0], [center, ...wings], WAR);
      return start([center, squads[0], squads[1], squads[2]]);
    };
    const reorgs = [
      [() => gauntlet(0), () => gauntlet(0, spare)],
      [() => gauntlet(0), () => gauntlet(1)],
      [() => gauntlet(0), () => wait(1).then(() => gauntlet(0))],
      [() => war([left, right]), () => war([right, left])],
    ];

    for (const [before, after] of reorgs) {
      const orphan = await tryOut(before);
      await tryOut(async () => {
        const battle = await after();
        expect(battle.id).to.equal(orphan.id);
        await expect(settle([{ ...orphan, round: battle.round }]))
          .to.emit(arena, "ResultSkipped")
          .withArgs(battle.id, Skip.OtherFingerprint);
        await expect(settle([battle])).to.emit(arena, "BattleSettled");
      });
    }
  });

  it("refuses a forged round", async () => {
    const battle = await openBattle();
    const forged = { ...signedRound(1), round: battle.round.round };
    await expect(settle([{ ...battle, round: forged }])).to.be.revertedWithCustomError(beacon, "WrongSignature");
  });

  it("refuses a verdict that is no bracket", async () => {
    const battle = await openBattle();
    for (const verdict of [8, 255]) {
      await expect(settle([{ ...battle, verdict }]))
        .to.be.revertedWithCustomError(arena, "InvalidVerdict")
        .withArgs(battle.id, verdict);
    }
  });

  it("is for keepers that are admitted and fully bonded", async () => {
    const battle = await openBattle();
    await expect(settle([battle], 0, stranger))
      .to.be.revertedWithCustomError(arena, "NotKeeper")
      .withArgs(stranger);
    await arena.connect(keeper).withdrawBond(1, keeper);
    await expect(settle([battle]))
      .to.be.revertedWithCustomError(arena, "BondTooSmall")
      .withArgs(TERMS.bond - 1n, TERMS.bond);
  });

  it("settles and starts in one transaction", async () => {
    const [battle, tickets] = [await openBattle(), await enterFour()];
    const sent = await arena.connect(keeper).settleAndStart(...(await resultsOf([battle])), [tickets]);
    expect(await eventsOf(sent, "BattleSettled")).to.have.length(1);
    expect(await arena.openBattles(0, 10)).to.deep.equal([[2], 0]);
    expect([await arena.openBattleCount(), await arena.botCount()]).to.deep.equal([1, 9]);
  });
});
