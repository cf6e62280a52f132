import { expect } from "chai";
import { createClient, toHex } from "viem";
import { stringifyDeployment } from "#client";
import { checkRecord, explainFailure, failoverTransport, loadRecord, openNetwork } from "#node";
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
      [{ body: "<h1>Back soon</h1>" }, /sent no config.json[^]* 75$/],
      [{ body: { status: "maintenance" } }, /sent no config.json[^]* 75$/],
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
    const check = (trap: Trap, contracts = world.deployment.contracts) => {
      proxy.traps.clear();
      proxy.traps.add(({ method }) =>
        Promise.resolve(method === "eth_chainId" ? { body: { result: "0x5" } } : undefined),
      );
      proxy.traps.add(trap);
      const client = createClient({ transport: failoverTransport([proxy.url], { backOffMs: 1 }) });
      const deployment = { ...world.deployment, chainId: 5, cups: undefined, contracts };
      return failureOf(checkRecord(client, 5, { deployment, source: "a file" }));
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
      expect(await check(emptyAt(Math.floor(Date.now() / 1000) - 300))).to.match(/may still be syncing\. 75$/);
      expect(await check(emptyAt(Math.floor(Date.now() / 1000)))).to.match(/The Arena at \w+ has no code[^]* 78$/);
      const refusing: Trap = ({ method }) => Promise.resolve(method === "eth_call" ? refusal : undefined);
      const unknownLens = { ...world.deployment.contracts, lens: world.deployment.contracts.artwork };
      expect(await check(refusing, unknownLens)).to.match(/blocked by policy"\. 75$/);

      // Behind a balancer, a node that is syncing answers beside one that is up to date.
      const syncing: Trap = ({ method, params }) => {
        const body =
          params[1] === "latest" ? { result: "0x" } : { error: { code: -32000, message: "header not found" } };
        return Promise.resolve(method === "eth_getCode" ? { body } : undefined);
      };
      expect(await check(syncing)).to.match(/lacks the block[^]* 75$/);

      proxy.traps.delete(syncing);
      const config = { version: 1, rpcUrl: "/rpc", deployment: JSON.parse(stringifyDeployment(world.deployment)) };
      const [site, denying] = await Promise.all([
        startMock(() => ({ body: config })),
        startMock(() => ({ status: 403 })),
      ]);
      const open = (...rpcUrl: string[]) => failureOf(openNetwork({ deployment: site.url, rpcUrl }));
      const endings = await Promise.all([open(denying.url, proxy.url), open(proxy.url, denying.url)]);
      config.deployment.chainId = 5;
      config.deployment.contracts.bots = config.deployment.contracts.lens;
      const misfit = await open(denying.url, proxy.url);
      for (const mock of [site, denying]) mock.close();
      expect(misfit, "the fallback is on the record's chain, and the record is wrong").to.match(/ 78$/);
      expect(endings[0], "only a fallback is on another chain").to.match(/answered HTTP 403[^]* 75$/);
      expect(endings[1]).to.match(/serves chain 5[^]* 78$/);
    } finally {
      await proxy.close().then(world.close);
    }
  });
});
