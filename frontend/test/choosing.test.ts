import { expect } from "chai";
import type { Bot } from "#client";
import { fullNameOf, moduleId, starterTraits } from "#rules";
import { matches, sorted } from "../src/collection/sorting.ts";

function bot(id: number, changes: Partial<Bot> = {}): Bot {
  const rested = { wins: 0, losses: 0, heat: 0, readyAt: 0, lockedUntil: 0, entered: false };
  return { ...starterTraits(id), ...rested, id, owner: "0x01", bornAt: 0, ...changes };
}

const horned = bot(12, { modules: [moduleId(0, 5), ...[1, 2, 3, 4, 5, 6].map((slot) => moduleId(slot, 0))] });

describe("choosing bots", () => {
  it("finds a bot by its number, its name and its modules", () => {
    for (const search of ["", "12", "#12", " HORN ", "unique, boiler", fullNameOf(horned)])
      expect(matches(horned, search), search).to.equal(true);
    for (const search of ["1", "horns saw", "(", "orns"]) expect(matches(horned, search), search).to.equal(false);
  });

  it("ranks Power over unique modules, and those over youth", () => {
    const bots = [bot(20), horned, bot(3, { generation: 1 }), bot(21)];
    expect(sorted(bots, "Strongest").map(({ id }) => id)).to.deep.equal([3, 12, 21, 20]);
  });
});
