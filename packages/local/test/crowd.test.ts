import { expect } from "chai";
import { ownersWanted } from "../src/demo/crowd.ts";

describe("the demo's crowd", () => {
  const wanted = (now: number, exhibitions: boolean, ...owners: string[]) =>
    ownersWanted({
      queue: owners.map((owner) => ({ owner, enteredAt: 100 })),
      isSparring: (owner) => owner !== "guest",
      now,
      exhibitions,
    });

  it("lets a guest wait for five seconds, and then fills the battle", () => {
    expect([
      wanted(104, true, "a", "guest"),
      wanted(105, true, "a", "guest"),
      wanted(105, false, "guest"),
    ]).to.deep.equal([0, 4, 4]);
  });

  it("keeps two waiting, and gives them a battle after forty seconds", () => {
    expect([wanted(500, true), wanted(139, true, "a", "b"), wanted(140, true, "a", "b")]).to.deep.equal([2, 2, 4]);
  });

  it("stays away without exhibitions or a guest", () => {
    expect(wanted(500, false)).to.equal(0);
  });
});
