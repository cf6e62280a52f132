import { pino } from "pino";
import { createClient, http } from "viem";
import { logFilterOf, readOverview } from "#client";
import { openStore } from "../../../packages/indexer/src/store/store.ts";
import { Follower } from "../../../packages/indexer/src/sync/follower.ts";
import { fetchHeader, fetchLogs } from "../../../packages/indexer/src/sync/node.ts";
import { Game } from "../../../packages/indexer/test/game.ts";
import { startWorld } from "../../../test/support/world.ts";
import { rounded } from "../figures.ts";

const BATTLES = 300;

/** Plays on a local chain, and then times a new store up to the head, with its audit and the report's receipts. The node shares the process. */
export async function timeBackfill(database: string): Promise<Record<string, number>> {
  const world = await startWorld();
  const { deployment } = world;
  const store = await openStore({ database, deployment, role: "writer" });
  try {
    const game = await Game.on(world, 1);
    while ((await readOverview(world.connection)).battleCount < BATTLES) await game.play("settled");
    const { block } = await fetchHeader(world.node, "latest");
    const logs = await fetchLogs(world.node, logFilterOf(deployment), 0, block);

    let requests = 0;
    const client = createClient({ transport: http(world.rpcUrl, { onFetchRequest: () => void requests++ }) });
    const follower = new Follower(store, { client, deployment }, pino({ level: "silent" }));
    const start = performance.now();
    while (!(await follower.pass()));
    const seconds = (performance.now() - start) / 1000;
    return {
      battles: (await readOverview(world.connection)).battleCount,
      blocks: block,
      events: logs.length,
      requests,
      seconds: rounded(seconds),
      eventsPerSecond: Math.round(logs.length / seconds),
    };
  } finally {
    await store.close();
    await world.close();
  }
}
