import { expect } from "chai";
import { network } from "hardhat";
import * as rules from "#rules";
import { refereeInputs } from "./differential/cases.ts";

/** At least this share of the blows in the built battle are not dodged. */
const LANDED = 0.6;

for (const league of rules.NEWEST_LEAGUES.filter(rules.isGauntlet)) {
  describe(`The longest ${league.rules} battle`, () => {
    // The bots always try to flee and never defend, because an attack takes more rolls than a brace.
    const tactics = { fleeBelow: 100, defendBelow: 0 };
    const seed = rules.hashWords(1);
    const entrant = (id: number): rules.Entrant => ({
      squad: [{ id, ...rules.starterTraits(id), bornAt: 0, heat: 0 }],
      tactics: rules.encodeTactics(tactics),
    });
    const battle: rules.BattleInputs = { startedAt: 0, entrants: [entrant(1), entrant(2), entrant(3), entrant(4)] };
    let referee: any;

    before(async () => {
      const { ethers } = await network.create();
      referee = await ethers.deployContract("LongestGauntlet");
    });

    it("takes all 1,500 turns that the rules allow", async () => {
      const built = {
        health: Number(await referee.HEALTH()),
        agility: Number(await referee.AGILITY()),
        criticalChance: 0,
      };
      const luck = rules.luckOf(seed);
      const log: rules.EncounterEvent[][] = [];
      const [, bouts] = await referee.replay(refereeInputs(seed, battle));
      for (const index of [0, 1, 2]) {
        const line = rules
          .rollLine(rules.gauntletWeekAt(league, 0), luck.rolls(index, rules.FIELD))
          .map((id) => ({ ...rules.machineOf(league, id), ...built }));
        for (const side of [0, 1]) {
          const stats = rules.gauntletStatsOf(league, battle.entrants[Number(bouts[index].entrants[side])].squad[0]);
          const runner = { bot: { ...stats, ...built }, tactics, coefficient: rules.dayCoefficient(0) };
          const run = rules.runLine(runner, line, luck.rolls(index, side), log);
          expect(bouts[index].scores[side]).to.equal(rules.scoreOfRun(run));
        }
      }
      const blows = log.flat().filter((event) => "blow" in event);
      expect(blows).to.have.length(2 * 1500);
      expect(blows.filter(({ blow }) => blow !== "dodged").length / blows.length).to.be.above(LANDED);
    });

    it("replays in under 8,000,000 gas, even if no blow were dodged", async () => {
      const gas = Number(await referee.replay.estimateGas(refereeInputs(seed, battle)));
      // A dodge saves the rest of a blow's rolls. Charging all the gas to the blows that landed bounds any other seed.
      expect(gas / LANDED).to.be.below(8_000_000);
    });
  });
}
