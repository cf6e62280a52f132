import { expect } from "chai";
import { PUBLIC_PARAMETERS } from "#client";
import { type BreakEven, breakEvenOf, isWorthStarting, Ledger } from "../src/money.ts";

const ticket = (enteredAt: number, size = 1): any => ({ enteredAt, squad: Array(size) });
const arena = { parameters: PUBLIC_PARAMETERS };
const { live, echo } = (await breakEvenOf(arena)) as Required<BreakEven>;
const worth = (starts: any[], gasPrice: bigint, now = 0) => isWorthStarting(starts, arena, { now, gasPrice });

describe("a keeper's money", () => {
  it("finds a batch worth starting up to its break-even price, which is lower for squads", () => {
    const around = (starts: any[], price: bigint) => [worth(starts, price), worth(starts, price + 1n)];
    expect(around([Array(4).fill(ticket(0))], live.alone)).to.deep.equal([true, false]);
    expect(around(Array(25).fill([ticket(0)]), echo.batched)).to.deep.equal([true, false]);
    expect(worth([[ticket(0, 3)]], echo.alone)).to.equal(false);
  });

  it("starts at any price 90 s before anyone else may", () => {
    const foursomes = [[ticket(0), ticket(0), ticket(0), ticket(100)]];
    expect([909, 910].map((now) => worth(foursomes, 10n ** 12n, now))).to.deep.equal([false, true]);
  });

  it("sums the last hour", () => {
    const ledger = new Ledger();
    ledger.add({ spent: 1n, earned: 100n }, 0);
    expect(ledger.add({ spent: 5n, earned: 2n }, 3_599_999)).to.deep.equal({ spent: 6n, earned: 102n });
    expect(ledger.add({ spent: 5n, earned: 2n }, 3_600_000)).to.deep.equal({ spent: 10n, earned: 4n });
  });

  it("counts a rollup's fees against a batch's pay", () => {
    const { keeperShare } = PUBLIC_PARAMETERS;
    const paysWith = (rollupFees: bigint) =>
      isWorthStarting([Array(4).fill(ticket(0))], arena, { now: 0, gasPrice: 0n, rollupFees });
    expect([keeperShare, keeperShare + 1n].map(paysWith)).to.deep.equal([true, false]);
  });
});
