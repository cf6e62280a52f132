import { expect } from "chai";
import { findParents, forgeableBuilds, forgeProblem, genesOf, moduleId, SLOTS, starterTraits } from "#rules";
import { draftOf, forgedBot, shortfallOf, toggled } from "../src/forge/draft.ts";
import { botText } from "../src/odds/links.ts";

/** A bot with this variant in every slot, but for the slots that are named unique. */
function bot(id: number, variant: number, ...uniqueSlots: number[]): any {
  return {
    id,
    generation: 3,
    modules: SLOTS.map((_, slot) => moduleId(slot, uniqueSlots.includes(slot) ? 5 : variant)),
  };
}

describe("The Forge's screen", () => {
  const mine = [bot(1, 0), bot(2, 1), bot(3, 2, 0), bot(4, 3, 1, 2)];
  const draft = (search: string) => draftOf(new URLSearchParams(search), mine);

  it("takes only my own bots from the address, each once", () => {
    expect(draft("bots=2-2-9-x-1").picked.map(({ id }) => id)).to.deep.equal([2, 1]);
    expect(draft("bots=2-2-9-x-1").parents).to.equal(undefined);
    expect(toggled(draft("bots=1-2-3"), 4)).to.deep.equal([1, 2, 4]);
    expect(toggled(draft("bots=1-2-3"), 1)).to.deep.equal([2, 3]);
  });

  it("begins with a build that can be made, and keeps what it can of the one in the address", () => {
    const { parents, modules } = draft("bots=1-2-3");
    expect(forgeProblem(parents!, modules!)).to.equal(undefined);
    const build = `build=x${genesOf(bot(0, 1, 0)).toString(16)}`;
    expect(draft(`bots=1-2-3&${build}`).modules).to.deep.equal(bot(0, 1, 0).modules);
    expect(draft(`bots=1-2-4&${build}`).modules).to.deep.equal(bot(0, 1).modules.with(0, moduleId(0, 0)));
  });

  it("says how what the three make differs from the build that was wanted", () => {
    expect(shortfallOf(bot(0, 1), bot(0, 1))).to.equal(undefined);
    expect(shortfallOf(undefined, bot(0, 1))).to.equal(undefined);
    expect(shortfallOf({ ...bot(0, 1, 0), generation: 0 }, { ...bot(0, 1), generation: 2 })).to.equal(
      "These three make generation 2 (Power 94), not generation 0 (Power 160). None of them has Horns.",
    );
  });

  it("shows the bot that was forged once its parents are gone, and no older one of that build", () => {
    const address = new URLSearchParams(`bots=1-2-3&build=${botText({ bot: bot(0, 3, 1, 2) })}&after=4`);
    const forged = bot(6, 3, 1, 2);
    expect(forgedBot(address, mine)).to.equal(undefined);
    expect(forgedBot(address, [mine[3]])).to.equal(undefined);
    expect(forgedBot(address, [forged, bot(5, 0), mine[3]])).to.equal(forged);
  });

  it("searches every build with one or two of the parents' unique modules", () => {
    expect(forgeableBuilds([bot(1, 0), bot(2, 1), bot(3, 2)])).to.have.length(3 ** 7);
    // Of the 27 ways to fill the three slots that offer a unique module, 8 have none and 1 has all three.
    expect(forgeableBuilds([mine[0], mine[2], mine[3]])).to.have.length(18 * 3 ** 4);
  });

  it("finds parents for a build exactly when some three bots can make it", () => {
    const bots = [...Array.from({ length: 7 }, (_, id) => starterTraits(id + 1)), bot(8, 2, 0)];
    const trios = bots.flatMap((a, i) =>
      bots.slice(0, i).flatMap((b, j) => bots.slice(0, j).map((c) => [a, b, c] as const)),
    );
    const found = Array.from({ length: 200 }, (_, index) => {
      const common = starterTraits(100 + index).modules;
      const modules = index % 2 ? common : common.with(0, moduleId(0, 5));
      const parents = findParents(bots, modules);
      expect(!!parents).to.equal(trios.some((trio) => !forgeProblem(trio, modules)));
      if (parents) expect([new Set(parents).size, forgeProblem(parents, modules)]).to.deep.equal([3, undefined]);
      return !!parents;
    });
    expect(found).to.include(true).and.include(false);
  });
});
