import { expect } from "chai";
import { PUBLIC_PARAMETERS, readBots, readQueue, VOID_AFTER_SECONDS } from "#client";
import { NEWEST_LEAGUES } from "#rules";
import {
  alice,
  arena,
  bob,
  bots,
  BURN_ADDRESS,
  CLASSIC,
  connection,
  DAY,
  freshArena,
  keeper,
  lens,
  liar,
  Mode,
  players,
  rival,
  Status,
  stranger,
  TERMS,
  WAR,
} from "./support/arena.ts";
import { ethers, now, tryOut, wait, waitUntil } from "./support/chain.ts";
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
  type Foreseen,
  KINDS,
  lieAboutTitle,
  listed,
  lost,
  openBattle,
  openEchoBattle,
  range,
  rewardGenesOf,
  rulesOf,
  settle,
  settledBattle,
  start,
  startEchoes,
  startEchoSuch,
  won,
  WRONG_FINAL,
} from "./support/play.ts";
import { writeBot, writeHeat } from "./support/storage.ts";

const LIES = range(1, 7);
const HALF_SLASH = TERMS.slash / 2n;

function dispute(id: number) {
  return arena.connect(stranger).dispute(id);
}

/** A lie about a title shifts the ids of later rewards, so a bot that is no fighter is told by all but its id. */
async function gameState(battles: readonly Foreseen[]) {
  const living = (await everyBot()).filter(([, owner]) => owner !== ethers.ZeroAddress);
  const fighters = battles.flatMap((battle) => battle.fighters);
  const results = await Promise.all(battles.map(async ({ id }) => (await battleOf(id)).result!));
  return {
    bots: living.map(([id, ...rest]) => [fighters.includes(Number(id)) && id, ...rest].join()).sort(),
    holdings: await Promise.all(players.slice(0, 4).map((owner) => bots.balanceOf(owner))),
    results: await Promise.all(results.map(async ({ reward, ...rest }) => [rest, await arena.botOf(reward)])),
    earnings: await arena.earnings(),
  };
}

/** Settles honestly and lets `meanwhile` happen. Then undoes that, and does the same with a lie and its dispute. */
async function expectCorrected(battles: readonly Foreseen[], lie: number, meanwhile?: () => Promise<unknown>) {
  const honest = await tryOut(async () => {
    await settle(battles);
    await meanwhile?.();
    return gameState(battles);
  });
  await tryOut(async () => {
    await settle(battles, lie);
    await meanwhile?.();
    expect(await gameState(battles), `after lie ${lie}`).not.to.deep.equal(honest);
    for (const { id } of battles) await dispute(id);
    expect(await gameState(battles), `after the dispute of lie ${lie}`).to.deep.equal(honest);
  });
}

/** Old bots with records, and heat that differs, all of which a replay must find as they entered. */
async function veteransBattle(league: number, ending: string) {
  const { squadSize, tacticsCount } = rulesOf(league);
  const squads = [];
  for (const owner of players.slice(0, ending === "live" ? 4 : 1)) squads.push(await buy(owner, squadSize));
  await fillPool(league, 2);
  await wait(12 * DAY);
  for (const [place, squad] of squads.entries()) {
    for (const id of squad) {
      await writeBot(id, { wins: 40 + id, losses: 40 + id });
      await writeHeat(id, 14 - id);
    }
    await enterAs(
      ending === "live" ? Mode.Live : Mode.Now,
      players[place],
      squad,
      league,
      (4040 + place) % tacticsCount,
    );
  }
  if (ending === "live") return start(squads.map(([center]) => center));
  const meetsBoth = ({ origins }: Foreseen) => origins.includes(0) && origins.some(Boolean);
  return startEchoSuch(squads[0][0], (battle) => won(battle) === (ending === "won echo") && meetsBoth(battle));
}

/** Each fighter fights twice more in other squads, leagues and tactics, and then waits or fights a third time. */
async function fightOn({ entrants }: Foreseen) {
  for (const [turn, league] of [1, 0, 1].entries()) {
    const tickets = [];
    await wait(5 * TERMS.cooldownMinute);
    for (const [place, { squad }] of entrants.entries()) {
      for (const { id } of squad.toReversed()) {
        await enterAs(Mode.Now, players[place], [id], league, league * (77 + turn));
        tickets.push(id);
      }
    }
    const battles = await startEchoes(turn === 2 ? tickets.slice(1) : tickets);
    if (turn < 2) await settle(battles);
  }
}

