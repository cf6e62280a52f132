import { expect } from "chai";
import { SeededRolls } from "#rules";
import type { World } from "../../cli/src/local/world.ts";
import { healthOf } from "../src/api/app.ts";
import type { SyncLimits } from "../src/sync/follower.ts";
import { describeEachEngine, failureOf, progressOf } from "./databases.ts";
import {
  catchUp,
  catchUpDespiteFailures,
  expectEqualToFresh,
  follow,
  newStore,
  through,
  usePlayedWorld,
} from "./following.ts";
import { ENDINGS, type Game } from "./game.ts";

/** Old blocks are fetched by range, and no batch ends by the clock. */
const BACKFILL = { recentBlocks: 4, batchMs: Infinity };

describeEachEngine("a backlog", (databases) => {
  let world: World;
  let game: Game;
  let head: number;
  usePlayedWorld(databases, (played) => ({ world, game, head } = played));

  /** A node that gives the logs of a few blocks at a time, and tells the test before it does. */
  function withRangesOf(blocks: number, onRange: (toBlock: number) => unknown = () => undefined) {
    return through(world, async (request, honest) => {
      const { fromBlock, toBlock } = request.method === "eth_getLogs" ? request.params[0] : ({} as any);
      if (toBlock - fromBlock >= blocks) throw new Error("too wide");
      if (toBlock) await onRange(Number(toBlock));
      return honest(request);
    });
  }

  it("is committed once, or whenever a batch is full or has taken too long", async () => {
    const commitsWith = async (limits: Partial<SyncLimits>) => {
      const store = await newStore(databases, world.connection);
      await catchUp(follow(store, withRangesOf(10), { ...BACKFILL, ...limits }));
      await expectEqualToFresh(store, world.connection);
      return (await progressOf(store)).revision;
    };
    expect(await commitsWith({})).to.equal(1);
    expect(await commitsWith({ eventsABatch: 10 })).to.be.above(2);
    expect(await commitsWith({ batchMs: 0 })).to.be.above(2);
  });

  it("keeps what was fetched before a request failed", async () => {
    const store = await newStore(databases, world.connection);
    const failing = withRangesOf(10, (toBlock) => toBlock > head - 10 && Promise.reject(new Error("refused")));
    expect(await failureOf(follow(store, failing, BACKFILL).pass())).to.include("refused");
    expect((await progressOf(store)).block).to.equal(head - 10);
  });

  it("keeps what was fetched before a stop, and fetches no more", async () => {
    const [store, stop, ends] = [await newStore(databases, world.connection), new AbortController(), [] as number[]];
    const stopping = withRangesOf(10, (toBlock) => ends.push(toBlock) === 2 && stop.abort());
    expect(await follow(store, stopping, BACKFILL).pass(stop.signal)).to.equal(false);
    expect(ends).to.have.length(2);
    expect((await progressOf(store)).block).to.equal(ends[1]);
  });

  it("shows in the health before its first commit", async () => {
    const store = await newStore(databases, world.connection);
    const seen: any[] = [];
    const look = async () => seen.push(healthOf(world.deployment, await progressOf(store), Date.now()));
    const follower = follow(store, withRangesOf(1000, look), { batchMs: Infinity });
    await catchUp(follower);
    expect(seen[0]).to.include({ status: "behind", block: null, head });

    seen.length = 0;
    await world.node.mine({ blocks: 500, interval: 0 });
    await catchUp(follower);
    expect(seen[0]).to.include({ status: "behind", block: head, lagBlocks: 500 });
  });

  it("ends equal to a fresh index when reorgs, stops and failures strike inside its batches", async () => {
    const [store, rolls] = [await newStore(databases, world.connection), new SeededRolls(7)];
    const oneIn = (count: number) => rolls.int("trouble", 1, count) === 1;
    for (const [round, eventsABatch] of [25_000, 15, 40].entries()) {
      const fork = await world.node.snapshot();
      await game.play("settled");
      await game.play(ENDINGS[round]!);
      let [ranges, stop] = [0, new AbortController()];
      const troubled = withRangesOf(4, async () => {
        if (++ranges === 3) await world.node.revert({ id: fork }).then(() => game.play(ENDINGS[round + 3]!));
        if (oneIn(8)) stop.abort();
        if (oneIn(8)) throw new Error("slow down");
      });
      const follower = follow(store, troubled, { ...BACKFILL, eventsABatch });
      await catchUpDespiteFailures(follower, () => (stop = new AbortController()).signal);
      expect(ranges).to.be.at.least(3);
      await expectEqualToFresh(store, world.connection);
    }
    expect((await progressOf(store)).rewinds).to.be.above(0);
  });
});
