import { expect } from "chai";
import { anyValue } from "@nomicfoundation/hardhat-ethers-chai-matchers/withArgs";
import { NEWEST_LEAGUES } from "#rules";
import { arena, beacon, freshArena, keeper, KEEPERS, Skip, Status, stranger, TERMS } from "./support/arena.ts";
import { ethers, now, tryOut, wait } from "./support/chain.ts";
import {
  battleOf,
  enterFour,
  everyBot,
  type Foreseen,
  openBattle,
  settle,
  signedRound,
  start,
} from "./support/play.ts";

const DUE_AFTER = TERMS.margin + TERMS.gracePeriod;

function resolve({ id, round }: Foreseen, signature: string = round.signature) {
  return arena.connect(stranger).resolve(id, signature);
}

describe("Resolving", () => {
  beforeEach(freshArena);

  for (const [league, { name }] of NEWEST_LEAGUES.entries()) {
    it(`leaves every bot of a ${name} battle as an honest keeper would have`, async () => {
      const battle = await openBattle(league);
      await wait(DUE_AFTER);
      const honest = await tryOut(() => settle([battle]).then(everyBot));
      await expect(resolve(battle))
        .to.emit(arena, "BattleSettled")
        .withArgs(battle.id, stranger, battle.seed, battle.verdict, true, honest.length, anyValue, now());
      expect(await everyBot()).to.deep.equal(honest);
      expect(await battleOf(battle.id)).to.include({ status: "resolved", worker: stranger.address });
      expect(await arena.openBattleCount()).to.equal(0);
    });
  }

  it("lets the game go on with no keeper at all, and pays the whole share to whoever did the work", async () => {
    for (const account of KEEPERS) await arena.removeKeeper(account);
    const tickets = await enterFour();
    await wait(TERMS.gracePeriod);
    const battle = await start(tickets, stranger);
    await wait(DUE_AFTER);
    await resolve(battle);
    await expect(arena.connect(stranger).withdraw(stranger)).to.changeEtherBalance(ethers, stranger, TERMS.keeperShare);
  });

  it("leaves the half for starting to the keeper that started", async () => {
    const battle = await openBattle();
    await wait(DUE_AFTER);
    await resolve(battle);
    expect(await arena.creditOf(keeper)).to.equal((TERMS.keeperShare - 1n) / 2n);
    expect(await arena.creditOf(stranger)).to.equal((TERMS.keeperShare + 1n) / 2n);
  });

  it("waits for the grace period after the round was due, to the second", async () => {
    const battle = await openBattle();
    await wait(DUE_AFTER - 1);
    await expect(resolve(battle))
      .to.be.revertedWithCustomError(arena, "TooEarly")
      .withArgs(battle.id, now() + 1);
  });

  it("needs the signature of the battle's own round, unless the Beacon has it", async () => {
    const [first, second] = [await openBattle(), await openBattle()];
    await wait(DUE_AFTER);
    await expect(resolve(first, "0x")).to.be.revertedWithCustomError(beacon, "MalformedSignature");
    await expect(resolve(first, signedRound(1).signature)).to.be.revertedWithCustomError(beacon, "WrongSignature");
    await resolve(first);
    await expect(resolve(second, "0x")).to.emit(arena, "BattleSettled");
  });

  it("gives a battle one result, whether the keeper or the Referee comes first", async () => {
    const [settled, resolved] = [await openBattle(), await openBattle()];
    await wait(DUE_AFTER);
    await settle([settled]);
    await resolve(resolved);
    await expect(settle([resolved]))
      .to.emit(arena, "ResultSkipped")
      .withArgs(resolved.id, Skip.NotOpen);
    for (const [battle, status] of [
      [settled, Status.Settled],
      [resolved, Status.Resolved],
      [{ ...resolved, id: 99 }, Status.None],
    ] as const) {
      await expect(resolve(battle))
        .to.be.revertedWithCustomError(arena, "WrongBattleStatus")
        .withArgs(battle.id, status);
    }
  });
});
