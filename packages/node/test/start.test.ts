import { expect } from "chai";
import { createClient, toHex } from "viem";
import { checkRecord, explainFailure, failoverTransport, loadRecord } from "#node";
import { startWorld } from "../../../test/support/world.ts";
import { startProxy, type Trap } from "../../../scripts/faults/proxy.ts";
import { type MockReply, rejectionOf, startMock } from "../../../test/support/operator.ts";

describe("a fault while a record is opened", () => {
  const failureOf = async (opening: Promise<unknown>) =>
    Object.values(explainFailure(await rejectionOf(opening))).join(" ");

  it("may pass if a site's proxy answers in its place, but not if the site is of another version", async () => {
    const replies: [MockReply, RegExp][] = [
      [{ status: 403 }, /answered HTTP 403[^]* 75$/],
      [{ status: 404 }, /answered HTTP 404[^]* 75$/],
      [{ body: "<h1>Back soon</h1>" }, /sent no JSON[^]* 75$/],
      [{ body: { version: 99 } }, /no config.json that this version[^]* 78$/],
    ];
    for (const [reply, expected] of replies) {
      const site = await startMock(() => reply);
      expect(await failureOf(loadRecord(site.url)).finally(site.close)).to.match(expected);
    }
  });

  it("may pass if the node is syncing or refuses a read, but not if it is up to date and has no arena", async () => {
    const world = await startWorld();
    const proxy = await startProxy(world);
    const check = (trap: Trap) => {
      proxy.traps.clear();
      proxy.traps.add(trap);
      const client = createClient({ transport: failoverTransport([proxy.url]) });
      return failureOf(checkRecord(client, 5, { deployment: { ...world.deployment, chainId: 5 }, source: "a file" }));
    };
    const emptyAt =
      (time: number): Trap =>
      async (request, forward) => {
        if (request.method === "eth_getCode") return { body: { result: "0x" } };
        if (request.method !== "eth_getBlockByNumber") return undefined;
        return { body: { result: { ...((await forward(request)) as any).body.result, timestamp: toHex(time) } } };
      };
    const refusal = { body: { error: { code: -32000, message: "blocked by policy" } } };
    try {
      expect(await check(emptyAt(1_600_000_000))).to.match(/may still be syncing\. 75$/);
      expect(await check(emptyAt(Math.floor(Date.now() / 1000)))).to.match(/there is no arena contract[^]* 78$/);
      const refusing: Trap = ({ method }) => Promise.resolve(method === "eth_call" ? refusal : undefined);
      expect(await check(refusing)).to.match(/blocked by policy"\. 75$/);
    } finally {
      await proxy.close().then(world.close);
    }
  });
});