describe("Disputing", () => {
  beforeEach(freshArena);

  for (const [league, { name }] of NEWEST_LEAGUES.entries()) {
    for (const { ending, open } of ENDINGS) {
      describe(`a ${ending} battle in ${name}`, () => {
        it("refuses the truth, and after each of the seven lies leaves what the truth would have", async () => {
          const battle = await veteransBattle(league, ending);
          await tryOut(async () => {
            await settle([battle]);
            await expect(dispute(battle.id)).to.be.revertedWithCustomError(arena, "ResultIsRight").withArgs(battle.id);
          });
          for (const lie of LIES) await expectCorrected([battle], lie);
        });

        it("corrects it exactly after its fighters have fought on, and while they wait or fight again", async () => {
          const battle = await open(league);
          await expectCorrected([battle], lieAboutTitle(battle), () => fightOn(battle));
        });
      });
    }
  }

  for (const { kind, open } of KINDS) {
    describe(`a battle, ${kind}, corrects it`, () => {
      it("while the arena is paused, the league closed and the keeper removed", async () => {
        await expectCorrected([await open(WAR)], WRONG_FINAL, async () => {
          await arena.pause();
          await arena.closeLeague(WAR);
          await arena.removeKeeper(liar);
        });
      });

      it("with the keeper's bond used up", async () => {
        const battles = [];
        while (battles.length < 4) battles.push(await open());
        expect(3n * TERMS.slash).to.be.above(TERMS.bond);
        await expectCorrected(battles, WRONG_FINAL);
      });

      it("in the window's last second", async () => {
        await expectCorrected([await open()], WRONG_FINAL, () => wait(TERMS.disputeWindow - 1));
      });
    });
  }

  it("moves a waiting ticket to the group of its true record", async () => {
    const { id, tickets, championBy } = await settledBattle(CLASSIC, WRONG_FINAL);
    const place = championBy(WRONG_FINAL);
    await wait(TERMS.cooldownMinute);
    await enterAs(Mode.Live, players[place], [tickets[place]]);
    expect(await readQueue(connection)).to.containSubset([{ group: 1 }]);
    await dispute(id);
    expect(await readQueue(connection)).to.containSubset([{ group: 0 }]);
    expect(await readBots(connection, [tickets[place]])).to.containSubset([{ wins: 1, losses: 1, entered: true }]);
  });

  it("mints the reward that a lie withheld, under the next id, and locks it until the window closes", async () => {
    const battle = await openEchoBattle(WAR, won);
    await settle([battle], lieAboutTitle(battle));
    const settledAt = now();
    await wait(100);
    await buy(bob, 2);
    const sent = await dispute(battle.id);

    expect(await eventNamesOf(sent)).to.deep.equal(["KeeperRemoved", "BattleOverturned"]);
    await expect(sent)
      .to.emit(arena, "BattleOverturned")
      .withArgs(battle.id, liar, stranger, battle.verdict, TERMS.slash, 6, rewardGenesOf(battle));
    await expect(sent).to.emit(bots, "Transfer").withArgs(ethers.ZeroAddress, alice, 6);
    expect(await botOf(6)).to.include({
      owner: alice.address,
      bornAt: settledAt,
      lockedUntil: settledAt + TERMS.disputeWindow,
    });
    await expect(bots.connect(alice).transferFrom(alice, bob, 6)).to.be.revertedWithCustomError(bots, "BotLocked");
  });

  it("burns the reward that a lie invented, for good", async () => {
    const battle = await openEchoBattle(CLASSIC, lost);
    await settle([battle], lieAboutTitle(battle));
    await bots.connect(alice).approve(bob, 2);
    const sent = await dispute(battle.id);

    await expect(sent)
      .to.emit(arena, "BattleOverturned")
      .withArgs(battle.id, liar, stranger, battle.verdict, TERMS.slash, 0, 0);
    await expect(sent).to.emit(bots, "Transfer").withArgs(alice, ethers.ZeroAddress, 2);
    await wait(DAY);
    for (const send of [() => enterAs(Mode.Now, alice, [2]), () => bots.connect(bob).transferFrom(alice, bob, 2)]) {
      await expect(send()).to.be.revertedWithCustomError(bots, "ERC721NonexistentToken").withArgs(2);
    }
    expect(await buy(alice)).to.deep.equal([3]);
    expect(await listed((cursor, limit) => lens.botsOf(alice, cursor, limit))).to.deep.equal([3, 1]);
  });

  it("moves the reward, suspends the keeper, and splits the slash between the disputer and the fire", async () => {
    const battle = await settledBattle(WAR, WRONG_FINAL);
    const { id, reward, verdict, champion, championBy, fighters } = battle;
    const sent = await dispute(id);

    await expect(sent)
      .to.emit(arena, "BattleOverturned")
      .withArgs(id, liar, stranger, verdict, TERMS.slash, reward, rewardGenesOf(battle));
    await expect(sent).to.emit(arena, "KeeperRemoved").withArgs(liar);
    await expect(sent).to.emit(bots, "Transfer").withArgs(players[championBy(WRONG_FINAL)], players[champion], reward);
    for (const fighter of fighters) await expect(sent).to.emit(bots, "MetadataUpdate").withArgs(fighter);
    await expect(sent).to.changeEtherBalance(ethers, BURN_ADDRESS, TERMS.slash - HALF_SLASH);
    expect(await arena.creditOf(stranger)).to.equal(HALF_SLASH);
    expect((await arena.keeperOf(liar)).toObject()).to.include({ admitted: false, bond: TERMS.bond - TERMS.slash });
    expect((await battleOf(id)).status).to.equal("overturned");
    await expect(settle([await openBattle()], 0, liar)).to.be.revertedWithCustomError(arena, "NotKeeper");
  });

  it("punishes the keeper that settled, and not the one that started", async () => {
    const battle = await openBattle();
    await settle([battle], WRONG_FINAL, rival);
    await dispute(battle.id);
    expect((await arena.keeperOf(keeper)).toObject()).to.include({ admitted: true, bond: TERMS.bond });
    expect((await arena.keeperOf(rival)).admitted).to.equal(false);
  });

  it("slashes what is left of a bond, then nothing, and never another keeper's", async () => {
    const battles = [await openBattle(), await openBattle(), await openBattle(), await openBattle()];
    await settle(battles, WRONG_FINAL);
    for (const [index, slashed] of [TERMS.slash, TERMS.slash, TERMS.bond - 2n * TERMS.slash, 0n].entries()) {
      expect((await eventsOf(dispute(battles[index].id), "BattleOverturned"))[0].slashed).to.equal(slashed);
    }
    expect((await arena.keeperOf(liar)).bond).to.equal(0);
    expect((await arena.keeperOf(keeper)).bond).to.equal(TERMS.bond);
  });

  it("loses money for a keeper that disputes its own lie, even with the pay for the battle", async () => {
    const battle = await start(await enterFour(), liar);
    await settle([battle], WRONG_FINAL);
    await arena.connect(liar).dispute(battle.id);
    const worth = (await arena.keeperOf(liar)).bond + (await arena.creditOf(liar));
    expect(worth).to.equal(TERMS.bond + TERMS.keeperShare - (TERMS.slash - HALF_SLASH));
    expect(worth).to.be.below(TERMS.bond);
    expect(PUBLIC_PARAMETERS.slash / 2n).to.be.above(PUBLIC_PARAMETERS.keeperShare);
  });

  it("wipes an approval that the false champion gave for the reward", async () => {
    const { id, reward, championBy, finalAt } = await settledBattle(CLASSIC, WRONG_FINAL);
    await bots.connect(players[championBy(WRONG_FINAL)]).approve(liar, reward);
    await dispute(id);
    await waitUntil(finalAt);
    await expect(
      bots.connect(liar).transferFrom(await bots.ownerOf(reward), liar, reward),
    ).to.be.revertedWithCustomError(bots, "ERC721InsufficientApproval");
  });

  for (const { kind, open } of KINDS) {
    it(`a battle, ${kind}, is too late from the second in which its bots are freed, with or without a reward`, async () => {
      const battle = await open();
      await wait(DAY);
      await settle([battle], lieAboutTitle(battle));
      const state = async () => [await arena.isLocked(battle.tickets[0]), await listed(lens.disputableBattles)];
      await wait(TERMS.disputeWindow - 1);
      expect(await state()).to.deep.equal([true, [battle.id]]);
      await wait(1);
      expect(await state()).to.deep.equal([false, []]);
      await expect(dispute(battle.id))
        .to.be.revertedWithCustomError(arena, "DisputeWindowClosed")
        .withArgs(battle.id, now());
    });
  }

  it("refuses a battle that does not exist, is open, was overturned, resolved or voided", async () => {
    const [open, resolved, voided, overturned] = [
      await openBattle(),
      await openBattle(),
      await openBattle(),
      await openBattle(),
    ];
    await wait(VOID_AFTER_SECONDS);
    await arena.voidBattle(voided.id);
    await arena.resolve(resolved.id, resolved.round.signature);
    await settle([overturned], WRONG_FINAL);
    await dispute(overturned.id);
    for (const [id, status] of [
      [99, Status.None],
      [open.id, Status.Open],
      [overturned.id, Status.Overturned],
      [resolved.id, Status.Resolved],
      [voided.id, Status.Voided],
    ]) {
      await expect(dispute(id)).to.be.revertedWithCustomError(arena, "WrongBattleStatus").withArgs(id, status);
    }
  });
});
