import { expect } from "chai";
import * as fc from "fast-check";
import { affordableGas, openingFees, outbiddingFees, replacementFees } from "#node";

const fees = (cap: number, tip: number) => ({ maxFeePerGas: BigInt(cap), maxPriorityFeePerGas: BigInt(tip) });
const market = (baseFee: number, tip: number) => ({ baseFee: BigInt(baseFee), tip: BigInt(tip) });

describe("fees under a ceiling of 1000", () => {
  for (const [name, found, expected] of [
    ["open with room for the base fee to double", openingFees(market(100, 10), 1000n), fees(210, 10)],
    ["open at the ceiling at most", openingFees(market(1000, 2000), 1000n), fees(1000, 1000)],
    ["do not open over the ceiling", openingFees(market(1001, 0), 1000n), undefined],
    ["rise by an eighth in a calm market", replacementFees(fees(400, 80), market(10, 1), 1000n), fees(451, 91)],
    ["rise from a tip of nothing", replacementFees(fees(400, 0), market(10, 0), 1000n), fees(451, 1)],
    ["follow a spike", replacementFees(fees(210, 10), market(400, 50), 1000n), fees(850, 50)],
    ["follow it as far as the ceiling", replacementFees(fees(210, 10), market(900, 50), 1000n), fees(1000, 50)],
    ["stay where a raise would be refused", replacementFees(fees(950, 10), market(990, 50), 1000n), undefined],
    ["outbid by half", outbiddingFees(fees(200, 10), 1000n), fees(301, 16)],
    [
      "outbid a tip of nothing with a thousandth of the cap",
      outbiddingFees(fees(2e6, 0), 10n ** 9n),
      fees(3e6 + 1, 3000),
    ],
    ["outbid up to the ceiling", outbiddingFees(fees(950, 10), 1000n), fees(1000, 16)],
    ["then with the tip alone", outbiddingFees(fees(1000, 16), 1000n), fees(1000, 25)],
    ["last with the ceiling as the tip", outbiddingFees(fees(1000, 900), 1000n), fees(1000, 1000)],
    ["and then no more", outbiddingFees(fees(1000, 1000), 1000n), undefined],
    ["let a balance cover a raised offer", affordableGas(316_000n, market(100, 10), 1000n), 1000n],
    ["or one at the ceiling", affordableGas(316_000n, market(450, 10), 1000n), 316n],
  ] as const) {
    it(name, () => void expect(found).to.deep.equal(expected));
  }

  it("raise tip and cap by over 10% in every replacement, and never pass the ceiling", async () => {
    const wei = fc.integer({ min: 0, max: 1000 });
    const property = fc.property(wei, wei, wei, wei, (a, b, baseFee, tip) => {
      const sent = fees(Math.max(a, b), Math.min(a, b));
      const next = replacementFees(sent, market(baseFee, tip), 1000n);
      if (!next) return sent.maxFeePerGas > 880n;
      return (
        10n * next.maxFeePerGas > 11n * sent.maxFeePerGas &&
        10n * next.maxPriorityFeePerGas > 11n * sent.maxPriorityFeePerGas &&
        next.maxPriorityFeePerGas <= next.maxFeePerGas &&
        next.maxFeePerGas <= 1000n
      );
    });
    await fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});
