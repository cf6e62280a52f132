import { expect } from "chai";
import * as rules from "#rules";
import { measureBalance } from "../../../scripts/balance/measure.ts";

/** Fewer, and the noise is as large as the edge that the weakest unique module gives. */
const RUNS = 10_000;

const missedBy = (league: rules.League, runs: number) => measureBalance(league, runs, 1).filter(({ met }) => !met);

describe("Balance", () => {
  for (const league of rules.LEAGUES) {
    it(`holds in ${league.name}`, () => {
      expect(missedBy(league, RUNS)).to.deep.equal([]);
    });
  }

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
    expect(missed(({ generation }) => -generation)).to.match(/Generation 0 loses[^]*younger bot/);
  });
});
