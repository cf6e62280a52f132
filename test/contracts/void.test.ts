import { expect } from "chai";
import { readBots, VOID_AFTER_SECONDS } from "#client";
import {
  alice,
  arena,
  beacon,
  connection,
  deployment,
  freshArena,
  keeper,
  players,
  Skip,
  Status,
  stranger,
  TERMS,
  WAR,
} from "./support/arena.ts";
import { ethers, networkHelpers, now, wait } from "./support/chain.ts";
import { battleOf, enter, eventNamesOf, KINDS, listed, settle } from "./support/play.ts";

/** Code to put in a Referee's place. */
const NO_VERDICT = {
  reverts: "0x5f5ffd",
  "never ends": "0x5b5f56",
  "returns nothing": "0x00",
  "returns 8": "0x60085f5260205ff3",
  "returns 256": "0x6101005f5260205ff3",
  "returns 31 bytes": "0x601f5ff3",
};
/** Returns verdict 0 if it has over 7,999,000 gas, and else reverts. */
const HUNGRY = "0x5a627a0e1810600c575f5ffd5b60205ff3";

for (const { kind, paying, open } of KINDS) {
  describe(`Voiding a battle, ${kind},`, () => {
    beforeEach(freshArena);

    /** A battle that has been open for 30 days, with its round on record. */
    async function onRecord(refereeCode?: string) {
      const { id, round } = await open();
      await wait(VOID_AFTER_SECONDS);
      await beacon.record(round.round, round.signature);
      if (refereeCode) await networkHelpers.setCode(deployment.referees["classic/1"], refereeCode);
      return id;
    }

    it("frees every bot as it was, refunds every fee, and pays nobody for it", async () => {
      const { id, fighters } = await open(WAR);
      const [before, earnings] = [await readBots(connection, fighters), await arena.earnings()];
      await wait(VOID_AFTER_SECONDS);
      const sent = await arena.connect(stranger).voidBattle(id);

      expect(await eventNamesOf(sent)).to.deep.equal(["BattleVoided"]);
      expect(await readBots(connection, fighters)).to.deep.equal(before.map((bot) => ({ ...bot, entered: false })));
      expect(await battleOf(id)).to.include({ status: "voided", result: undefined });
      expect(await listed(arena.openBattles)).to.deep.equal([]);
      expect([await arena.openBattleCount(), await arena.botCount()]).to.deep.equal([0, fighters.length]);
      expect([await arena.creditOf(stranger), await arena.creditOf(keeper)]).to.deep.equal([0, 0]);
      expect(await arena.earnings()).to.equal(earnings);
      for (const owner of players.slice(0, paying)) {
        await expect(arena.connect(owner).withdraw(owner)).to.changeEtherBalance(ethers, owner, TERMS.entryFee);
      }
      await expect(enter(alice, fighters.slice(0, 3), WAR)).to.emit(arena, "Entered");
    });

    it("waits for 30 days, to the second", async () => {
      const { id } = await open();
      await wait(30 * 24 * 3600 - 1);
      await expect(arena.voidBattle(id))
        .to.be.revertedWithCustomError(arena, "TooEarly")
        .withArgs(id, now() + 1);
    });

    it("ends it for good, and only if it is open", async () => {
      const [voided, settled] = [await open(), await open()];
      await wait(VOID_AFTER_SECONDS);
      await arena.voidBattle(voided.id);
      await expect(settle([voided, settled]))
        .to.emit(arena, "ResultSkipped")
        .withArgs(voided.id, Skip.NotOpen);
      await expect(arena.resolve(voided.id, "0x")).to.be.revertedWithCustomError(arena, "WrongBattleStatus");
      for (const [id, status] of [
        [voided.id, Status.Voided],
        [settled.id, Status.Settled],
        [99, Status.None],
      ]) {
        await expect(arena.voidBattle(id))
          .to.be.revertedWithCustomError(arena, "WrongBattleStatus")
          .withArgs(id, status);
      }
    });

    it("is refused once its round is on record", async () => {
      const id = await onRecord();
      await expect(arena.voidBattle(id)).to.be.revertedWithCustomError(arena, "BattleCanBeResolved").withArgs(id);
      expect((await battleOf(id)).voidableAt).to.equal(Infinity);
    });

    it("cannot starve a Referee that needs all of its 8,000,000 gas, whatever gas is sent", async () => {
      const id = await onRecord(HUNGRY);
      const errorWith = (gasLimit: number) =>
        arena.voidBattle.staticCall(id, { gasLimit }).then(
          () => "voided",
          (error: Error) => /TooLittleGas|BattleCanBeResolved/.exec(error.message)?.[0],
        );
      // The least gas that passes the check is the one with which the Referee could get too little.
      let [tooLittle, enough] = [1_000_000, 9_000_000];
      while (enough - tooLittle > 1) {
        const tried = Math.floor((tooLittle + enough) / 2);
        if ((await errorWith(tried)) === "TooLittleGas") tooLittle = tried;
        else enough = tried;
      }
      expect(await errorWith(enough)).to.equal("BattleCanBeResolved");
      expect(enough).to.be.within(8_000_000, 8_500_000);
      await expect(arena.resolve(id, "0x")).to.emit(arena, "BattleSettled");
    });

    for (const [misdeed, code] of Object.entries(NO_VERDICT)) {
      it(`is the way out, with its round on record, if its Referee ${misdeed}`, async () => {
        const id = await onRecord(code);
        await expect(arena.resolve(id, "0x")).to.be.revertedWithCustomError(arena, "NoVerdict").withArgs(id);
        await expect(arena.voidBattle(id, { gasLimit: 8_500_000 })).to.emit(arena, "BattleVoided");
        expect([await arena.isLocked(1), await arena.creditOf(alice)]).to.deep.equal([false, TERMS.entryFee]);
      });
    }
  });
}
