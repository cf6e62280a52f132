import { inspect } from "node:util";
import { expect } from "chai";
import { encodeErrorResult, keccak256, toHex, WaitForTransactionReceiptTimeoutError, zeroAddress } from "viem";
import { errorsAbi, RelayError } from "#client";
import { causeOf } from "#client/causes";
import { explainFailure, failoverTransport, PrunedHistoryError, type RetryPolicy, urlsOf } from "#node";
import { type MockReply, rejectionOf, startMock } from "../../../test/support/operator.ts";

const hashOf = (number: number) => toHex(number, { size: 32 });
const [GOOD, FIRST, SECOND] = [600, 1, 2].map(hashOf);
const blockAt = (number: number, timestamp = 1) => ({
  number: toHex(number),
  hash: hashOf(number),
  parentHash: hashOf(0),
  timestamp: toHex(timestamp),
});
const logAt = (block: number, transaction: number, index: number, more = {}) => ({
  address: zeroAddress,
  topics: [hashOf(7)],
  data: hashOf(100 * transaction + index),
  blockNumber: toHex(block),
  blockHash: hashOf(block),
  transactionIndex: toHex(transaction),
  logIndex: toHex(index),
  ...more,
});
const result = (value: unknown): MockReply => ({ body: { result: value } });
const refusal = (code: number, message: string, status = 200, data?: string): MockReply => ({
  status,
  body: { error: { code, message, data } },
});

