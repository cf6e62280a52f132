import { expect } from "chai";
import { numberToHex } from "viem";
import { sharing } from "../src/rpc-cache.ts";
import { failureOf } from "../../indexer/test/databases.ts";

const CALL = { to: "0x01", data: "0x02" };

/** A chain of five blocks a second, whose every answer is the block that it was read at. */
function setUp() {
  const node = { now: 0, requests: 0, answer: undefined as (() => Promise<unknown>) | undefined };
  const shared = sharing(
    async ({ method }) => {
      node.requests++;
      const block = numberToHex(Math.floor(node.now / 200));
      if (node.answer) return node.answer();
      return method.startsWith("eth_getTransactionR") ? { blockNumber: block } : block;
    },
    3000,
    // The cache takes a time of 0 for none.
    { now: () => 1 + node.now },
  );
  return { node, ask: (method: string, ...params: unknown[]): Promise<any> => shared({ method, params }) };
}

describe("the cache of /rpc", () => {
  it("lets 100 tabs cost the node at most twice what one does", async () => {
    const costOf = async (tabs: number) => {
      const { node, ask } = setUp();
      let told: string | undefined;
      for (node.now = 0; node.now < 120_000; node.now += 4000 / tabs) {
        // Each tab's further requests come in after the next tab has asked for the head.
        const block = told;
        told = await ask("eth_blockNumber");
        if (block) await Promise.all([ask("eth_getLogs", { toBlock: block }), ask("eth_call", CALL, block)]);
      }
      return node.requests;
    };
    expect([await costOf(1), await costOf(100)]).to.deep.equal([88, 120]);
  });

  it("shows nothing older than a receipt, not even an answer that was on its way", async () => {
    const { node, ask } = setUp();
    await Promise.all([ask("eth_blockNumber"), ask("eth_getBalance", "0x01", "latest")]);
    let release!: (block: string) => void;
    node.answer = () => new Promise((resolve) => (release = resolve));
    const slow = ask("eth_call", CALL, "latest");
    [node.answer, node.now] = [undefined, 1000];
    expect(await ask("eth_blockNumber")).to.equal("0x0");

    expect(await ask("eth_getTransactionReceipt", "0x03")).to.deep.equal({ blockNumber: "0x5" });
    release("0x0");
    await slow;
    const after = [ask("eth_call", CALL, "latest"), ask("eth_getBalance", "0x01", "latest"), ask("eth_blockNumber")];
    expect(await Promise.all(after)).to.deep.equal(["0x5", "0x5", "0x5"]);
  });

  it("is not emptied by asking for an old receipt", async () => {
    const { node, ask } = setUp();
    node.now = 1000;
    await ask("eth_blockNumber");
    for (let round = 0; round < 3; round++) {
      await ask("eth_call", CALL, "latest");
      await ask("eth_getTransactionReceipt", "0x03");
    }
    expect(node.requests).to.equal(1 + 1 + 3);
  });

  it("shows no latest state older than the head that it has given", async () => {
    const { node, ask } = setUp();
    await ask("eth_call", CALL, "latest");
    node.now = 1000;
    expect([await ask("eth_blockNumber"), await ask("eth_call", CALL, "latest")]).to.deep.equal(["0x5", "0x5"]);
  });

  it("keeps no failure, missing block, nonce, estimate or pending state", async () => {
    const { node, ask } = setUp();
    for (let round = 0; round < 2; round++) {
      node.answer = () => Promise.reject(new Error("down"));
      expect(await failureOf(ask("eth_blockNumber"))).to.include("down");
      node.answer = () => Promise.resolve(null);
      await ask("eth_getBlockByNumber", "0x9", false);
      node.answer = undefined;
      await ask("eth_getTransactionCount", "0x01", "latest");
      await ask("eth_estimateGas", CALL);
      await ask("eth_call", CALL, "pending");
    }
    expect(node.requests).to.equal(10);
  });
});
