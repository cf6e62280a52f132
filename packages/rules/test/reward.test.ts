import { expect } from "chai";
import * as rules from "#rules";

const ROLLS = 4000;

const chanceAt = (totalPower: number, bots: number) =>
  rules.generationZeroChance(totalPower, bots) / rules.CHANCE_SCALE;

function rewardsOf(generations: number[], count: number) {
  const fighters = generations.map((generation) => ({ ...rules.starterTraits(1), generation }));
  return Array.from({ length: count }, (_, n) => rules.rollReward(`0x${n.toString(16)}`, fighters));
}

function shareOf(rewards: rules.Traits[], has: (reward: rules.Traits) => boolean) {
  return rewards.filter(has).length / rewards.length;
}

describe("The reward", () => {
  const uniquesOf = ({ modules }: rules.Traits) => modules.filter((id) => rules.moduleOf(id).unique).length;
  let rewards: rules.Traits[];

  before(() => {
    rewards = rewardsOf([3, 3, 3, 3], ROLLS);
  });

  it("is generation 0 with a chance of 2% at Power 81 and 25% at 160", () => {
    expect(chanceAt(4 * 81, 4)).to.be.closeTo(0.02, 0.0001);
    expect(chanceAt(4 * 160, 4)).to.equal(0.25);
    expect(shareOf(rewardsOf([0, 0, 0, 0], ROLLS), ({ generation }) => generation === 0)).to.be.closeTo(0.25, 0.02);
  });

  it("has a chance of generation 0 that is never zero, and rises with every point of Power", () => {
    for (const bots of [4, 12]) {
      expect(chanceAt(36 * bots, bots)).to.be.above(0);
      for (let total = 36 * bots; total < 160 * bots; total++) {
        expect(chanceAt(total + 1, bots)).to.be.above(chanceAt(total, bots));
      }
    }
  });

  it("is otherwise within two generations of the fighters, and more often better than worse", () => {
    const sixteenths = [0, 2, 5, 5, 3, 1, 0, 0, 0, 0];
    sixteenths.forEach((odds, generation) => {
      const expected = generation === 0 ? 0.02 : (0.98 * odds) / 16;
      expect(rules.rewardGenerationOdds(4 * 81, 4)[generation]).to.be.closeTo(expected, 0.0001);
      const share = shareOf(rewards, (reward) => reward.generation === generation);
      expect(share, `generation ${generation}`).to.be.closeTo(expected, 3.5 * Math.sqrt(expected / ROLLS));
    });
  });

  it("depends on the average Power alone", () => {
    expect(rewardsOf([2, 2, 5, 5], 50)).to.deep.equal(rewardsOf([5, 2, 5, 2, 5, 2, 5, 2, 5, 2, 5, 2], 50));
  });

  it("can be of every generation, and is a valid bot whatever generation fought", () => {
    const all = [...rules.POWER_BY_GENERATION.keys()].flatMap((g) => rewardsOf([g, g, g, g], 100));
    expect([...new Set(all.map(({ generation }) => generation))]).to.have.members([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
    for (const reward of all) expect(rules.traitsOf(rules.genesOf(reward))).to.deep.equal(reward);
  });

  it("always has a unique module, and two about one time in ten", () => {
    expect([...new Set(rewards.map(uniquesOf))]).to.have.members([1, 2]);
    expect(shareOf(rewards, (reward) => uniquesOf(reward) === 2)).to.be.closeTo(5 / 48, 0.015);
  });

  it("gives every module its even share", () => {
    const uniqueShare = (1 + 5 / 48) / 6;
    for (const { id, name, slot, unique } of rules.MODULES) {
      const left = rules.UNIQUE_MODULES.some((module) => module.slot === slot) ? 1 - uniqueShare : 1;
      const share = shareOf(rewards, ({ modules }) => modules[slot] === id);
      expect(share, name).to.be.closeTo(unique ? uniqueShare : left / 5, 0.02);
    }
  });
});