describe("the failover transport", () => {
  const running: { close(): void }[] = [];
  afterEach(() => running.splice(0).forEach((mock) => mock.close()));

  /** A node that names its chain, and leaves the rest to `answer`. `asked` lists those other requests. */
  async function node(answer: (method: string, count: number) => MockReply | "hang", chainId = 5) {
    const asked: string[] = [];
    const mock = await startMock((body) => {
      const { method } = JSON.parse(body);
      return method === "eth_chainId" ? result(toHex(chainId)) : answer(method, asked.push(method));
    });
    running.push(mock);
    return { ...mock, asked };
  }

  function over(nodes: readonly { url: string }[], policy: Partial<RetryPolicy> = {}) {
    const urls = urlsOf(
      nodes.map(({ url }) => url),
      "the test",
    );
    const { request } = failoverTransport(urls, { backOffMs: 1, ...policy })({});
    return (method: string, ...params: unknown[]) => request({ method, params });
  }

  const troubles = {
    "HTTP 429": { status: 429, body: "slow down" },
    "code 429": refusal(429, "compute units"),
    "code -32007": refusal(-32007, "100/second request limit reached"),
    "code -32016": refusal(-32016, "over rate limit"),
    "code -32005": refusal(-32005, "project ID request rate exceeded"),
    "HTTP 502": { status: 502, body: "<html>Bad gateway</html>" },
    "a page in place of JSON": { body: "<html>Sign in to the Wi-Fi</html>" },
    "geth's indexing": refusal(-32000, "transaction indexing is in progress"),
    "geth's missing block": refusal(-32000, "header not found"),
    "reth's missing block": refusal(-32001, "block not found: 0x10"),
    "Hardhat's missing block": refusal(-32000, "Received invalid block tag 9. Latest block number is 3"),
    "anvil's missing block": refusal(-32602, "BlockOutOfRangeError: block height is 3 but requested was 9"),
  };
  for (const [name, trouble] of Object.entries(troubles)) {
    it(`fails over, or with one URL tries again, on ${name}`, async () => {
      const [bad, good] = [await node(() => trouble), await node(() => result(GOOD))];
      expect(await over([bad, good])("eth_call")).to.equal(GOOD);
      const recovering = await node((_, count) => (count < 3 ? trouble : result(GOOD)));
      expect(await over([recovering])("eth_call")).to.equal(GOOD);
    });
  }

  it("fails over on any error that is not the chain's own answer", async () => {
    for (const method of ["eth_call", "eth_getLogs", "eth_sendRawTransaction"]) {
      for (const trouble of [
        refusal(-32000, "Unauthorized: You must authenticate your request with an API key"),
        refusal(-32000, "words that nobody has seen before"),
        refusal(-32601, "this method is not available on your plan"),
      ]) {
        const good = method === "eth_getLogs" ? [] : GOOD;
        const nodes = [await node(() => trouble), await node(() => result(good))];
        expect(await over(nodes)(method, "0x02aa"), method).to.deep.equal(good);
      }
    }
  });

  it("hands over a refusal that every URL repeats, and quotes one about the account, which may pass", async () => {
    const twice = async (reply: MockReply) => [await node(() => reply), await node(() => reply)];
    const strict = await twice(refusal(-32602, "invalid argument 0"));
    expect((await rejectionOf(over(strict)("eth_call"))).code).to.equal(-32602);
    expect(strict.map(({ asked }) => asked.length)).to.deep.equal([1, 1]);
    const spent = await twice(refusal(-32000, "Monthly quota exceeded"));
    const { message, exitCode } = explainFailure(await rejectionOf(over(spent)("eth_call")));
    expect([exitCode, message.includes('says "Monthly quota exceeded"')]).to.deep.equal([75, true]);
  });

  it("asks no other about a transaction that the chain refuses", async () => {
    for (const words of ["nonce too low", "insufficient funds for gas * price + value", "out of gas"]) {
      const [first, second] = [await node(() => refusal(-32000, words)), await node(() => result("0x"))];
      expect((await rejectionOf(over([first, second])("eth_sendRawTransaction", "0x02aa"))).details).to.equal(words);
      expect(second.asked).to.deep.equal([]);
    }
  });

  it("leaves a node that hangs", async () => {
    const nodes = [await node(() => "hang"), await node(() => result(GOOD))];
    expect(await over(nodes, { timeoutMs: 300 })("eth_call")).to.equal(GOOD);
  });

  it("keeps to a fallback for a while, and then goes back to the first URL", async () => {
    for (const [fallbackMs, next] of [
      [600_000, SECOND],
      [0, FIRST],
    ] as const) {
      const first = await node((_, count) => (count === 1 ? troubles["HTTP 502"] : result(FIRST)));
      const ask = over([first, await node(() => result(SECOND))], { fallbackMs });
      expect([await ask("eth_call"), await ask("eth_call")]).to.deep.equal([SECOND, next]);
    }
  });

  it("never retries a revert, whatever its wrapping, and explains it", async () => {
    const data = encodeErrorResult({ abi: errorsAbi, errorName: "UnknownLeague", args: [9] });
    for (const revert of [
      refusal(3, "execution reverted", 200, data),
      refusal(-32603, "reverted: timeout", 503, data),
    ]) {
      const [first, second] = [await node(() => revert), await node(() => result("0x"))];
      const failure = explainFailure(await rejectionOf(over([first, second])("eth_call")));
      expect(failure).to.deep.equal({ message: "This arena has no league 9.", exitCode: 78 });
      expect([first.asked, second.asked]).to.deep.equal([["eth_call"], []]);
    }
  });

  it("hands a limit on logs to the caller at once", async () => {
    const limited = await node(() => refusal(-32005, "query returned more than 10000 results"));
    expect((await rejectionOf(over([limited])("eth_getLogs", {}))).code).to.equal(-32005);
    expect(limited.asked).to.have.length(1);
  });

  it("takes neither logs nor a missing block from a node that lags", async () => {
    const answers = (head: number, logs: unknown[], block: unknown) => (method: string) =>
      result(method === "eth_blockNumber" ? toHex(head) : method === "eth_getLogs" ? logs : block);
    const nodes = [await node(answers(8, [], null)), await node(answers(9, [logAt(9, 0, 0)], blockAt(9)))];
    expect(await over(nodes)("eth_getLogs", { toBlock: "0x9" })).to.deep.equal([logAt(9, 0, 0)]);
    expect(await over(nodes)("eth_getBlockByNumber", "0x9")).to.deep.equal(blockAt(9));
    expect(await over(nodes.slice(0, 1))("eth_getBlockByNumber", "0x9")).to.equal(null);
  });

  describe("with a node that is frozen but answers", () => {
    const LATEST = ["eth_getBlockByNumber", "latest", false] as const;
    /** Its latest block is `age` seconds old. To other requests it answers with that block's number. */
    const nodeAt = (head: { number: number; age: number }, chainId?: number) =>
      node((method) => {
        const block = blockAt(head.number, Math.floor(Date.now() / 1000) - head.age);
        return result(method === LATEST[0] ? block : block.number);
      }, chainId);

    it("moves to the URL with the newest block of the same chain", async () => {
      const nodes = [
        await nodeAt({ number: 1, age: 600 }),
        await node(() => troubles["HTTP 502"]),
        await nodeAt({ number: 2, age: 300 }),
        await nodeAt({ number: 3, age: 0 }),
        await nodeAt({ number: 4, age: 0 }, 6),
      ];
      const ask = over(nodes);
      expect(await ask(...LATEST)).to.include({ number: "0x3" });
      expect(await ask("eth_gasPrice")).to.equal("0x3");
      expect(await over(nodes)("eth_blockNumber")).to.equal("0x3");
    });

    it("goes back to the first URL only once that has a fresh block", async () => {
      const head = { number: 1, age: 600 };
      const ask = over([await nodeAt(head), await nodeAt({ number: 3, age: 0 })], { fallbackMs: 0 });
      const nodeInUse = () => ask(...LATEST).then(() => ask("eth_gasPrice"));
      expect([await nodeInUse(), await nodeInUse()]).to.deep.equal(["0x3", "0x3"]);
      Object.assign(head, { number: 2, age: -600 });
      expect(await nodeInUse()).to.equal("0x2");
    });

    it("stays where it is if no other is ahead", async () => {
      const second = await nodeAt({ number: 1, age: 600 });
      const ask = over([await nodeAt({ number: 1, age: 600 }), second]);
      await ask(...LATEST).then(() => ask("eth_gasPrice"));
      expect(second.asked).to.deep.equal([LATEST[0]]);
    });

    it("asks no other while the block is fresh, or on the local chain", async () => {
      for (const [age, chainId] of [
        [-600, 5],
        [600, 31337],
      ] as const) {
        const second = await nodeAt({ number: 2, age: 0 }, chainId);
        const ask = over([await nodeAt({ number: 1, age }, chainId), second]);
        await ask("eth_chainId").then(() => ask(...LATEST));
        expect(second.asked).to.deep.equal([]);
      }
    });
  });

  describe("checking replies", () => {
    const FILTER = { address: [zeroAddress], topics: [[hashOf(7)]], fromBlock: "0x5", toBlock: "0x9" };
    const giving = (reply: MockReply) => node((method) => (method === "eth_blockNumber" ? result("0x9") : reply));
    const logsFrom = async (logs: unknown[]) =>
      (await over([await giving(result(logs))])("eth_getLogs", FILTER)) as any[];
    const log = logAt(5, 0, 0);
    const receipt = { transactionHash: FIRST, blockNumber: "0x5", status: "0x1", gasUsed: "0x1", logs: [log] };

    const REPLIES: [method: string, asked: unknown, right: unknown, wrong: unknown[]][] = [
      ["eth_gasPrice", undefined, "0x1", [null, 1, "1", "0x"]],
      ["eth_call", {}, "0x", [null, "0x1", "ok", {}]],
      ["eth_sendRawTransaction", "0x02aa", GOOD, [null, true]],
      ["eth_getBlockByNumber", "0x5", blockAt(5), [blockAt(6), { ...blockAt(5), hash: null }, "0x5"]],
      ["eth_getBlockByNumber", "latest", blockAt(5), [null]],
      ["eth_getBlockByHash", hashOf(5), blockAt(5), [blockAt(6)]],
      [
        "eth_getTransactionReceipt",
        FIRST,
        receipt,
        [
          { ...receipt, transactionHash: SECOND },
          { ...receipt, status: null },
        ],
      ],
      [
        "eth_getLogs",
        FILTER,
        [log],
        [
          null,
          [null],
          [{ ...log, blockNumber: null }],
          [{ ...log, data: "0x123" }],
          [logAt(4, 0, 0)],
          [logAt(10, 0, 0)],
          [{ ...log, address: `0x${"11".repeat(20)}` }],
          [{ ...log, topics: [] }],
          [log, logAt(5, 0, 1, { blockHash: hashOf(55) })],
          [log, { ...log, data: "0x" }],
        ],
      ],
    ];
    for (const [method, asked, right, wrong] of REPLIES) {
      it(`moves on from a wrong answer to ${method}`, async () => {
        const good = await giving(result(right));
        for (const reply of [...wrong.map(result), { body: { error: "no" } }]) {
          const answer = await over([await giving(reply), good])(method, asked);
          expect(answer, JSON.stringify(reply)).to.deep.equal(right);
        }
      });
    }

    it("names what is malformed if no endpoint does better", async () => {
      const { message, exitCode } = explainFailure(await rejectionOf(logsFrom([{ ...log, topics: null }])));
      expect([exitCode, message]).to.match(/^75,.* sent a malformed result\.0\.topics/);
    });

    it("passes on nothing that a reorg has removed", async () => {
      const orphan = { ...log, blockHash: hashOf(55), removed: true };
      expect(await logsFrom([orphan, log])).to.deep.equal([log]);
      const stale = await giving(result({ ...receipt, logs: [orphan] }));
      expect(await over([stale])("eth_getTransactionReceipt", FIRST)).to.equal(null);
    });

    it("numbers logs through their block, in the chain's order and each once", async () => {
      const inOrder = [logAt(5, 0, 0), logAt(5, 0, 3), logAt(5, 1, 0), logAt(5, 2, 0), logAt(6, 0, 2)];
      const logs = await logsFrom([...inOrder.toReversed(), inOrder[2]]);
      expect(logs.map(({ data }) => data)).to.deep.equal(inOrder.map(({ data }) => data));
      expect(logs.map(({ logIndex }) => Number(logIndex))).to.deep.equal([0, 3, 4, 5, 2]);
    });

    it("moves on from a node that has pruned its history, and names that if all have", async () => {
      const pruned = await giving(refusal(4444, "pruned history unavailable"));
      expect(await over([pruned, await giving(result([log]))])("eth_getLogs", FILTER)).to.deep.equal([log]);
      for (const [method, asked] of [
        ["eth_getLogs", FILTER],
        ["eth_getBlockByNumber", "0x5"],
      ] as const) {
        const error = await rejectionOf(over([pruned])(method, asked));
        expect(causeOf(error, PrunedHistoryError)).to.be.an("error");
      }
    });
  });

  for (const [name, trouble] of [
    ["silent", "hang"],
    ["bad", troubles["HTTP 502"]],
  ] as const) {
    it(`reuses none of its connections once one has gone ${name}`, async () => {
      const old = new Set<unknown>();
      let [areBad, reused] = [false, 0];
      const mock = await startMock((_, { socket }) => {
        if (!areBad) old.add(socket);
        if (!areBad || !old.has(socket)) return result(GOOD);
        reused++;
        return trouble;
      });
      running.push(mock);
      const ask = over([mock], { timeoutMs: 1000 });
      await Promise.all(Array.from({ length: 10 }, () => ask("eth_call")));
      areBad = true;
      expect([await ask("eth_call"), reused]).to.deep.equal([GOOD, 1]);
    });
  }

  it("never falls back to another chain", async () => {
    const [ours, foreign] = [await node(() => troubles["HTTP 502"]), await node(() => result("0x"), 6)];
    const { message } = explainFailure(await rejectionOf(over([ours, foreign])("eth_call")));
    expect(message).to.include(`${foreign.host} is on chain 6, not 5`);
    expect(foreign.asked).to.deep.equal([]);
  });

  it("counts a send as done if its reply was lost and the node has it", async () => {
    const forgetful = (known: unknown) =>
      node((method, count) => {
        if (method === "eth_getTransactionByHash") return result(known);
        return count === 1 ? troubles["HTTP 502"] : refusal(-32000, "nonce too low");
      });
    expect(
      await over([await forgetful({ hash: keccak256("0x02aa"), input: "0x", nonce: "0x0" })])(
        "eth_sendRawTransaction",
        "0x02aa",
      ),
    ).to.equal(keccak256("0x02aa"));
    const error = await rejectionOf(over([await forgetful(null)])("eth_sendRawTransaction", "0x02aa"));
    expect(error.details).to.equal("nonce too low");
  });

  it("gives up at its deadline with a passing fault, and at once if told to wait beyond it", async () => {
    const hanging = await node(() => "hang");
    const { message, exitCode } = explainFailure(await rejectionOf(over([hanging], { deadlineMs: 200 })("eth_call")));
    expect([exitCode, message.split("\n")[0]]).to.deep.equal([
      75,
      `No RPC endpoint answered: ${hanging.host} timed out.`,
    ]);
    const limited = await node(() => ({ status: 429, headers: { "retry-after": "3600" } }));
    expect(explainFailure(await rejectionOf(over([limited])("eth_call"))).exitCode).to.equal(75);
    expect(limited.asked).to.have.length(1);
  });

  it("names the API key as a suspect if every URL is denied, and keeps API keys out of every error", async () => {
    const keyed = ({ host }: { host: string }) => ({ url: `http://user:Pass1word@${host}/v2/Path1Key9?key=Query1Key` });
    const denied = await rejectionOf(
      over([keyed(await node(() => refusal(-32600, "bad Path1Key9", 401)))])("eth_call"),
    );
    expect(explainFailure(denied).exitCode).to.equal(75);
    expect(explainFailure(denied).message).to.include("any API key in it");
    const echoed = await rejectionOf(over([keyed(await node(() => refusal(-32602, "no, Query1Key")))])("eth_call"));
    expect(echoed.details).to.equal("no, ***");
    expect(inspect([denied, echoed], { depth: null })).not.to.match(/Pass1word|Path1Key9|Query1Key/);
  });
});

describe("explainFailure", () => {
  it("takes a slow transaction or a failing relay for a passing fault, and an unknown error for none", () => {
    const errors = [
      new WaitForTransactionReceiptTimeoutError({ hash: "0x01" }),
      new RelayError("http://relay.test", 1, "gave no answer"),
      new TypeError("A bug"),
    ];
    expect(errors.map((error) => explainFailure(error).exitCode)).to.deep.equal([75, 75, 1]);
  });
});
