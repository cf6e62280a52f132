import { deepStrictEqual } from "node:assert";
import { expect } from "chai";
import * as fc from "fast-check";
import { network } from "hardhat";
import {
  type BattleInputs,
  gauntletTablesOf,
  gauntletWeekAt,
  type Hex,
  isGauntlet,
  LEAGUES,
  luckOf,
  playBracket,
  WEEK_SECONDS,
} from "#rules";
import { refereeOf } from "../../../scripts/generate/artifacts.ts";
import { agreeOn, BATTLES, battlesOf, refereeInputs, seeds } from "./cases.ts";

describe("Each Referee and its TypeScript twin", () => {
  for (const league of LEAGUES) {
    let referee: any;

    describe(league.rules, () => {
      before(async () => {
        const { ethers } = await network.create();
        const { abi, bytecode } = refereeOf(league);
        referee = await (await ethers.getContractFactory([...abi], bytecode)).deploy();
      });

      it("describe the same league", async () => {
        expect(await referee.rules()).to.equal(league.rules);
        expect(await referee.squadSize()).to.equal(league.squadSize);
        expect(await referee.tacticsCount()).to.equal(league.tacticsCount);
      });

      async function compare({ seed, battle }: { seed: Hex; battle: BattleInputs }) {
        const ours = playBracket(league, battle, luckOf(seed));
        const [verdict, bouts] = (await referee.replay(refereeInputs(seed, battle))).toArray(true);
        deepStrictEqual(
          bouts,
          ours.bouts.map(({ entrants, scores, winner }) => [entrants.map(BigInt), scores.map(BigInt), BigInt(winner)]),
        );
        expect(verdict).to.equal(ours.verdict);
      }
      const cases = fc.record({ seed: seeds, battle: battlesOf(league) });

      it(`agree on the pairings, scores and winners of ${league.rules} battles`, async function () {
        await agreeOn(this, BATTLES / LEAGUES.length, cases, compare);
      });

      if (!isGauntlet(league)) return;
      it(`agree on the first and last second of every week of ${league.rules}`, async function () {
        await agreeOn(this, 4, cases, async ({ seed, battle }) => {
          const { endsAt } = gauntletWeekAt(league, battle.startedAt);
          for (const week of gauntletTablesOf(league).weeks.keys()) {
            const monday = endsAt + week * WEEK_SECONDS;
            for (const startedAt of [monday - 1, monday]) await compare({ seed, battle: { ...battle, startedAt } });
          }
        });
      });
    });
  }
});
