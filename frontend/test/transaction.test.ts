import { expect } from "chai";
import {
  afterConfirming,
  byUrgency,
  type Evidence,
  OVERDUE_SECONDS,
  progressOf,
  type Transaction,
} from "../src/transactions/transaction.ts";

const sent: Transaction = {
  id: "1",
  label: "Buy",
  account: "0x01",
  goal: { kind: "buy", count: 3, after: 10 },
  stage: "pending",
  since: 1000,
  hash: "0xaa",
};
const seen: Transaction = { ...sent, nonce: 5 };
const quiet: Transaction = { ...sent, stage: "unknown" };
const [soon, late] = [1000 + OVERDUE_SECONDS, 1001 + OVERDUE_SECONDS];
const done = { isReached: true, text: "Done.", lastBought: 13 };
const skipped = { isReached: false, text: "Skipped." };
const state = (changes = {}): Evidence => ({
  from: "state",
  report: undefined,
  minedCount: 4,
  isMined: false,
  ...changes,
});

describe("progressOf", () => {
  const cases: [string, Transaction, Evidence, number, Transaction["stage"], RegExp?][] = [
    ["its events show the goal", seen, { from: "receipt", report: done }, soon, "confirmed", /Done/],
    ["mined, and passed over by the arena", seen, { from: "receipt", report: skipped }, soon, "failed", /Skipped/],
    ["mined without reaching the arena", seen, state({ isMined: true, minedCount: 6 }), soon, "unknown", /signatures/],
    ["held by the node for long", seen, { from: "pool", nonce: 5 }, late, "pending", /speed it up/],
    ["back in the node after going quiet", quiet, { from: "pool", nonce: 5 }, soon, "pending"],
    ["out of the node's sight for a moment", seen, state(), soon, "pending"],
    ["an earlier transaction of the account was mined", seen, state({ minedCount: 5 }), soon, "pending"],
    ["replaced by one that reached the goal", seen, state({ minedCount: 6, report: done }), soon, "confirmed", /Done/],
    ["its nonce went to something else", seen, state({ minedCount: 6 }), soon, "cancelled", /cancelled or replaced/],
    ["with no nonce known, nothing proves a cancellation", sent, state({ minedCount: 99 }), soon, "pending"],
    ["dropped, or only proposed", seen, state(), late, "unknown", /does not show it/],
    ["the chain went back to before it", seen, state(), 0, "unknown", /does not show it/],
    ["a proposal is executed a week later", quiet, state({ report: done }), 700_000, "confirmed", /Done/],
    ["a rival is under way", seen, { from: "nowhere" }, soon, "pending"],
    ["two rivals do not wait for each other for ever", seen, { from: "nowhere" }, late, "unknown", /does not show it/],
  ];
  for (const [story, transaction, evidence, now, stage, remark] of cases) {
    it(`${story}: ${stage}`, () => {
      const after = { ...transaction, ...progressOf(transaction, evidence, now) };
      expect(after.stage).to.equal(stage);
      expect(after.remark ?? "").to.match(remark ?? /^$/);
    });
  }

  it("learns the nonce from the node", () => {
    expect(progressOf(sent, { from: "pool", nonce: 9 }, soon).nonce).to.equal(9);
  });
});

describe("afterConfirming", () => {
  it("leaves an account's other purchase only the later bots", () => {
    const all = [sent, { ...quiet, id: "2" }, { ...quiet, id: "3", account: "0x02" as const }];
    expect(afterConfirming(all, sent, done).map(({ goal }) => "after" in goal && goal.after)).to.deep.equal([
      10, 13, 10,
    ]);
  });

  it("drops a quiet entry that shares a bot with the one that went through", () => {
    const entry = (id: string, bot: number, others: number[] = []): Transaction => ({
      ...quiet,
      id,
      goal: { kind: "enter", bot, fought: 0, others },
    });
    const all = [entry("1", 7, [8]), entry("2", 8), entry("3", 9), { ...entry("4", 7), stage: "pending" as const }];
    expect(afterConfirming(all, all[0]!, done).map(({ id }) => id)).to.deep.equal(["1", "3", "4"]);
  });
});

describe("A transaction's card", () => {
  const card = (id: string, stage: Transaction["stage"], changes = {}): Transaction => ({
    id,
    label: id,
    account: "0x01",
    goal: { kind: "withdraw" },
    since: 0,
    stage,
    ...changes,
  });

  it("comes first if it failed, then if it waits for the player, and else if it is newer", () => {
    const cards = [card("a", "failed"), card("b", "wallet"), card("c", "pending"), card("d", "confirmed")];
    expect(byUrgency(cards).map(({ id }) => id)).to.deep.equal(["a", "b", "d", "c"]);
  });

  it("never sends a guest to a wallet", () => {
    const state = { from: "state", report: undefined, minedCount: 0, isMined: false } as const;
    const evidence = [
      { from: "pool", nonce: 0 } as const,
      state,
      { ...state, minedCount: 1 },
      { ...state, isMined: true },
    ];
    const remarks = (isGuest: boolean) =>
      evidence.map((seen) => progressOf(card("a", "pending", { isGuest, nonce: 0 }), seen, 1000).remark);
    for (const remark of remarks(false)) expect(remark).to.include("wallet");
    for (const remark of remarks(true)) expect(remark).to.be.a("string").that.does.not.include("wallet");
  });
});
