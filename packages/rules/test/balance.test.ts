import { expect } from "chai";
import * as rules from "#rules";
import { answers, ceiling, weeklyBuilds } from "../../../scripts/balance/builds.ts";
import { mixedSquads } from "../../../scripts/balance/classes.ts";
import { poolReader } from "../../../scripts/balance/echoes.ts";
import { checksOf, measureBalance } from "../../../scripts/balance/measure.ts";
import { Population } from "../../../scripts/balance/population.ts";

/** Fewer, and the noise is as large as the edge that the weakest unique module gives. */
const RUNS = 10_000;

const missedBy = (league: rules.League, runs: number) => measureBalance(league, runs, 1).filter(({ met }) => !met);

describe("Balance", () => {
  for (const league of rules.NEWEST_LEAGUES) {
    // One test for each check, since together Gauntlet's come near the timeout.
    for (const check of checksOf(league)) {
      it(`meets the targets of ${league.rules}'s ${check.name}`, () => {
        // Most of the reader's time goes on filling pools, and a dozen of each size tell enough.
        const runs = check === poolReader ? RUNS / 4 : RUNS;
        const missed = check(new Population(league, 1), runs).filter(({ met }) => !met);
        expect(missed).to.deep.equal([]);
      });
    }
  }

  it("finds that gauntlet/1 is solved, and alike in every week", () => {
    const [highest] = ceiling(new Population(rules.gauntlet, 1), 2000);
    expect(highest!.met).to.equal(false);
    expect(parseFloat(highest!.measured)).to.be.at.least(92);
    expect(weeklyBuilds(new Population(rules.gauntlet, 1), 100)[0]!.met).to.equal(false);
  });

  it("finds that war/1 has a best squad with no answer", () => {
    const [answered] = answers(new Population(rules.war, 1), 4000);
    expect(answered!.met).to.equal(false);
    expect(Number(/the best wins ([\d.]+)%/.exec(answered!.measured)![1])).to.be.at.least(80);
  });

  it("finds that version 2's classes of squads can be gamed", () => {
    const [mixes] = mixedSquads(new Population(rules.war2, 1), 1000, { version: 2 });
    expect(mixes!.met).to.equal(false);
    expect(mixes!.measured).to.match(/ to 4\d\.\d% \(0, 0, \d against 1, 1, 1/);
  });

  it("is missed by a league that breaks a target", () => {
    const missed = (scoreOf: (bot: rules.Fighter, side: number) => number) => {
      const fight = ({ sides: [a, b] }: rules.BoutSetup) => ({
        scores: [scoreOf(a.squad[0], 0), scoreOf(b.squad[0], 1)] as const,
      });
      return missedBy({ ...rules.classic, fight }, 500)
        .map(({ target }) => target)
        .join("\n");
    };
    expect(missed((_, side) => side)).to.match(/No seat[^]*Neither side/);
    expect(missed(({ modules }) => -modules[0]!)).to.match(/Each common module[^]*Each unique module/);
    expect(missed(({ generation }) => generation)).to.match(/Each generation/);
    expect(missed(({ generation }) => -generation)).to.match(/Generation 0 loses[^]*by lot[^]*has an answer/);
  });
});
