import { expect } from "chai";
import type { Bot, QueuedTicket } from "#client";
import { moduleId, starterTraits } from "#rules";
import { matches, sorted } from "../src/collection/sorting.ts";
import { whyCannotEnter, withSeated } from "../src/fight/lineup.ts";
import { likelyRivals } from "../src/odds/rivals.ts";

function bot(id: number, changes: Partial<Bot> = {}): Bot {
  const rested = { wins: 0, losses: 0, heat: 0, readyAt: 0, lockedUntil: 0, entered: false };
  return { ...starterTraits(id), ...rested, id, owner: "0x01", bornAt: 0, ...changes };
}

const horned = bot(12, { modules: [moduleId(0, 5), ...[1, 2, 3, 4, 5, 6].map((slot) => moduleId(slot, 0))] });

describe("choosing bots", () => {
  it("finds a bot by its number and its modules", () => {
    for (const search of ["", "12", "#12", " HORN ", "unique, boiler"])
      expect(matches(horned, search), search).to.equal(true);
    for (const search of ["1", "horns saw", "(", "orns"]) expect(matches(horned, search), search).to.equal(false);
  });

  it("ranks Power over unique modules, and those over youth", () => {
    const bots = [bot(20), horned, bot(3, { generation: 1 }), bot(21)];
    expect(sorted(bots, "Strongest").map(({ id }) => id)).to.deep.equal([3, 12, 21, 20]);
  });

  it("never seats a bot twice", () => {
    expect(withSeated([1, 2, 3], 0, 3)).to.deep.equal([3, 2, 1]);
    expect(withSeated([1, 2, 3], 1, 9)).to.deep.equal([1, 9, 3]);
    expect(withSeated([1], 2, 9)).to.deep.equal([1, 9]);
    expect(withSeated([1], 1, 1)).to.deep.equal([1]);
  });

  it("says what keeps a squad out", () => {
    const [ready, spare, cooling, entered] = [bot(1), bot(2), bot(3, { readyAt: 190 }), bot(4, { entered: true })];
    const why = (squad: Bot[], size: number, others: Bot[] = []) =>
      whyCannotEnter(squad, [...squad, ...others], size, 100)?.replaceAll("\u00a0", " ");
    expect(why([ready], 1)).to.equal(undefined);
    expect(why([bot(5, { readyAt: 100 })], 1)).to.equal(undefined);
    expect(why([ready, cooling], 3)).to.equal("#3 is cooling down for another 1 min 30 s.");
    expect(why([entered], 1)).to.equal("#4 is already in the queue or in a battle.");
    expect(why([ready], 3, [spare, entered])).to.equal("You need 1 more free bot for this league.");
    expect(why([ready], 3, [cooling, spare])).to.equal("Enough bots will have cooled down in 1 min 30 s.");
    expect(why([ready], 2, [cooling, spare])).to.equal("Pick 1 more bot.");
  });

  it("takes the nearest rivals for the odds, one for each other owner", () => {
    const waiting = [
      ["0xme", 2],
      ["0xa", -2],
      ["0xb", 3],
      ["0xb", 2],
      ["0xc", 1],
      ["0xd", 3],
    ] as const;
    const queue = waiting.map(([owner, group], id) => ({ id, owner, group, enteredAt: id }) as QueuedTicket);
    expect(likelyRivals(queue, "0xme", 2).map(({ id }) => id)).to.deep.equal([3, 4, 5]);
  });
});
