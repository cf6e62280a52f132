import { expect } from "chai";
import * as rules from "../src/index.ts";

const fieldOf = (size: number) => Array.from({ length: size }, (_, entry) => entry);
const lineupOf = (starter: number) => ({ squad: [rules.starterTraits(starter)], tactics: 0 });
const CLOSES_AT = 1_800_000_000;

describe("A cup's bracket", () => {
  it("cuts 11 by three duels and five byes, then two battles and a duel", () => {
    expect(rules.cupRounds(11)).to.deep.equal([
      { fights: 3, size: 2, byes: 5 },
      { fights: 2, size: 4, byes: 0 },
      { fights: 1, size: 2, byes: 0 },
    ]);
  });

  it("puts out all but one of any field, by paths that differ by one fight at most", () => {
    for (let size = 2; size <= rules.MAX_CUP_PLACES; size++) {
      const fights = rules.cupBracket(rules.hashWords(size), fieldOf(size), ({ index }) => index % 8);
      const losers = fights.flatMap(({ entries, winner }) => entries.filter((entry) => entry !== winner));
      expect([...losers, fights.at(-1)!.winner]).to.have.members(fieldOf(size));
      expect(fights.length).to.be.at.most(42);

      const fightsFrom = (index: number, entry: number): number => {
        const next = fights.slice(index).find(({ entries }) => entries.includes(entry));
        return next ? 1 + fightsFrom(next.index + 1, next.winner!) : 0;
      };
      const paths = fieldOf(size).map((entry) => fightsFrom(0, entry));
      expect(Math.max(...paths) - Math.min(...paths), `${size}`).to.be.at.most(1);
    }
  });

  it("lists the fights whose entrants are known, and no later one", () => {
    const judged = (count: number) =>
      rules.cupBracket("0x01", fieldOf(16), ({ index }) => (index < count ? 0 : undefined));
    expect([0, 3, 4].map((count) => judged(count).length)).to.deep.equal([4, 4, 5]);
  });

  it("gives every order of a field the same chance", () => {
    const counts = new Map<string, number>();
    for (let seed = 0; seed < 2400; seed++) {
      const order = rules.cupOrder(rules.hashWords(seed), fieldOf(4)).join();
      counts.set(order, (counts.get(order) ?? 0) + 1);
    }
    expect(counts.size).to.equal(24);
    // Chi-squared with 23 degrees of freedom is under 49.7 in 999 cases of 1,000.
    expect([...counts.values()].reduce((sum, count) => sum + (count - 100) ** 2 / 100, 0)).to.be.below(49.7);
  });

  it("decides level bouts by lot, and not by who joined first", () => {
    for (const size of [2, 4, 5]) {
      const cup = { closesAt: CLOSES_AT, lineups: fieldOf(size).map(() => lineupOf(1)) };
      const titles = Array<number>(size).fill(0);
      for (let seed = 0; seed < 600; seed++)
        titles[rules.playCup(rules.classic, cup, rules.hashWords(seed)).champion!]++;
      // Three standard deviations are 37 titles at most.
      for (const count of titles) expect(count).to.be.closeTo(600 / size, 37);
    }
  });

  it("makes a duel a best of three, at the cup's own age and time", () => {
    const cup = { closesAt: CLOSES_AT, lineups: [lineupOf(1), undefined, lineupOf(2)] };
    const scores = new Set<string>();
    for (let seed = 0; seed < 40; seed++) {
      const [fight] = rules.playCup(rules.gauntlet2, cup, rules.hashWords(seed)).fights;
      const inputs = rules.cupFightInputs(cup, fight);
      expect([inputs.startedAt, rules.battleDays(inputs)]).to.deep.equal([CLOSES_AT, rules.CUP_AGE_DAYS]);
      const { bouts } = rules.playBracket(rules.gauntlet2, inputs, rules.luckOf(fight.seed));
      const real = bouts.filter(({ entrants: [a, b] }) => rules.cupEntryAt(fight, a) !== rules.cupEntryAt(fight, b));
      const won = real.filter((bout) => rules.cupEntryAt(fight, rules.winnerOf(bout)) === fight.winner);
      scores.add(`${won.length} of ${real.length}`);
    }
    expect([...scores]).to.have.members(["2 of 2", "2 of 3"]);
  });
});
