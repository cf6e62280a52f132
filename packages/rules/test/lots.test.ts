import { expect } from "chai";
import * as rules from "#rules";

const { classic, drawLots, hashWords } = rules;
const SEEDS = Array.from({ length: 2400 }, (_, index) => hashWords(index));

const copy = (id: number) => ({ squad: [{ ...rules.starterTraits(1), id, bornAt: 0, heat: 0 }] as const, tactics: 0 });
const IDS = [1, 2, 3, rules.LAST_BOT_ID];
const equals = { startedAt: 0, entrants: [copy(IDS[0]), copy(IDS[1]), copy(IDS[2]), copy(IDS[3])] } as const;

describe("Lots", () => {
  it("give each of four equal bots a quarter of the titles, where versions 1 and 2 give all to the newest", () => {
    const shares = (version: number) => {
      const champions = SEEDS.map(
        (seed) => rules.playBracket(classic, drawLots(equals, seed, { version }), rules.luckOf(seed)).champion,
      );
      return [0, 1, 2, 3].map((place) => champions.filter((champion) => champion === place).length / SEEDS.length);
    };
    for (const share of shares(3)) expect(share).to.be.closeTo(0.25, 0.03);
    expect([shares(1), shares(2)]).to.deep.equal(Array(2).fill([0, 0, 0, 1]));
  });

  it("leave each bot its number, and are the same when drawn again", () => {
    for (const seed of SEEDS.slice(0, 100)) {
      const drawn = drawLots(equals, seed);
      expect(drawn.entrants.map(({ squad }) => rules.botIdOf(squad[0]))).to.deep.equal(IDS);
      expect(drawn.entrants.some(({ squad }) => rules.isWild(squad[0]))).to.equal(false);
      expect([rules.hasLots(drawn), drawLots(drawn, seed)]).to.deep.equal([true, drawn]);
    }
    expect(rules.hasLots(equals)).to.equal(false);
  });

  it("leave the ids of version 2 readable: a newborn echo's, and both of wild bots", () => {
    expect([2 ** 31 + 23, 0, 2 ** 32 - 1].map((id) => rules.botIdOf({ id }))).to.deep.equal([23, 0, 0]);
  });

  it("are part of the odds", () => {
    const rates = (odds: readonly rules.EntrantOdds[]) => odds.map(({ champion }) => champion.rate);
    expect(rates(rules.exactOdds(classic, equals)!)).to.deep.equal([0.25, 0.25, 0.25, 0.25]);
    expect(rates(rules.exactOdds(classic, equals, { version: 2 })!)).to.deep.equal([0, 0, 0, 1]);
    for (const rate of rates(rules.bracketOdds(classic, equals, { runs: 20_000, seed: 1 })))
      expect(rate).to.be.closeTo(0.25, 0.015);
  });
});
