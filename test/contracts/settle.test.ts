import { expect } from "chai";
import { ZeroAddress } from "ethers";
import { NEWEST_LEAGUES, recordOf, traitsOf } from "#rules";
import {
  alice,
  arena,
  beacon,
  bots,
  DAY,
  freshArena,
  keeper,
  liar,
  Mode,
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
  ENDINGS,
  enterAs,
  enterFour,
  eventNamesOf,
  eventsOf,
  everyBot,
  fillPool,
  isRewarded,
  KINDS,
  listed,
  matchOf,
  resultsOf,
  rewardGenesOf,
  settle,
  signedRound,
  start,
  startEchoSuch,
  won,
} from "./support/play.ts";
import { writeBot, writeHeat } from "./support/storage.ts";

const { entryFee, keeperShare, disputeWindow, cooldownMinute } = TERMS;

describe("Settling", () => {
  beforeEach(freshArena);

  for (const [league, { name }] of NEWEST_LEAGUES.entries()) {
    for (const { ending, open } of ENDINGS) {
      it(`a ${ending} battle in ${name} changes the bots that paid and no other, and rewards a title of theirs`, async () => {
        await fillPool(league);
        const battle = await open(league);
        const { id, entrants, seed, seating, verdict, champion, fighters } = battle;
        const before = await everyBot();
        const reward = isRewarded(battle) ? before.length + 1 : 0;
        const sent = await settle([battle]);
        const finalAt = now() + disputeWindow;

        expect(await eventNamesOf(sent)).to.deep.equal(["BattleSettled"]);
        const [settled] = await eventsOf(sent, "BattleSettled");
        expect(settled.slice(0, -1)).to.deep.equal([
          id,
          keeper.address,
          seed,
          verdict,
          false,
          reward,
          rewardGenesOf(battle),
          now(),
        ]);
        for (const [place, { squad }] of entrants.entries()) {
          for (const bot of squad) {
            await expect(sent).to.emit(bots, "MetadataUpdate").withArgs(bot.id);
            expect(await botOf(bot.id)).to.include({
              ...recordOf(seating, verdict, place),
              ...{ entered: false, heat: 1, lockedUntil: finalAt, readyAt: now() + cooldownMinute },
            });
          }
        }
        expect(await battleOf(id)).to.deep.include({
          ...{ status: "settled", worker: keeper.address, seed, inputs: battle.inputs },
          result: { verdict, reward, settledAt: now(), finalAt },
        });
        expect([await listed(arena.openBattles), await arena.openBattleCount()]).to.deep.equal([[], 0]);
        const after = await everyBot();
        expect(after.slice(0, fighters[0] - 1)).to.deep.equal(before.slice(0, fighters[0] - 1));
        expect(after).to.have.length(reward || before.length);
        if (!reward) return;

        await expect(sent).to.emit(bots, "Transfer").withArgs(ZeroAddress, players[champion], reward);
        expect(await bots.balanceOf(players[champion])).to.equal(entrants[0].squad.length + 1);
        expect(await botOf(reward)).to.deep.include({
          ...traitsOf(rewardGenesOf(battle)),
          ...{
            owner: players[champion].address,
            bornAt: now(),
            wins: 0,
            losses: 0,
            readyAt: finalAt,
            lockedUntil: finalAt,
          },
        });
      });
    }
  }

  for (const { kind, paying, enter, open } of KINDS) {
    describe(`a battle, ${kind},`, () => {
      const share = (keeperShare * BigInt(paying)) / 4n;

      for (const [league, { name }] of NEWEST_LEAGUES.entries()) {
        it(`gives it the same result in ${name} a week late, by a keeper or by the Referee`, async () => {
          const battle = await open(league);
          const outcome = async (sent: Parameters<typeof eventsOf>[0]) => {
            const [{ seed, verdict, reward, rewardGenes }] = await eventsOf(sent, "BattleSettled");
            return { seed, verdict, rewardGenes, owner: await arena.holderOf(reward) };
          };
          const onTime = await tryOut(() => outcome(settle([battle])));
          await wait(7 * DAY);
          expect(await tryOut(() => outcome(arena.resolve(battle.id, battle.round.signature)))).to.deep.equal(onTime);
          expect(await outcome(settle([battle]))).to.deep.equal(onTime);
          await expect(arena.dispute(battle.id)).to.be.revertedWithCustomError(arena, "ResultIsRight");
        });
      }

      it("splits the fees between whoever started, whoever settled and the arena, to the wei", async () => {
        const battle = await open();
        const earned = (await arena.earnings()) + BigInt(paying) * entryFee - share;
        const money = async () => [await arena.creditOf(keeper), await arena.creditOf(rival), await arena.earnings()];
        expect(await tryOut(() => settle([battle]).then(money))).to.deep.equal([share, 0, earned]);
        expect(await settle([battle], 0, rival).then(money)).to.deep.equal([share / 2n, share - share / 2n, earned]);
      });

      it("pays each battle's own starter in a mixed batch, with its own round and seed", async () => {
        const battles = [];
        for (const starter of [keeper, keeper, rival, keeper]) {
          battles.push(await start(await enter(), starter));
          if (battles.length > 1) await wait(5);
        }
        const order = [battles[0], battles[2], battles[1], battles[3]];
        const settled = await eventsOf(settle(order), "BattleSettled");
        expect(settled.map(({ seed, rewardGenes }) => [seed, rewardGenes])).to.deep.equal(
          order.map((battle) => [battle.seed, rewardGenesOf(battle)]),
        );
        expect(new Set(settled.map(({ seed }) => seed)).size).to.equal(4);
        expect([await arena.creditOf(rival), await arena.creditOf(keeper)]).to.deep.equal([
          share / 2n,
          4n * share - share / 2n,
        ]);
      });

      it("happens once, and is skipped afterwards with an event", async () => {
        const [taken, fresh] = [await open(), await open()];
        await settle([taken], 0, rival);
        const sent = await settle([taken, fresh, fresh, { ...fresh, id: 99 }]);
        expect(await eventsOf(sent, "ResultSkipped")).to.deep.equal([1, 2, 99].map((id) => [id, Skip.NotOpen]));
        expect(await eventsOf(sent, "BattleSettled")).to.have.length(1);
      });

      it("is skipped until its own round is known, whoever records that", async () => {
        const battle = await open();
        const [fingerprint, , results] = await resultsOf([battle]);
        const neighbours = [-1, 1].map((step) => signedRound(battle.round.round + step));
        await expect(arena.connect(keeper).settle(fingerprint, neighbours, results))
          .to.emit(arena, "ResultSkipped")
          .withArgs(battle.id, Skip.RoundUnknown);
        await beacon.connect(stranger).record(battle.round.round, battle.round.signature);
        await expect(arena.connect(keeper).settle(fingerprint, [], results)).to.emit(arena, "BattleSettled");
      });

      it("refuses a forged round, and a verdict that is no bracket", async () => {
        const battle = await open();
        const forged = { ...signedRound(1), round: battle.round.round };
        await expect(settle([{ ...battle, round: forged }])).to.be.revertedWithCustomError(beacon, "WrongSignature");
        for (const verdict of [8, 255]) {
          await expect(settle([{ ...battle, verdict }]))
            .to.be.revertedWithCustomError(arena, "InvalidVerdict")
            .withArgs(battle.id, verdict);
        }
      });
    });
  }

  it("rolls an echo battle's reward by its ticket's own Power, and heats its bots from where they were", async () => {
    const squad = await buy(alice, 3);
    for (const id of squad) await writeBot(id, { generation: 9 });
    await writeHeat(squad[1], 5);
    await enterAs(Mode.Now, alice, squad, WAR);
    await settle([await startEchoSuch(squad[0], won)]);
    expect((await botOf(4)).generation).to.be.within(7, 9);
    expect(await botOf(squad[1])).to.include({ heat: 6, readyAt: now() + 3600 });
  });

  it("is for keepers that are admitted and fully bonded, also in a batch that starts", async () => {
    const results = await resultsOf([await KINDS[0].open()]);
    await arena.connect(liar).withdrawBond(1, liar);
    for (const [sender, error, args] of [
      [stranger, "NotKeeper", [stranger]],
      [liar, "BondTooSmall", [TERMS.bond - 1n, TERMS.bond]],
    ] as const) {
      for (const send of [
        () => arena.connect(sender).settle(...results),
        () => arena.connect(sender).runBatch(...results, []),
      ])
        await expect(send())
          .to.be.revertedWithCustomError(arena, error)
          .withArgs(...args);
    }
  });

  it("and starting take one transaction, for both kinds", async () => {
    const battles = [await KINDS[0].open(), await KINDS[1].open()];
    const matches = [await KINDS[1].enter(), await enterFour()].map(matchOf);
    const sent = await arena.connect(keeper).runBatch(...(await resultsOf(battles)), matches);
    expect(await eventNamesOf(sent)).to.deep.equal([
      "BattleSettled",
      "BattleSettled",
      "BattleStarted",
      "BattleStarted",
    ]);
    expect([await listed(arena.openBattles), await arena.openBattleCount()]).to.deep.equal([[3, 4], 2]);
    expect((await battleOf(3)).echo).to.include({ poolSize: 1 });
  });
});
