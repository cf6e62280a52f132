import { expect } from "chai";
import { createClient, custom } from "viem";
import { getBlock } from "viem/actions";
import type { Connection } from "#client";
import type { World } from "../../cli/src/local/world.ts";
import { openStore, type Store } from "../src/store/store.ts";
import { Follower, SYNC_LIMITS, type SyncLimits } from "../src/sync/follower.ts";
import { type Databases, dump, progressOf, quiet } from "./databases.ts";

export interface Request {
  method: string;
  params: any;
}

/** The world's arena, through a node that the test plays. */
export function through(world: World, node: (request: Request, honest: (request: Request) => Promise<any>) => any) {
  const honest = (request: Request) => world.node.request(request as any);
  const transport = custom({ request: async (request) => await node(request, honest) }, { retryCount: 0 });
  return { deployment: world.deployment, client: createClient({ transport }) };
}

export function follow(store: Store, connection: Connection, limits: Partial<SyncLimits> = {}) {
  return new Follower(store, connection, quiet, { ...SYNC_LIMITS, patienceMs: 0, ...limits });
}

export async function newStore({ create, closing }: Databases, { deployment }: Connection) {
  return closing(await openStore({ database: await create(), deployment, role: "writer" }));
}

export async function catchUp(follower: Follower) {
  for (let passes = 0; passes < 10; passes++) if (await follower.pass()) return;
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
