import { expect } from "chai";
import { createClient } from "viem";
import type { Api } from "#client";
import { failoverTransport } from "#node";
import { startProxy } from "../../../scripts/faults/proxy.ts";
import { startWorld } from "../../../test/support/world.ts";
import type { World } from "#local";
import { describeEachEngine, describePostgres, failureOf } from "../../indexer/test/databases.ts";
import { until } from "../../../test/support/until.ts";
import { through } from "../../indexer/test/following.ts";
import { Game } from "../../indexer/test/game.ts";
import { listen, serveWorld, startDoor } from "./serving.ts";

function reaches(api: Api, status: string) {
  return until(async () => (await api.health()).status === status);
}

describeEachEngine("a running indexer", ({ create, closing }) => {
  let world: World;
  before(async () => void (world = closing(await startWorld())));

  it("streams a battle's life and a reorg, from the writer and from a reader that started before it", async () => {
    const database = await create();
    const reader = closing(await serveWorld(world, { database, apiOnly: true }));
    expect((await reader.api.health()).status).to.equal("down");
    const writer = closing(await serveWorld(world, { database }));
    await reaches(reader.api, "ok");
    const listeners = [writer, reader].map(({ url }) => closing(listen(url)));
    const allHear = (heard: (update: any) => boolean) =>
      until(() => listeners.every(({ updates }) => updates.some(heard))).then(() =>
        listeners.forEach(({ updates }) => updates.splice(0)),
      );
    await allHear(({ reset }) => reset);

    const game = await Game.on(world, 1);
    const fork = await world.node.snapshot();
    await game.enter(world.admin.account.address, 0);
    await allHear(({ reset, battles }) => !reset && battles.length === 0);
    await game.play("settled");
    await allHear(({ battles }) => battles[0]?.id === 1 && battles[0].state === "settled");
    expect((await reader.api.battle(1))?.state).to.equal("settled");
    await game.wait(world.deployment.parameters.disputeWindow);
    await allHear(({ battles }) => battles[0]?.id === 1 && battles[0].state === "final");

    await world.node.revert({ id: fork });
    await game.wait(1000);
    await allHear(({ reset }) => reset);
    expect(await reader.api.battle(1)).to.equal(undefined);
    expect(await failureOf(reader.api.battles({ limit: 0 }))).to.match(/^ApiError: limit must be/);
  });

  it("serves another writer's store while it waits for the lock, and then takes over", async () => {
    const database = await create();
    const first = await serveWorld(world, { database });
    const second = closing(await serveWorld(world, { database }));
    await reaches(second.api, "ok").finally(first.close);
    await world.node.mine({ blocks: 1 });
    const head = Number(await world.node.request({ method: "eth_blockNumber" }));
    await until(async () => (await second.api.health()).block === head);
  });

  it("fails its health check, with the cause, while the node has pruned the logs", async () => {
    const proxy = closing(await startProxy(world));
    const pruned = { body: { error: { code: 4444, message: "pruned history unavailable" } } };
    proxy.traps.add(({ method }) => Promise.resolve(method === "eth_getLogs" ? pruned : undefined));
    const connection = { ...world.connection, client: createClient({ transport: failoverTransport([proxy.url]) }) };
    const { api } = closing(await serveWorld(world, { database: await create(), connection }));
    await reaches(api, "stalled");
    expect((await api.health()).problem).to.include("pruned");
    proxy.traps.clear();
    await reaches(api, "ok");
  });

  it("waits for a node that is down, serving what it has, and then catches up", async () => {
    let isDown = false;
    let refused = 0;
    const connection = through(world, (request, honest) =>
      isDown ? Promise.reject(new Error(`down ${++refused}`)) : honest(request),
    );
    const { api } = closing(await serveWorld(world, { database: await create(), connection }));
    await reaches(api, "ok");
    isDown = true;
    await until(() => refused > 0);
    await (await Game.on(world, 2)).play("settled");
    expect((await api.battles()).items).to.deep.equal([]);
    isDown = false;
    await until(() => api.battle(1));
  });

  it("fails its health check, with the cause, while the node withholds logs", async () => {
    let isMute = false;
    const connection = through(world, (request, honest) =>
      isMute && request.method === "eth_getLogs" ? [] : honest(request),
    );
    const { api, url } = closing(await serveWorld(world, { database: await create(), connection }));
    await reaches(api, "ok");
    isMute = true;
    await (await Game.on(world, 3)).transfer();
    await reaches(api, "stalled");
    const answer = await fetch(`${url}/api/health`);
    expect([answer.status, (await answer.json()).problem]).to.deep.equal([
      503,
      "The node has withheld logs: the store differs from the arena. Add another endpoint.",
    ]);
    isMute = false;
    await reaches(api, "ok");
  });

  it("tells a client that its stream is lost, and resets it when the server is back", async () => {
    const first = await serveWorld(world);
    const heard = closing(listen(first.url));
    await until(() => heard.updates.length > 0).finally(first.close);
    await until(() => heard.losses > 0);
    expect(await failureOf(first.api.health())).to.equal("ApiError: The indexer does not answer.");
    heard.updates.length = 0;
    closing(await serveWorld(world, { port: Number(new URL(first.url).port) }));
    expect((await until(() => heard.updates[0])).reset).to.equal(true);
  });
});

describePostgres("an indexer whose database comes and goes", ({ create, closing }) => {
  it("starts without it, and picks up each time that it is back", async () => {
    const world = closing(await startWorld());
    const game = await Game.on(world, 1);
    const door = closing(await startDoor(await create()));
    const { api } = closing(await serveWorld(world, { database: door.database }));
    for (const battle of [1, 2]) {
      await reaches(api, "down");
      expect(await failureOf(api.queue())).to.match(/^ApiError: The indexer.* store/);
      await game.play("settled");
      door.open();
      await until(() => api.battle(battle).catch(() => false));
      door.shut();
    }
  });
});
