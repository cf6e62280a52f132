import { expect } from "chai";
import { type ChainStatus, PATIENCE_SECONDS, progressOf, type Transaction } from "../src/transactions/transaction.ts";

const asked: Transaction = {
  id: "1",
  label: "Buy",
  account: "0x01",
  goal: { kind: "withdraw" },
  stage: "wallet",
  since: 1000,
  leastNonce: 4,
};
const sent: Transaction = { ...asked, stage: "pending", hash: "0xaa" };
const seen: Transaction = { ...sent, nonce: 5 };
const nothing: ChainStatus = { now: 1000, receipt: undefined, nonce: undefined, minedCount: 4, goalReached: false };
const late = 1001 + PATIENCE_SECONDS;

describe("progressOf", () => {
  const cases: [string, Transaction, Partial<ChainStatus>, Transaction["stage"], RegExp?][] = [
    ["a receipt confirms it", seen, { receipt: "success", minedCount: 6 }, "confirmed"],
    [
      "a revert fails it, even if another reached the goal",
      seen,
      { receipt: "reverted", goalReached: true },
      "failed",
      /refused/,
    ],
    ["mined, with the receipt still to come", seen, { nonce: 5, minedCount: 6 }, "pending"],
    ["held by the node for long", seen, { nonce: 5, now: late }, "pending", /speed it up/],
    ["out of the node's readStatus for a moment", seen, { now: late - 1 }, "pending"],
    ["an earlier transaction of the account was mined", seen, { minedCount: 5 }, "pending"],
    [
      "its nonce went to one that reached the goal",
      seen,
      { minedCount: 6, goalReached: true },
      "confirmed",
      /replaced/,
    ],
    ["its nonce went to something else", seen, { minedCount: 6 }, "cancelled", /cancelled or replaced/],
    ["a guessed nonce is no proof of a cancellation", sent, { minedCount: 5 }, "pending"],
    ["replaced before the node ever showed it", sent, { minedCount: 5, goalReached: true }, "confirmed", /replaced/],
    ["the goal was reached by somebody else", seen, { goalReached: true }, "pending"],
    ["sent by a relayer, under another hash", sent, { goalReached: true, now: late }, "confirmed", /went through/],
    ["dropped", seen, { now: late }, "failed", /lost it/],
    ["the chain went back to before it", seen, { now: 0 }, "failed", /lost it/],
    ["confirmed in the wallet after a reload", asked, { minedCount: 5, goalReached: true }, "confirmed"],
    ["never answered", asked, { now: late }, "failed", /no answer/],
  ];
  for (const [story, transaction, status, stage, remark] of cases) {
    it(`${story}: ${stage}`, () => {
      const after = { ...transaction, ...progressOf(transaction, { ...nothing, ...status }) };
      expect(after.stage).to.equal(stage);
      expect(after.remark ?? "").to.match(remark ?? /^$/);
    });
  }

  it("learns the nonce from the node", () => {
    expect(progressOf(sent, { ...nothing, nonce: 9 }).nonce).to.equal(9);
  });
});
