import { expect } from "chai";
import * as fc from "fast-check";
import { network } from "hardhat";
import { contractErrorOf } from "#client";
import * as rules from "#rules";
import { botOf } from "../../../packages/client/src/versions/words.ts";
import { agreeOn, BATTLES, traits, upTo } from "./cases.ts";

const three = <Item>(item: fc.Arbitrary<Item>) => fc.tuple(item, item, item);

/** The contract's error for each of the rules' sentences. */
function errorFor(problem: string | undefined) {
  return problem && (problem.includes("unique") ? "WrongUniqueCount" : "ModuleNotInParents");
}

describe("The Forge's rule and its TypeScript twin", () => {
  let harness: any;

  before(async () => {
    const { ethers } = await network.create();
    harness = await ethers.deployContract("RulesHarness");
  });

  it("agree on what three bots can make, and on why not", async function () {
    const parent = fc.oneof(
      traits,
      fc.nat().map(rules.starterTraits),
      traits.map((bot) => ({ ...bot, generation: bot.generation % 3 })),
    );
    const cases = fc.record({
      parents: three(parent),
      // Each slot is a parent's, or now and then a stranger's.
      donors: fc.tuple(...rules.SLOTS.map(() => upTo(24).map((draw) => (draw === 24 ? 3 : draw % 3)))),
      stranger: traits,
      honest: upTo(4).map(Boolean),
    });
    const outcomes = new Set<string | undefined>();
    await agreeOn(this, BATTLES / 4, cases, async ({ parents, donors, stranger, honest }) => {
      const modules = donors.map((donor, slot) => [...parents, stranger][donor].modules[slot]);
      const right = rules.forgedGeneration(parents);
      const generation = honest ? right : stranger.generation;
      const ours =
        errorFor(rules.forgeProblem(parents, modules)) ?? (generation === right ? undefined : "WrongGeneration");
      const theirs = await harness
        .requireForgeable(parents.map(rules.genesOf), rules.genesOf({ generation, modules }))
        .then(
          () => undefined,
          (error: unknown) => contractErrorOf(error)?.errorName ?? error,
        );
      expect(theirs).to.equal(ours);
      outcomes.add(ours);
    });
    if (!process.env.CASE) expect(outcomes.size, "a success and the three errors").to.equal(4);
  });

  it("agree on the heat and the cooldown that it passes on", async function () {
    const now = 2 ** 31;
    const cases = fc.record({
      cooldownMinute: fc.constantFrom(1, 60),
      pasts: three(
        fc.record({
          rung: fc.oneof(upTo(3), upTo(rules.MAX_HEAT + 1)),
          hoursAgo: fc.oneof(upTo(3), upTo(40), upTo(400)),
        }),
      ),
    });
    await agreeOn(this, BATTLES / 4, cases, async ({ cooldownMinute, pasts }) => {
      const times = { cooldownMinute, disputeWindow: 60 * cooldownMinute };
      const words = pasts.map(
        ({ rung, hoursAgo }) => (BigInt(rung) << 144n) | (BigInt(now - hoursAgo * 60 * cooldownMinute) << 108n),
      );
      const [a, b, c] = words.map((word) => botOf(word, times));
      const theirs = botOf(await harness.forgedCooldown(words, now, cooldownMinute, times.disputeWindow), times);
      const { heat, readyAt } = rules.forgedCooldown([a, b, c], now, times);
      expect(theirs).to.include({ heat, readyAt });
      expect(theirs.lockedUntil).to.be.at.most(now);
      expect(Math.max(now, theirs.readyAt)).to.equal(Math.max(now, a.readyAt, b.readyAt, c.readyAt));
      expect(rules.heatAt(theirs, now, times)).to.equal(
        Math.max(...[a, b, c].map((each) => rules.heatAt(each, now, times))),
      );
    });
  });
});
