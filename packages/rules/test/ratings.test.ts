import { expect } from "chai";
import * as fc from "fast-check";
import * as rules from "#rules";

const team = (stat: number, effect: number, usage: number): rules.RatedBot => ({ stat, effect, usage, type: "team" });
const TRIO = [team(15564, 0.3, 0.5), team(15052, 0.3, 0.6), team(14578, 0.345, 0.7)];

function* subsets<Item>(items: readonly Item[], size: number): Generator<Item[]> {
  if (size === 0) yield [];
  else
    for (const [at, item] of items.entries())
      for (const rest of subsets(items.slice(at + 1), size - 1)) yield [item, ...rest];
}

/** The worth of every lineup, best first. */
function bruteForce<Bot>(bots: readonly Bot[], size: number, worth: (lineup: Bot[]) => number): number[] {
  return bots
    .flatMap((center, at) => [...subsets(bots.toSpliced(at, 1), size - 1)].map((wings) => worth([center, ...wings])))
    .sort((a, b) => b - a);
}

function expectSame(found: readonly { adjusted: number }[], expected: number[]) {
  expect(found).to.have.length(expected.length);
  found.forEach(({ adjusted }, rank) => expect(adjusted).to.be.closeTo(expected[rank], 1e-9 * expected[rank]));
}

const war1 = rules.warRatingsOf(rules.war);

describe("Ratings", () => {
  it("take BWA as attack times organisation", () => {
    expect(rules.bwa(12, 72)).to.equal(864);
  });

  it("give the worked figures", () => {
    expect(TRIO.map((bot) => Math.round(rules.abilityValue(bot, 3)))).to.deep.equal([14008, 13547, 15088]);
    expect(TRIO.map((bot) => Math.round(rules.adjustedStat(bot, 3)))).to.deep.equal([22568, 23180, 25140]);
    expect(Math.round(rules.abilityValue(TRIO[0], 5))).to.equal(23346);
    expect(
      rules.bestLineups(TRIO, { size: 3, count: 10 }).map(({ members, adjusted }) => [members, Math.round(adjusted)]),
    ).to.deep.equal([
      [[0, 1, 2], 86070],
      [[1, 0, 2], 83882],
      [[2, 0, 1], 82487],
    ]);
  });

  it("count a 90% self boost as a 30% team boost, and a 24% degrade as about 32%", () => {
    expect(rules.adjustedStat({ ...team(100, 0.9, 0.5), type: "self" }, 3)).to.be.closeTo(145, 1e-9);
    expect(rules.adjustedStat(team(100, 0.3, 0.5), 3)).to.be.closeTo(145, 1e-9);
    expect(rules.abilityValue({ ...team(100, 0.24, 1), type: "degrade" }, 1)).to.be.closeTo(31.579, 0.001);
  });

  it("keep a self boost to its bot, with the center's usage doubled", () => {
    const selfish: rules.RatedBot = { ...team(100, 1, 0.25), type: "self" };
    expect(rules.lineupStat([selfish, selfish, team(100, 0.2, 0.5)])).to.be.closeTo((150 + 125 + 100) * 1.1, 1e-9);
  });

  it("keep an effect for kin to its kind, and take command from the center", () => {
    const bot = (kind: string, effect: number, command: number) => ({
      ...team(100, effect, 1),
      kind,
      kinOnly: true,
      command,
    });
    expect(rules.lineupStat([bot("roller", 0.5, 1.1), bot("roller", 0, 2), bot("flyer", 0, 2)])).to.be.closeTo(
      440,
      1e-9,
    );
  });

  it("raise any lineup by 4% for a combo of usage 0.8 and effect 0.05", () => {
    expect(rules.lineupStat(TRIO, [{ effect: 0.05, usage: 0.8 }]) / rules.lineupStat(TRIO)).to.be.closeTo(1.04, 1e-12);
  });

  it("put the base at 100, which for real bots is a typical starter", () => {
    expect(rules.standardised(30, 40)).to.equal(75);
    for (const { rateBot } of [rules.war, rules.war2].map(rules.warRatingsOf)) {
      const ratings = Array.from({ length: 500 }, (_, id) => rateBot(rules.starterTraits(id)).standardised);
      expect(ratings.reduce((sum, rating) => sum + rating) / 500).to.be.closeTo(100, 2);
    }
  });

  it("are those of war/1 unless a version is named", () => {
    const starter = rules.starterTraits(1);
    expect(Math.round(war1.rateBot(starter).adjusted)).to.equal(144_068);
    expect(Math.round(rules.warRatingsOf(rules.war2).rateBot(starter).adjusted)).not.to.equal(144_068);
  });
});

