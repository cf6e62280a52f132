import { expect } from "chai";
import * as rules from "#rules";

const DAY = 86_400;
const TIMES = { version: 2, disputeWindow: 3600, cooldownMinute: 60 };

/** Genes read from the right: the generation, then a digit for each slot, in which 5 is the unique module. */
const parentsOf = (a: number, b: number, c: number) =>
  [rules.traitsOf(a), rules.traitsOf(b), rules.traitsOf(c)] as const;
const modulesOf = (genes: number) => rules.traitsOf(genes).modules;

describe("The Forge", () => {
  it("gives one generation better than the worst of the three, but 0 only if all three are", () => {
    for (const [a, b, c, generation] of [
      [3, 3, 3, 2],
      [0, 1, 5, 4],
      [1, 1, 0, 1],
      [0, 0, 0, 0],
      [2, 0, 0, 1],
      [1, 9, 1, 8],
    ]) {
      expect(rules.forgedGeneration(parentsOf(a, b, c)), `${a}, ${b}, ${c}`).to.equal(generation);
    }
  });

  it("offers each slot's modules of the three, each once", () => {
    const choices = rules.forgeChoices(parentsOf(0x0000000_3, 0x0000010_3, 0x4000025_3));
    expect(choices.map((slot) => slot.map((id) => rules.moduleOf(id).name))).to.deep.equal([
      ...[["Dome", "Horns"], ["Boiler", "Battery", "Reactor"], ["Claws"], ["Treads"]],
      ...[["Antenna"], ["Hammer"], ["Cyclops", "Cluster"]],
    ]);
  });

  it("makes the bot that was picked", () => {
    const parents = parentsOf(0x0000000_3, 0x1111111_3, 0x2222222_3);
    expect(rules.forgeTraits(parents, modulesOf(0x0120120_0))).to.deep.equal(rules.traitsOf(0x0120120_2));
  });

  it("says why a pick cannot be made", () => {
    const parents = parentsOf(0x0000055_4, 0x0005000_4, 0x1111111_3);
    const allowed = modulesOf(0x0005050_0);
    expect(rules.forgeProblem(parents, allowed)).to.equal(undefined);
    for (const [modules, problem] of [
      [allowed.slice(1), "A bot has 7 modules, not 6."],
      [modulesOf(0x0005052_0), "None of the three bots has Bucket in that slot."],
      [[allowed[1], allowed[0], ...allowed.slice(2)], "None of the three bots has Joystick in that slot."],
      [modulesOf(0x0005055_0), "A bot has at most 2 unique modules."],
      [modulesOf(0x1111111_0), "The new bot must keep at least one of the unique modules."],
    ] as const) {
      expect(rules.forgeProblem(parents, modules)).to.equal(problem);
      expect(() => rules.forgeTraits(parents, modules)).to.throw(RangeError, problem);
    }
  });

  it("passes on the highest heat as it is now, and rests until the last of the three would have been ready", () => {
    const [now, terms] = [100 * DAY, { ...TIMES, version: 3 }];
    const [hot, cold] = [
      { heat: 9, readyAt: now - 4 * 3600 },
      { heat: 0, readyAt: 0 },
    ];
    const resting = { heat: 6, readyAt: now + 600 };
    expect(rules.forgedCooldown([hot, resting, cold], now, terms)).to.deep.equal({ heat: 8, readyAt: now + 600 });
    expect(rules.forgedCooldown([hot, { ...resting, readyAt: now }, cold], now, terms)).to.deep.equal(hot);
  });

  it("in version 2 passes on the highest heat as it is now, and among equals the cooldown that ends last", () => {
    const now = 100 * DAY;
    const rested = { heat: 9, readyAt: now - 6 * DAY };
    const [ready, cooling] = [
      { heat: 5, readyAt: now - 1 },
      { heat: 5, readyAt: now + 600 },
    ];
    expect(rules.forgedCooldown([rested, cooling, ready], now, TIMES)).to.deep.equal(cooling);
    expect(rules.forgedCooldown([ready, rested, { heat: 4, readyAt: now + 60 }], now, TIMES)).to.deep.equal(ready);
    expect(
      rules.forgedCooldown([{ heat: 2, readyAt: now }, rested, { heat: 0, readyAt: 0 }], now, TIMES),
    ).to.deep.equal(rested);
  });
});
