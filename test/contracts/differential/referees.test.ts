import { deepStrictEqual } from "node:assert";
import { expect } from "chai";
import * as fc from "fast-check";
import { network } from "hardhat";
import { LEAGUES, luckOf, playBracket } from "#rules";
import { agreeOn, BATTLES, battlesOf, refereeInputs, seeds } from "./cases.ts";

describe("Each Referee and its TypeScript twin", () => {
  for (const league of LEAGUES) {
    let referee: any;

    describe(league.name, () => {
      before(async () => {
        const { ethers } = await network.create();
        referee = await ethers.deployContract(`${league.name}Referee`);
      });

      it("describe the same league", async () => {
        expect(await referee.rules()).to.equal(league.rules);
        expect(await referee.squadSize()).to.equal(league.squadSize);
        expect(await referee.tacticsCount()).to.equal(league.tacticsCount);
      });

      it(`agree on the pairings, scores and winners of ${league.name} battles`, async function () {
        const cases = fc.record({ seed: seeds, battle: battlesOf(league) });
        await agreeOn(this, BATTLES / LEAGUES.length, cases, async ({ seed, battle }) => {
          const ours = playBracket(league, battle, luckOf(seed));
          const [verdict, bouts] = (await referee.replay(refereeInputs(seed, battle))).toArray(true);
          deepStrictEqual(
            bouts,
            ours.bouts.map(({ entrants, scores, winner }) => [
              entrants.map(BigInt),
              scores.map(BigInt),
              BigInt(winner),
            ]),
          );
          expect(verdict).to.equal(ours.verdict);
        });
      });
    });
  }
});