describe("The search for the best lineups", () => {
  const hundredths = (max: number) => fc.integer({ min: 0, max }).map((value) => value / 100);
  const bot = fc.record({
    stat: fc.oneof(fc.integer({ min: 100, max: 110 }), fc.nat(1e9), fc.constant(0)),
    effect: hundredths(95),
    usage: hundredths(100),
    type: fc.constantFrom("team", "self", "degrade"),
  });

  it("agrees with brute force on free-form rosters, twins included", async () => {
    const rosters = fc
      .array(fc.tuple(bot, fc.constantFrom(1, 1, 1, 6)), { minLength: 1, maxLength: 9 })
      .map((bots) => bots.flatMap(([each, copies]) => Array<rules.RatedBot>(copies).fill(each)).slice(0, 11));
    const combos = [{ effect: 0.05, usage: 0.8 }];
    await fc.assert(
      fc.property(rosters, fc.integer({ min: 1, max: 5 }), fc.integer({ min: 1, max: 12 }), (roster, size, count) => {
        const found = rules.bestLineups(roster, { size, count, combos });
        expectSame(found, bruteForce(roster, size, (lineup) => rules.lineupStat(lineup, combos)).slice(0, count));
        expect(new Set(found.map(({ members }) => members.join())).size).to.equal(found.length);
      }),
      { seed: 1, numRuns: 400 },
    );
  });

  for (const league of [rules.war, rules.war2]) {
    it(`agrees with brute force on real bots in ${league.rules}, with their combos, kinds and command`, () => {
      const { bestSquads, rateSquad } = rules.warRatingsOf(league);
      for (let player = 0; player < 12; player++) {
        const bots = Array.from({ length: 24 }, (_, index) => {
          const starter = rules.starterTraits(100 * player + index);
          return player % 2 ? starter : rules.rollReward(rules.hashWords(player, index), [starter]);
        });
        expectSame(bestSquads(bots, 5), bruteForce(bots, 3, (squad) => rateSquad(squad).adjusted).slice(0, 5));
      }
    });
  }

  it("rates a real combo above the same bots without it", () => {
    const [crate, dome, wedge, monitor] = [1, 0, 3, 4].map((head) => ({
      generation: 3,
      modules: rules.starterTraits(1).modules.with(0, head),
    }));
    const gain = (squad: rules.Traits[]) =>
      war1.rateSquad(squad).adjusted / squad.reduce((sum, each) => sum + war1.rateBot(each).stat, 0);
    expect(gain([monitor, wedge, dome]) / gain([monitor, wedge, crate])).to.be.closeTo(1 + 0.05 * 1.2 * 0.8, 0.005);
  });

  it("needs few steps for 10,000 bots, also if they are all alike", () => {
    const rolls = new rules.SeededRolls(2);
    const upTo = (most: number) => (most * rolls.next()) / 2 ** 32;
    const varied = Array.from({ length: 10_000 }, () => team(10_000 + upTo(5000), upTo(0.4), upTo(1)));
    for (const roster of [varied, Array(10_000).fill(TRIO[0])]) {
      expect(rules.bestLineups(roster, { size: 5, count: 10, maxSteps: 100_000 })).to.have.length(10);
    }
  });

  it("gives up past its limit of steps, and finds nothing among too few bots", () => {
    expect(() => rules.bestLineups(TRIO, { size: 3, count: 3, maxSteps: 2 })).to.throw(rules.SearchTooLongError);
    expect(war1.bestSquads([rules.starterTraits(1), rules.starterTraits(2)])).to.deep.equal([]);
  });
});
