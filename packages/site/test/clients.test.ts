import { expect } from "chai";
import { Hono } from "hono";
import { numberToHex, zeroAddress } from "viem";
import { latestRound, QUICKNET } from "#client";
import { startMock } from "../../../test/support/operator.ts";
import { until } from "../../../test/support/until.ts";
import { quiet } from "../../indexer/test/databases.ts";
import { deployment } from "../../indexer/test/generated.ts";
import { beaconApp } from "../src/beacon.ts";
import { clientFinder, type ClientOf, limitRequests, RateLimit } from "../src/clients.ts";
import { rpcApp } from "../src/rpc.ts";

const byHeader: ClientOf = ({ req }) => req.header("Client")!;
const times = <Item>(length: number, make: (place: number) => Item) =>
  Array.from({ length }, (_, place) => make(place));

function gate() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { open, opened };
}

describe("a client behind proxies", () => {
  async function clientOf(forwarded: string, proxies = 1, remoteAddress = "127.0.0.1") {
    const app = new Hono().get("/", (context) => context.text(clientFinder(proxies)(context)));
    const headers = { "X-Forwarded-For": forwarded };
    return (await app.request("/", { headers }, { incoming: { socket: { remoteAddress } } })).text();
  }

  for (const [proxies, expected] of ["127.0.0.1", "10.0.0.2", "192.0.2.1", "192.0.2.9", "192.0.2.9"].entries()) {
    it(`is ${expected} with ${proxies} of them`, async () => {
      expect(await clientOf("192.0.2.9, 192.0.2.1,10.0.0.2", proxies)).to.equal(expected);
    });
  }

  const SPELLINGS = {
    "192.0.2.1": ["192.0.2.1:51234", '"192.0.2.1"', "::ffff:192.0.2.1", "[::ffff:c000:201]:443"],
    "2001:db8:0:100::": [
      "2001:db8:0:100::1",
      "[2001:DB8:0:1ff::2]",
      "[2001:db8:0:100::3]:443",
      "2001:db8:0:100::4:51234",
    ],
    "2001:db8:0:200::": ["2001:db8:0:200::1"],
    "64:ff9b::c000:201": ["64:ff9b::192.0.2.1"],
    "127.0.0.1": ["unknown", ""],
  };
  for (const [name, spellings] of Object.entries(SPELLINGS)) {
    it(`is ${name} however it is written`, async () => {
      for (const written of spellings) expect(await clientOf(written), written).to.equal(name);
    });
  }

  it("is known by its IPv6 prefix with no proxy too", async () => {
    expect(await clientOf("", 0, "2001:db8:0:100::7")).to.equal("2001:db8:0:100::");
  });
});

describe("a rate limit", () => {
  it("allows a burst, and then refills at its rate up to the burst", () => {
    const limit = new RateLimit({ perSecond: 2, burst: 3 });
    const takes = [
      [3, 0],
      [1, 499],
      [1, 500],
      [4, 60_000],
      [3, 60_000],
    ] as const;
    expect(takes.map(([cost, now]) => limit.take("a", cost, now))).to.deep.equal([true, false, true, false, true]);
  });
});

describe("one greedy client", () => {
  /** /rpc over a node whose `eth_getCode` waits at a gate. */
  function setUp() {
    const node = { head: 9, asked: [] as string[], ...gate() };
    const request = async ({ method }: { method: string }) => {
      node.asked.push(method);
      if (method === "eth_getCode") await node.opened;
      return numberToHex(node.head);
    };
    const app = rpcApp({ deployment, client: { request } as any }, byHeader);
    const ask = async (Client: string, method: string, ...params: unknown[]): Promise<any> => {
      const body = JSON.stringify({ id: 1, method, params });
      return (await app.request("/rpc", { method: "POST", body, headers: { Client } })).json();
    };
    return { node, ask };
  }

  it("is answered about blocks that do not exist yet without their reaching the node", async () => {
    const { node, ask } = setUp();
    const calls = times(600, (place) => ask("greedy", "eth_getBalance", zeroAddress, numberToHex(10 + place)));
    expect(await ask("other", "eth_gasPrice")).to.include({ result: "0x9" });
    for (const { error } of await Promise.all(calls)) expect(error.message).to.include("not mined yet");
    const { arena } = deployment.contracts;
    expect(await ask("other", "eth_getBlockByNumber", "0xa", false)).to.include({ result: null });
    expect(await ask("other", "eth_call", { to: arena }, "0xa")).to.have.property("error");
    expect(await ask("other", "eth_getLogs", { address: arena, fromBlock: "0x9", toBlock: "0xa" })).to.have.property(
      "error",
    );
    expect(node.asked.filter((method) => method !== "eth_blockNumber")).to.deep.equal(["eth_gasPrice"]);
    expect(node.asked.length).to.be.below(60);

    node.head = 10;
    expect(await ask("other", "eth_getBalance", zeroAddress, "0xa")).to.include({ result: "0xa" });
  });

  it("has only its share of slow calls at the node, and waits for the rest", async () => {
    const { node, ask } = setUp();
    const calls = times(250, (place) => ask("greedy", "eth_getCode", numberToHex(place, { size: 20 }), "latest"));
    await until(() => node.asked.length >= 16);
    expect(await ask("other", "eth_gasPrice")).to.include({ result: "0x9" });
    expect(node.asked).to.have.length(16 + 1);
    node.open();
    expect((await Promise.all(calls)).filter(({ result }) => result)).to.have.length(250);
  });

  it("queues its requests behind its own only, and is refused when that queue is full", async () => {
    const { open, opened } = gate();
    const app = new Hono()
      .use(limitRequests(byHeader, 4))
      .get("/slow", (context) => opened.then(() => context.text("")))
      .get("/quick", (context) => context.text(""));
    const statusOf = async (Client: string, path: string) => (await app.request(path, { headers: { Client } })).status;
    const slow = times(4 + 250, () => statusOf("greedy", "/slow"));
    expect([await statusOf("other", "/quick"), await statusOf("greedy", "/quick")]).to.deep.equal([200, 429]);
    open();
    expect(new Set(await Promise.all(slow))).to.deep.equal(new Set([200]));
  });

  it("costs the relays nothing for far rounds, and with old ones keeps nobody from the present one", async () => {
    let asked = 0;
    const relay = await startMock(() => (asked++, { status: 404 }));
    const app = beaconApp(QUICKNET, [relay.url], byHeader, quiet);
    const statusOf = async (Client: string, round: number) =>
      (await app.request(`/beacon/${QUICKNET.chainHash}/public/${round}`, { headers: { Client } })).status;
    try {
      const present = latestRound(QUICKNET, Date.now() / 1000);
      const far = await Promise.all(times(600, (place) => statusOf("greedy", present + 1000 + place)));
      expect([new Set(far), asked]).to.deep.equal([new Set([425]), 0]);
      const old = times(200, (place) => statusOf(`greedy ${place % 4}`, 1 + place));
      const crowd = times(200, (place) => statusOf(`player ${place}`, present));
      expect(new Set(await Promise.all(crowd))).to.deep.equal(new Set([425]));
      expect(await Promise.all(old)).to.include(429);
    } finally {
      relay.close();
    }
  });
});
