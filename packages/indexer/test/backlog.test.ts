import { expect } from "chai";
import { sql } from "kysely";
import { buyCall, MAX_STARTERS, send } from "#client";
import { SeededRolls } from "#rules";
import type { World } from "#local";
import { healthOf } from "../../site/src/api/app.ts";
import { MIGRATIONS } from "../src/store/migrations.ts";
import type { SyncLimits } from "../src/sync/follower.ts";
import { describeEachEngine, failureOf, progressOf, useDatabases } from "./databases.ts";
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
import { open } from "./generated.ts";

/** No batch ends by the clock. */
const BACKFILL = { batchMs: Infinity };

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
    expect((await progressOf(store)).block).to.be.within(ends[0]! + 1, ends[1]!);
  });

  it("shows in the health before its first commit", async () => {
    const store = await newStore(databases, world.connection);
    const seen: any[] = [];
    const look = async () => seen.push(healthOf(world.deployment, await progressOf(store), Date.now()));
    const follower = follow(store, withRangesOf(1000, look), { batchMs: Infinity });
    await catchUp(follower);
    expect(seen[0]).to.include({ status: "behind", block: null, head });

    seen.length = 0;
    await store.write((db) => db.updateTable("botarena").set({ checkedAt: 0 }).execute());
    await world.node.mine({ blocks: 500, interval: 1 });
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

// SQLite's limit on a file's pages fails a write with the very error of a full disk.
describe("a full disk", () => {
  const databases = useDatabases("SQLite");
  const limitPages = (db: any, pages: number) => sql.raw(`pragma max_page_count = ${pages}`).execute(db);
  let world: World;
  usePlayedWorld(databases, (played) => ({ world } = played));

  it("stalls a backfill, for readers too, until there is room", async () => {
    const store = await newStore(databases, world.connection);
    for (let buys = 0; buys < 3; buys++) await send(world.admin, buyCall(world.deployment, MAX_STARTERS));
    await store.write((db) => limitPages(db, 1));
    const follower = follow(store, world.connection);
    expect(await failureOf(follower.pass())).to.include("disk is full");
    expect(follower.problem).to.equal("The store cannot be written, because its disk is full.");

    // The heartbeat needs no new page, so it could go on.
    await store.write((db) => db.updateTable("botarena").set({ checkedAt: 0 }).execute());
    expect(await failureOf(follower.pass())).to.include("disk is full");
    const statusForReaders = async () => healthOf(world.deployment, await progressOf(store), Date.now()).status;
    expect(await statusForReaders()).to.equal("stalled");

    await store.write((db) => limitPages(db, 1_000_000));
    await catchUp(follower);
    expect([follower.problem, await statusForReaders()]).to.deep.equal([undefined, "ok"]);
    await expectEqualToFresh(store, world.connection);
  });

  it("is named as the cause of a start that fails", async () => {
    const database = await databases.create();
    const migrations = [async (db: any) => void (await limitPages(db, 1)), ...MIGRATIONS];
    expect(await failureOf(open(database, { migrations }))).to.equal(
      `PassingFaultError: The disk of ${database} is full. Free some space.`,
    );
  });
});
