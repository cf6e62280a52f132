import { expect } from "chai";
import * as rules from "#rules";
import { ethers, freshChain } from "./chain.ts";

describe("A cup's bracket in TypeScript and in Solidity", () => {
  it("is the same for every size from 2 to 64, with any entries out", async () => {
    await freshChain();
    const harness = await ethers.deployContract("KnockoutHarness");
    const everyEntry = Array.from({ length: rules.MAX_CUP_PLACES }, (_, entry) => entry);
    for (let size = 2; size <= rules.MAX_CUP_PLACES; size++) {
      const scattered = rules.cupOrder(rules.hashWords(size), everyEntry).slice(0, size);
      for (const field of [everyEntry.slice(0, size), scattered.sort((a, b) => a - b)]) {
        const seed = rules.hashWords(...field);
        const ours = rules.cupBracket(seed, field, (fight) => Number(BigInt(rules.hashWords(fight.seed, 7)) % 8n));
        const legal = field.reduce((bits, entry) => bits | (1n << BigInt(entry)), 0n);
        const [fights, winners, decided] = await harness.play(
          seed,
          legal,
          ours.map(({ verdict }) => verdict!),
        );
        const theirs = fights.map((fight: any, at: number) => ({
          seed: fight.seed,
          entries: [...fight[2]].slice(0, Number(fight.size)).map(Number),
          winner: Number(winners[at]),
        }));
        expect(theirs, `${size}`).to.deep.equal(ours.map(({ seed, entries, winner }) => ({ seed, entries, winner })));
        expect(decided).to.equal(true);
      }
    }
  });
});
