import { expect } from "chai";
import * as rules from "#rules";

function battleOf(league: rules.League): rules.BattleInputs {
  const entrant = (index: number): rules.Entrant => {
    const [center, ...wings] = Array.from({ length: league.squadSize }, (_, place) => {
      const id = 1 + 3 * index + place;
      return { id, ...rules.starterTraits(id), generation: index === 2 ? 0 : 3, bornAt: 0, heat: 0 };
    });
    return { squad: [center, ...wings], tactics: 0 };
  };
  return { startedAt: 0, entrants: [entrant(0), entrant(1), entrant(2), entrant(3)] };
}

describe("A margin of error", () => {
  it("is about one point for an even rate over 10,000 runs, and never zero", () => {
    expect(rules.estimate(5000, 10_000).margin).to.be.closeTo(0.0098, 0.00001);
    expect(rules.estimate(0, 100).margin).to.be.closeTo(0.037, 0.0001);
    expect(rules.estimate(100, 100).margin).to.be.closeTo(0.037, 0.0001);
  });
});

describe("The odds of a bracket", () => {
  for (const league of rules.LEAGUES) {
    it(`match what real seeds give in ${league.rules}`, () => {
      const battle = battleOf(league);
      const odds = rules.bracketOdds(league, battle, { runs: 4000, seed: 1 });
      const titles = [0, 0, 0, 0];
      for (let seed = 0; seed < 600; seed++)
        titles[rules.playBracket(league, battle, rules.luckOf(rules.hashWords(seed))).champion]++;
      odds.forEach(({ champion }, entrant) => expect(champion.rate).to.be.closeTo(titles[entrant] / 600, 0.06));
      expect(odds.reduce((sum, { finalist }) => sum + finalist.rate, 0)).to.be.closeTo(2, 1e-9);
    });
  }

  it("follow from the seed, and report progress up to the last run", () => {
    const progress: number[] = [];
    const play = (seed: number, onProgress?: (done: number) => void) =>
      rules.bracketOdds(rules.war, battleOf(rules.war), { runs: 250, seed, onProgress });
    expect(play(1, (done) => progress.push(done)))
      .to.deep.equal(play(1))
      .and.not.deep.equal(play(2));
    expect([progress[0], progress.at(-1)]).to.deep.equal([3, 250]);
  });

  it("need at least one run", () => {
    expect(() => rules.bracketOdds(rules.war, battleOf(rules.war), { runs: 0, seed: 1 })).to.throw(
      "whole number from 1",
    );
  });
});
