import { expect } from "chai";
import * as rules from "#rules";

const names = (modules: readonly rules.Module[]) => modules.map(({ name }) => name);

describe("Bots", () => {
  it("take their Power from their generation, and all have 1500 armor", () => {
    expect([0, 1, 2, 3, 4, 5, 6, 7, 8, 9].map(rules.powerOf)).to.deep.equal([160, 109, 94, 81, 70, 61, 53, 47, 41, 36]);
    expect(() => rules.powerOf(10)).to.throw("There is no generation 10: expected 0 to 9.");
    expect(rules.ARMOR).to.equal(1500);
  });

  it("are sold as generation 3, with common modules that follow from the id", () => {
    const starters = Array.from({ length: 1000 }, (_, id) => rules.starterTraits(id));
    expect(rules.starterTraits(7)).to.deep.equal(starters[7]);
    expect(starters.every(({ generation }) => generation === 3)).to.equal(true);
    for (const { id, name, slot, unique } of rules.MODULES) {
      const count = starters.filter(({ modules }) => modules[slot] === id).length;
      expect(count, name).to.be.closeTo(unique ? 0 : 200, unique ? 0 : 45);
    }
  });

  it("keep their traits through their genes", () => {
    const traits = { generation: 9, modules: [5, 6, 13, 20, 27, 35, 40] };
    expect(rules.genesOf(traits)).to.equal(0x45321059);
    expect(rules.traitsOf(0x45321059)).to.deep.equal(traits);
  });
});

describe("Modules", () => {
  it("come five common to each of seven slots, each with its own name", () => {
    const commons = rules.SLOTS.map((_, slot) => rules.MODULES.filter((m) => m.slot === slot && !m.unique).length);
    expect(commons).to.deep.equal([5, 5, 5, 5, 5, 5, 5]);
    expect(new Set(names(rules.MODULES)).size).to.equal(rules.MODULES.length);
    expect(rules.MODULES.map(({ id }) => id)).to.deep.equal([...rules.MODULES.keys()]);
  });

  it("have two antagonists, or three or four if unique", () => {
    const counts: Record<string, number> = { Thrust: 3, Horns: 3, Joystick: 3, Arms: 4, Raptor: 4, Flame: 4 };
    expect(names(rules.UNIQUE_MODULES)).to.have.members(Object.keys(counts));
    for (const { id, name, antagonists } of rules.MODULES) {
      expect(new Set(antagonists.map(rules.moduleOf)).size, name).to.equal(counts[name] ?? 2);
      expect(antagonists, name)
        .to.have.length(counts[name] ?? 2)
        .and.not.include(id);
    }
  });

  it("are all countered by something", () => {
    expect(names(rules.MODULES.filter(({ id }) => rules.counteredBy(id).length === 0))).to.deep.equal([]);
  });
});
