import { expect } from "chai";
import { createApi, fetchRound } from "#client";
import type { World } from "#local";
import { openNetwork } from "#node";
import { type ProxyManner, startProxy } from "../../../test/support/proxy.ts";
import { until } from "../../../test/support/until.ts";
import { startWorld } from "../../../test/support/world.ts";
import { useDatabases } from "../../indexer/test/databases.ts";
import { pageBeside, pictureAt, unfurl } from "./pages.ts";
import { listen, serveWorld, startDoor } from "./serving.ts";

const SET_UPS: [string, string, ProxyManner & { named?: boolean }][] = [
  ["that takes the prefix off and says so", "/games/arena", { forwards: true }],
  ["that takes the prefix off, with a public URL", "/arena", { named: true }],
  ["that keeps the prefix, with a public URL", "/games/arena", { named: true, keepsPrefix: true }],
  ["whose prefix is also one of the site's own paths", "/api", { named: true }],
];

describe("hosting the site", () => {
  const { create, closing } = useDatabases("SQLite");
  let world: World;
  let pageFolder: string;

  before(async () => {
    world = closing(await startWorld());
    pageFolder = pageBeside(await create());
  });

  for (const [title, prefix, manner] of SET_UPS) {
    it(`works under a proxy ${title}`, async () => {
      const proxy = closing(await startProxy(prefix, manner));
      const { url } = proxy;
      const publicUrl = manner.named ? new URL(url) : undefined;
      proxy.target = closing(await serveWorld(world, { pageFolder, publicUrl, proxies: 1 })).url;

      for (const path of ["/", "/fight", "/battles/7", "/battles/7/", ...(manner.named ? [""] : [])]) {
        const { html, image } = await unfurl(url + path);
        const script = new URL(/src="([^"]+)"/.exec(html)![1]!, url + path);
        expect(await (await fetch(script)).text(), path).to.equal("play();");
        expect(image).to.include(`${url}/`);
      }
      await pictureAt((await unfurl(`${url}/`)).image);

      await until(async () => (await createApi(url).health()).status === "ok");
      const heard = closing(listen(url));
      await until(() => heard.updates.length > 0);
      const described = `${url}/api/openapi.json`;
      const { servers, paths } = await (await fetch(described)).json();
      expect(paths).to.have.property("/api/health");
      expect(new URL(servers[0].url, described).href).to.equal(`${url}/`);
      expect((await fetch(`${url}/health`)).status).to.equal(200);

      // A command reads the chain and drand through the site, and checks the record there.
      const { connection, relays } = await openNetwork({ deployment: `${url}/config.json` });
      expect(connection.deployment.contracts).to.deep.equal(world.deployment.contracts);
      expect((await fetchRound(world.deployment.drand, relays[0]!, 5))?.round).to.equal(5);
      expect(proxy.strays).to.deep.equal([]);
    });
  }

  const metrics = { host: "127.0.0.1", port: 0 };
  const scrape = async (site: { metricsUrl?: string }) =>
    (await (await fetch(`${site.metricsUrl}/metrics`)).text()).split("\n");

  it("tells its health on its own port, and its metrics only on another that the operator asks for", async () => {
    expect(closing(await serveWorld(world)).metricsUrl).to.equal(undefined);
    const site = closing(await serveWorld(world, { pageFolder, metrics }));
    await until(async () => (await (await fetch(`${site.metricsUrl}/health`)).json()).status === "ok");
    expect(await (await fetch(`${site.url}/health`)).json()).to.include({ status: "ok", lagBlocks: 0 });
    expect((await fetch(`${site.url}/metrics`)).status).to.equal(404);
    await fetch(`${site.url}/api/bots/99`);
    expect(await scrape(site)).to.include.members([
      "arena_site_healthy 1",
      'arena_site_status{status="ok"} 1',
      "arena_site_lag_blocks 0",
      'arena_site_request_duration_seconds_count{part="api",status="4xx"} 1',
      'arena_site_request_duration_seconds_count{part="rpc",status="5xx"} 0',
    ]);
  });

  it("is unhealthy while its store is down", async () => {
    const { database } = closing(await startDoor());
    const site = closing(await serveWorld(world, { pageFolder, metrics, database }));
    for (const url of [site.url, site.metricsUrl]) expect((await fetch(`${url}/health`)).status).to.equal(503);
    expect(await scrape(site)).to.include.members(["arena_site_healthy 0", 'arena_site_status{status="down"} 1']);
  });
});
