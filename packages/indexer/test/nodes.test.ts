import { expect } from "chai";
import { createClient, numberToHex } from "viem";
import { getBlockNumber, sendTransaction } from "viem/actions";
import { arenaCall, type Bot, type Connection, readBots, send, transferCall } from "#client";
import { failoverTransport } from "#node";
import { addressOf } from "../../../scripts/bench/indexer/history.ts";
import { startProxy } from "../../../scripts/faults/proxy.ts";
import type { World } from "#local";
import { LOGS_A_STEP, RangeSize } from "../src/sync/segments.ts";
import { describeEachEngine, dump, failureOf, progressOf } from "./databases.ts";
import {
  catchUp,
  catchUpDespiteFailures,
  expectEqualToFresh,
  follow,
  newStore,
  through,
  usePlayedWorld,
} from "./following.ts";
import type { Game } from "./game.ts";

function rpcError(code: number, message: string) {
  return Object.assign(new Error(message), { code });
}

describeEachEngine("nodes that limit, lag and change their minds", (databases) => {
  let world: World;
  let game: Game;
  let head: number;
  usePlayedWorld(databases, (played) => ({ world, game, head } = played));

  /** A balancer that sends only `eth_getLogs` to a node that lags, which answers with what it has. */
  function withLogsUpTo(last: () => number) {
    return through(world, async (request, honest) => {
      const answer = await honest(request);
      return request.method === "eth_getLogs" ? answer.filter((log: any) => Number(log.blockNumber) <= last()) : answer;
    });
  }

  for (const code of [-32005, -32600, -32602]) {
    it(`halves a range that is refused with code ${code}`, async () => {
      const answered: number[] = [];
      const connection = through(world, (request, honest) => {
        const { fromBlock, toBlock } = request.method === "eth_getLogs" ? request.params[0] : ({} as any);
        if (toBlock - fromBlock >= 10) throw rpcError(code, "too wide");
        if (toBlock) answered.push(toBlock - fromBlock + 1);
        return honest(request);
      });
      const store = await newStore(databases, connection);
      await catchUp(follow(store, connection));
      expect(Math.max(...answered)).to.be.within(5, 10);
      await expectEqualToFresh(store, world.connection);
    });
  }

  it("loses nothing to rate limits that strike any request", async () => {
    let requests = 0;
    const connection = through(world, (request, honest) => {
      if (++requests % 7 === 0) throw rpcError([429, -32007, -32016][requests % 3]!, "slow down");
      return honest(request);
    });
    const store = await newStore(databases, connection);
    await catchUpDespiteFailures(follow(store, connection));
    expect(requests).to.be.above(7);
    await expectEqualToFresh(store, world.connection);
  });

  /** A transfer moves no counter, so only its log can tell of it. */
  async function giveAway() {
    const [bot] = (await readBots(world.connection, [1, 2, 3])).filter(({ entered }) => !entered) as [Bot];
    const call = transferCall(world.deployment, bot.owner, addressOf(1), bot.id);
    await sendTransaction(world.node, { ...call, account: bot.owner, chain: null });
  }

  /** Follows up to a head that is past every dispute window. */
  async function followedThrough(connection: Connection, limits = {}) {
    await game.wait(1000);
    const store = await newStore(databases, connection);
    const follower = follow(store, connection, limits);
    await catchUp(follower);
    return { store, follower, block: (await progressOf(store)).block! };
  }

  it("concludes nothing from a bloom, and names its contracts in every query", async () => {
    const { arena, bots, beacon } = world.deployment.contracts;
    const { cups, names } = world.deployment;
    const named = new Set<string>();
    const connection = through(world, async (request, honest) => {
      const answer = await honest(request);
      if (request.method === "eth_getLogs") named.add(String(request.params[0].address));
      return answer?.logsBloom ? { ...answer, logsBloom: `0x${"0".repeat(512)}` } : answer;
    });
    const { store, follower } = await followedThrough(connection);
    await game.transfer();
    await catchUp(follower);
    await expectEqualToFresh(store, world.connection);
    expect([...named]).to.deep.equal([[arena, bots, beacon, cups!.address, names].join().toLowerCase()]);
  });

  for (const [when, blocks, mostBlocks, lagSeconds] of [
    ["while the chain stands still", 0, Infinity, 60],
    ["as blocks go on", 30, Infinity, 60],
    ["beyond the longest range that the node allows", 30, 10, 0],
  ] as const) {
    it(`takes up a log that a lagging node left out, ${when}`, async () => {
      let last = Infinity;
      const lagging = withLogsUpTo(() => last);
      const connection = through(world, (request) => {
        const { fromBlock, toBlock } = request.params?.[0] ?? {};
        if (toBlock - fromBlock >= mostBlocks) throw rpcError(-32005, "too wide");
        return request.method === "eth_call" && last < 0
          ? Promise.reject(new Error("no audit"))
          : lagging.client.request(request as any);
      });
      const { store, follower } = await followedThrough(connection, { lagSeconds });
      last = -1;
      await giveAway();
      await catchUp(follower);
      if (blocks > 0) await world.node.mine({ blocks, interval: 0 });
      last = Infinity;
      await catchUp(follower);
      expect(follower.problem).to.equal(undefined);
      expect((await progressOf(store)).rewinds).to.equal(1);
      await expectEqualToFresh(store, world.connection);
    });
  }

  for (const [what, act] of [
    ["a purchase", () => game.transfer()],
    ["a transfer", giveAway],
  ] as const) {
    it(`says so while a node withholds ${what}, keeps what came before, and mends the store`, async () => {
      let last = Infinity;
      const { store, follower, block } = await followedThrough(
        withLogsUpTo(() => last),
        { lagSeconds: 0 },
      );
      const whole = await dump(store);
      last = -1;
      await act();
      for (let passes = 0; passes < 20 && !follower.problem; passes++) await follower.pass().catch(() => false);
      for (let passes = 0; passes < 8; passes++) {
        await follower.pass().catch(() => false);
        expect(follower.problem).to.include("withheld logs");
      }
      expect(await dump(store)).to.deep.equal(whole);
      expect(await progressOf(store)).to.include({ block });

      last = Infinity;
      await catchUp(follower);
      expect(follower.problem).to.equal(undefined);
      await expectEqualToFresh(store, world.connection);
    });
  }

  it("finds that a backfill lacked a ticket's change of mode", async () => {
    const ticket = await game.enter(world.admin.account.address, 0, "live");
    const before = Number(await getBlockNumber(world.node, { cacheTime: 0 }));
    await send(world.admin, arenaCall(world.deployment, "fightNow", [ticket]));
    const connection = withLogsUpTo(() => before);
    const follower = follow(await newStore(databases, connection), connection);
    expect(await failureOf(follower.pass())).to.include("other waiting tickets");
  });

  it("finds that a backfill lacked a dispute of long ago, and mends the store", async () => {
    await game.wait(100_000);
    const store = await newStore(databases, world.connection);
    await catchUp(follow(store, world.connection));
    // As when the log of a dispute that changed no bot was withheld.
    await store.write((db) => db.updateTable("battles").set({ status: "settled" }).execute());
    const follower = follow(store, world.connection);
    expect(await failureOf(follower.pass())).to.include("Battle 1 is not in the store as it is in the arena");
    expect(follower.problem).to.include("withheld logs");
    await catchUp(follower);
    await expectEqualToFresh(store, world.connection);
  });

  for (const [what, lag] of [
    ["one transfer", 1],
    ["a whole battle", 15],
  ] as const) {
    it(`finds that a backfill lacked ${what}, and mends the store`, async () => {
      await game.wait(1, 10);
      let last = head - lag;
      const connection = withLogsUpTo(() => last);
      const store = await newStore(databases, connection);
      const follower = follow(store, connection);
      expect(await failureOf(follower.pass())).to.include("BrokenHistoryError");
      last = Infinity;
      await catchUp(follower);
      await expectEqualToFresh(store, world.connection);
    });
  }

  it("makes at most three requests an idle look, however many blocks have come", async () => {
    const proxy = databases.closing(await startProxy(world));
    const asked: string[] = [];
    proxy.traps.add(({ method }) => Promise.resolve(void asked.push(method)));
    const client = createClient({ transport: failoverTransport([proxy.url]) });
    const { store, follower } = await followedThrough({ ...world.connection, client });
    const looks = [];
    for (let look = 0; look < 32; look++) {
      for (let blocks = [0, 1, 10][look % 3]!; blocks > 0; blocks--) await world.node.mine({ blocks: 1 });
      asked.length = 0;
      await follower.pass();
      looks.push([...asked]);
    }
    expect(Math.max(...looks.map(({ length }) => length))).to.equal(3);
    expect(looks.filter((look) => look.includes("eth_call"))).to.have.length(8);
    await catchUp(follower);
    await expectEqualToFresh(store, world.connection);
  });

  it("takes no logs from a node that is on another fork", async () => {
    const connection = through(world, async (request, honest) => {
      const answer = await honest(request);
      if (request.method !== "eth_getLogs") return answer;
      return answer.map((log: any) => ({ ...log, blockHash: `0x${"f".repeat(64)}` }));
    });
    const store = await newStore(databases, connection);
    expect(await failureOf(follow(store, connection).pass())).to.include("a fork's");
    expect((await progressOf(store)).block).to.equal(null);
  });

  it("notices a reorg that comes between two of its requests", async () => {
    let onLogs: (() => Promise<unknown>) | undefined;
    const connection = through(world, async (request, honest) => {
      if (request.method === "eth_getLogs") await onLogs?.().finally(() => (onLogs = undefined));
      return honest(request);
    });
    const store = await newStore(databases, connection);
    const follower = follow(store, connection);
    await catchUp(follower);
    const fork = await world.node.snapshot();
    await game.transfer();
    await catchUp(follower);
    await game.play("open");
    onLogs = () => world.node.revert({ id: fork }).then(() => game.play("settled"));
    await catchUpDespiteFailures(follower);
    expect(onLogs).to.equal(undefined);
    await expectEqualToFresh(store, world.connection);
  });

  it("waits for a head that lags, and keeps a public store from a node that syncs anew", async () => {
    let latest = head;
    const node = through(world, (request, honest) => {
      if (request.method === "eth_chainId") return "0x1";
      return honest(request.params?.[0] === "latest" ? { ...request, params: [numberToHex(latest), false] } : request);
    });
    const connection = { ...node, deployment: { ...node.deployment, chainId: 1 } };
    const store = await newStore(databases, connection);
    await catchUp(follow(store, connection));
    const whole = await dump(store);

    latest = head - 2;
    expect(await follow(store, connection, { shortChainMs: 60_000 }).pass()).to.equal(false);
    latest = 3;
    expect(await failureOf(follow(store, connection).pass())).to.include(`at block 3, and the store at ${head}`);
    expect(await dump(store)).to.deep.equal(whole);
  });

  it("records how far the chain has run ahead, even when no logs come", async () => {
    const store = await newStore(databases, world.connection);
    await catchUp(follow(store, world.connection));
    await store.write((db) => db.updateTable("botarena").set({ checkedAt: 0 }).execute());
    await game.transfer();
    const connection = through(world, (request, honest) =>
      request.method === "eth_getLogs" ? Promise.reject(new Error("no logs")) : honest(request),
    );
    expect(await failureOf(follow(store, connection).pass())).to.include("no logs");
    expect(await progressOf(store)).to.include({ block: head, head: head + 2 });
  });

  it("refuses a node of another chain", async () => {
    const connection = through(world, (request, honest) =>
      request.method === "eth_chainId" ? "0xa" : honest(request),
    );
    const store = await newStore(databases, connection);
    expect(await failureOf(follow(store, connection).pass())).to.include("on chain 10, and the arena on chain 31337");
  });

  it("follows blocks that were mined in bulk, which name no parent", async () => {
    const store = await newStore(databases, world.connection);
    const follower = follow(store, world.connection);
    await catchUp(follower);
    await world.node.mine({ blocks: 5000, interval: 0 });
    await catchUp(follower);
    expect(await progressOf(store)).to.include({ block: head + 5000, rewinds: 0 });
  });
});

describe("the span of a log query", () => {
  it("halves on a failure, and grows back after a run of successes", () => {
    const span = new RangeSize();
    span.failed(40);
    const sizes = Array.from({ length: 11 }, () => (span.succeeded(span.blocks, 0), span.blocks));
    expect(sizes).to.deep.equal([20, 20, 20, 20, 20, 20, 20, 20, 40, 80, 160]);
  });

  it("shrinks where logs are dense, but never to nothing", () => {
    const span = new RangeSize();
    span.succeeded(1000, 10 * LOGS_A_STEP);
    expect(span.blocks).to.equal(100);
    span.succeeded(1, 10 * LOGS_A_STEP);
    expect(span.blocks).to.equal(1);
  });
});
