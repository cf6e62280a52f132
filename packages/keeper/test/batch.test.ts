import { expect } from "chai";
import { TRANSACTION_GAS_CAP } from "#node";
import { Basket, batchOf, fitBatch, type Item, type Load } from "../src/batch.ts";
import { nodeSays } from "./doubles.ts";

const GAS_OF_ROUND = 150_000n;
const round = (number: number) => ({ round: number, signature: "0x", randomness: "0x" }) as const;
const results = Array.from({ length: 100 }, (_, battleId): Item => ({
  battleId,
  fingerprint: "0x00",
  verdict: 0,
  round: undefined,
  guessedGas: 0n,
}));
const items: Item[] = [...results, { start: [1, 2, 3, 4], guessedGas: 0n }];
const costing = (each: bigint) => (batch: Load) =>
  Promise.resolve(each * BigInt(batch.results.length + batch.starts.length));

describe("a batch", () => {
  it("carries each round once, and none that the Beacon has", () => {
    const rounds = [round(5), round(5), undefined, round(6)];
    const batch = batchOf(
      rounds.map((given, battleId) => ({ battleId, fingerprint: "0x00", verdict: 0, round: given, guessedGas: 0n })),
    );
    expect(batch.rounds).to.deep.equal([round(5), round(6)]);
  });

  it("is filled by guessed gas with headroom, counting each round once, and always holds one item", () => {
    const taken = (budget: bigint, item: any) => {
      const basket = new Basket(budget, GAS_OF_ROUND);
      while (basket.add(item));
      return basket.items.length;
    };
    expect(taken((6n * GAS_OF_ROUND) / 5n + 3600n, { round: round(5), guessedGas: 1000n })).to.equal(3);
    expect([4000n, 0n].map((gas) => taken(gas, { start: [1], guessedGas: 1000n, spareGas: 800n }))).to.deep.equal([
      2, 1,
    ]);
  });

  it("takes everything that fits", async () => {
    const { batch } = await fitBatch(items, TRANSACTION_GAS_CAP, costing(100_000n));
    expect([batch.results.length, batch.starts.length]).to.deep.equal([100, 1]);
  });

  it("is cut to the gas cap by the node's estimate, results first", async () => {
    const { batch, gas } = await fitBatch(items, TRANSACTION_GAS_CAP, costing(1_000_000n));
    expect([batch.results.length, batch.starts.length, gas]).to.deep.equal([16, 0, 16_000_000n]);
  });

  it("holds its starts' spare gas, under the cap too", async () => {
    const starts = Array(200).fill({ start: [1, 2, 3, 4], spareGas: 50_000n });
    const { batch, gas } = await fitBatch(starts, TRANSACTION_GAS_CAP, costing(50_000n));
    expect([batch.starts.length, gas]).to.deep.equal([167, 16_700_000n]);
  });

  it("is halved for a node that gives no estimate past its own cap", async () => {
    const { gas } = await fitBatch(items, TRANSACTION_GAS_CAP, async (batch) => {
      if (batch.results.length > 16) throw nodeSays("gas required exceeds allowance (16777216)");
      return costing(1_000_000n)(batch);
    });
    expect(gas).to.equal(13_000_000n);
  });

  it("is not halved for a node that is down", async () => {
    let tries = 0;
    const down = () => (tries++, Promise.reject(new Error("timed out")));
    expect(await fitBatch(items, TRANSACTION_GAS_CAP, down).catch(String)).to.equal("Error: timed out");
    expect(tries).to.equal(1);
  });
});
