import { deepStrictEqual } from "node:assert";
import { expect } from "chai";
import * as fc from "fast-check";
import { network } from "hardhat";
import * as rules from "#rules";
import { agreeOn, BATTLES, seeds, traits, upTo } from "./cases.ts";

describe("The rule libraries and their TypeScript twins", () => {
  let harness: any;

  before(async () => {
    const { ethers } = await network.create();
    harness = await ethers.deployContract("RulesHarness");
  });

  it("heal no bot that defends with a defend of zero or less, which only other tables could give", async () => {
    const stats = { fullHealth: 100, damage: 1, criticalChance: 0, agility: 1000, armorProtection: 0 };
    const hurt = { ...stats, fleeBelow: 0, defendBelow: 100, coefficient: 1000, health: 50 };
    const harmless = { health: 9000, minDamage: 0, maxDamage: 0, criticalChance: 0, agility: 1000 };
    const healths = await Promise.all([-5, 0, 40].map((defend) => harness.healthAfter({ ...hurt, defend }, harmless)));
    expect(healths).to.deep.equal([50n, 50n, 100n]);
  });

  it("agree on rewards", async function () {
    // One generation throughout reaches the ends of the curve, which a mixed field almost never does.
    const alike = traits.map((bot) => Array<rules.Traits>(4).fill(bot));
    const mixed = [4, 12].map((length) => fc.array(traits, { minLength: length, maxLength: length }));
    const cases = fc.record({ seed: seeds, fighters: fc.oneof(alike, ...mixed) });
    await agreeOn(this, BATTLES, cases, async ({ seed, fighters }) => {
      const [genes, zeroChance] = await harness.reward(seed, fighters.map(rules.genesOf));
      const totalPower = fighters.reduce((sum, { generation }) => sum + rules.powerOf(generation), 0);
      deepStrictEqual(rules.traitsOf(Number(genes)), rules.rollReward(seed, fighters));
      expect(zeroChance).to.equal(rules.generationZeroChance(totalPower, fighters.length));
    });
  });

  it("agree on starters", async function () {
    await agreeOn(this, BATTLES / 10, fc.integer({ min: 1, max: 2 ** 32 - 1 }), async (id) => {
      expect(await harness.starter(id)).to.equal(rules.genesOf(rules.starterTraits(id)));
    });
  });

  it("agree on classes", async function () {
    const bot = fc.oneof(
      traits,
      fc.nat().map(rules.starterTraits),
      traits.map((it) => ({ ...it, generation: 3 })),
    );
    const squads = fc.oneof(...[1, 3, 8].map((maxLength) => fc.array(bot, { minLength: 1, maxLength })));
    await agreeOn(this, BATTLES / 4, squads, async (squad) => {
      expect(await harness.classOf(squad.map(rules.genesOf))).to.equal(rules.classOf(squad));
    });
  });

  it("agree on the records that every seating and verdict give", async () => {
    for (let seating = 0; seating < rules.SEATINGS; seating++) {
      for (let verdict = 0; verdict < 8; verdict++) {
        const won = await harness.boutsWon(`0x${seating.toString(16).padStart(64, "0")}`, verdict);
        const ours = [0, 1, 2, 3].map((entrant) => rules.recordOf(seating, verdict, entrant).wins);
        expect([...won].map(Number), `seating ${seating}, verdict ${verdict}`).to.deep.equal(ours);
      }
    }
  });

  it("agree on groups and spreads", async function () {
    const weight = fc.oneof(fc.integer({ min: -8, max: 8 }), fc.integer({ min: -(2 ** 20), max: 2 ** 20 }));
    const cases = fc.record({
      weights: fc.array(weight, { minLength: 1, maxLength: 3 }),
      spreadStep: fc.constantFrom(1, 5, 3600),
      steps: fc.oneof(upTo(8), fc.nat(2 ** 24)),
      offset: fc.constantFrom(-1, 0, 1),
    });
    await agreeOn(this, BATTLES, cases, async ({ weights, spreadStep, steps, offset }) => {
      const now = Math.max(0, steps * spreadStep + offset);
      const group = rules.groupOf(weights);
      const { low, high } = rules.spreadOf({ group, enteredAt: 0 }, { now, spreadStep });
      const totalWeight = weights.reduce((sum, each) => sum + each);
      const theirs = await harness.spread(totalWeight, weights.length, now, spreadStep);
      deepStrictEqual([...theirs].map(Number), [group, low, high]);
    });
  });

  it("agree on cooldowns and heat", async function () {
    const cases = fc.record({
      heat: upTo(rules.MAX_HEAT),
      settledAt: fc.integer({ min: 2 ** 20, max: 2 ** 35 }),
      times: fc.record({ disputeWindow: fc.nat(86_400), cooldownMinute: fc.constantFrom(1, 7, 60) }),
      steps: fc.integer({ min: -1, max: 16 }),
      offset: fc.constantFrom(-1, 0, 1),
    });
    await agreeOn(this, BATTLES, cases, async ({ heat, settledAt, times, steps, offset }) => {
      const cooldown = rules.cooldownAfter(heat, settledAt, times);
      const now = cooldown.readyAt + steps * 180 * times.cooldownMinute + offset;
      const theirs = await harness.cooldown(heat, settledAt, times.cooldownMinute, times.disputeWindow, now);
      deepStrictEqual([...theirs].map(Number), [cooldown.readyAt, rules.heatAt(cooldown, now, times)]);
    });
  });
});
