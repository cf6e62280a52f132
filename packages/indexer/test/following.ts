import { expect } from "chai";
import { createClient, custom } from "viem";
import { getBlock, getBlockNumber } from "viem/actions";
import type { Connection } from "#client";
import { startWorld } from "../../../test/support/world.ts";
import type { World } from "#local";
import { openStore, type Store } from "../src/store/store.ts";
import { Follower, SYNC_LIMITS, type SyncLimits } from "../src/sync/follower.ts";
import { type Databases, dump, progressOf, quiet } from "./databases.ts";
import { Game } from "./game.ts";

export interface Request {
  method: string;
  params: any;
}

/** Gives a suite a chain with two battles and a transfer, and puts it back after each test. */
export function usePlayedWorld(
  databases: Databases,
  take: (played: { world: World; game: Game; head: number }) => unknown,
) {
  let world: World;
  let snapshot: `0x${string}`;
  before(async () => {
    world = databases.closing(await startWorld());
    const game = await Game.on(world, 11);
    await game.play("overturned");
    await game.play("settled");
    await game.transfer();
    take({ world, game, head: Number(await getBlockNumber(world.node, { cacheTime: 0 })) });
  });
  beforeEach(async () => void (snapshot = await world.node.snapshot()));
  afterEach(() => world.node.revert({ id: snapshot }));
}

/** The world's arena, through a node that the test plays. */
export function through(world: World, node: (request: Request, honest: (request: Request) => Promise<any>) => any) {
  const honest = (request: Request) => world.node.request(request as any);
  const transport = custom({ request: async (request) => await node(request, honest) }, { retryCount: 0 });
  return { deployment: world.deployment, client: createClient({ transport }) };
}

export function follow(store: Store, connection: Connection, limits: Partial<SyncLimits> = {}) {
  return new Follower(store, connection, quiet, { ...SYNC_LIMITS, shortChainMs: 0, ...limits });
}

export async function newStore({ create, closing }: Databases, { deployment }: Connection) {
  return closing(await openStore({ database: await create(), deployment, role: "writer" }));
}

export async function catchUp(follower: Follower) {
  for (let passes = 0; passes < 10; passes++) if (await follower.pass()) return;
  throw new Error("The follower does not settle.");
}

export async function catchUpDespiteFailures(follower: Follower, nextStop?: () => AbortSignal) {
  for (let passes = 0; passes < 200; passes++) if (await follower.pass(nextStop?.()).catch(() => false)) return;
  throw new Error("The follower does not settle.");
}

export async function expectEqualToFresh(store: Store, connection: Connection) {
  expect((await progressOf(store)).hash).to.equal((await getBlock(connection.client)).hash);
  const fresh = await openStore({ database: ":memory:", deployment: connection.deployment, role: "writer" });
  try {
    await catchUp(follow(fresh, connection));
    expect(await dump(store)).to.deep.equal(await dump(fresh));
  } finally {
    await fresh.close();
  }
}
