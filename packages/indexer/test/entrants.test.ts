import { expect } from "chai";
import { starterTraits } from "#rules";
import { botIdsIn, packEntrants, refereeTimeOf, unpackEntrants } from "../src/store/entrants.ts";

describe("A battle's stored entrants", () => {
  const entrants = [{ squad: [{ id: 7, ...starterTraits(7), bornAt: 1, heat: 2 }], tactics: 3030 }] as const;

  for (const lead of [0, 45]) {
    it(`come back whole, with a Referee's time ${lead} s before the start`, () => {
      const packed = packEntrants(entrants, lead);
      expect([unpackEntrants(packed), botIdsIn(packed)]).to.deep.equal([entrants, [7]]);
      expect(refereeTimeOf({ entrants: packed, startedAt: 100 })).to.equal(100 - lead);
    });
  }
});
