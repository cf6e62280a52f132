import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { expect } from "chai";
import { arenaCall, createApi, hiddenOf, readPrices, send, stringifyDeployment } from "#client";
import type { World } from "#local";
import { useDatabases } from "../../packages/indexer/test/databases.ts";
import { startMock } from "../support/operator.ts";
import { until } from "../support/until.ts";
import { Game } from "../../packages/indexer/test/game.ts";
import { startDoor } from "../../packages/site/test/serving.ts";
import { startWorld } from "../support/world.ts";

describe("arena serve", () => {
  const { create, closing } = useDatabases("SQLite");
  let world: World;
  let folder: string;

  before(async () => void (world = closing(await startWorld())));
  beforeEach(async () => {
    folder = dirname(await create());
    writeFileSync(join(folder, "record.json"), stringifyDeployment(world.deployment));
  });

  function serve(flags: string[] = [], variables = {}) {
    const env = { PATH: process.env.PATH, ARENA_RPC_URL: world.rpcUrl, ARENA_DEPLOYMENT: "record.json", ...variables };
    const child = spawn(process.execPath, [resolve("bin/arena.js"), "serve", "--port", "0", ...flags], {
      cwd: folder,
      env,
    });
    const output = { stdout: "", stderr: "" };
    child.stdout.on("data", (text) => (output.stdout += text));
    child.stderr.on("data", (text) => (output.stderr += text));
    const ended = once(child, "close").then(([code]) => ({ code, ...output }));
    const url = async () => {
      await until(() => output.stdout.includes('"url"') || child.exitCode !== null);
      return /"url":"([^"]+)"/.exec(output.stdout)?.[1] ?? expect.fail(output.stderr);
    };
    return closing({ child, url, ended, close: () => (child.kill("SIGKILL"), ended) });
  }

  it("needs no set-up, goes on after SIGKILL, shares its store with readers only, and stops on SIGTERM", async () => {
    const game = await Game.on(world, 1);
    await game.play("settled");
    const first = serve();
    const firstApi = createApi(await first.url());
    await until(() => firstApi.battle(1).catch(() => false));
    expect(existsSync(join(folder, "botarena-31337.sqlite"))).to.equal(true);
    await first.close();
    await game.play("overturned");

    const [second, reader] = [serve(), serve(["--api-only"])];
    const url = await second.url();
    const api = createApi(await reader.url());
    await until(async () => (await api.battle(2))?.state === "overturned");
    const { items } = await api.hallOfFame({ limit: 100 });
    expect(items.reduce((sum, { battlesWon }) => sum + battlesWon, 0)).to.be.above(0);
    expect(items).to.deep.equal((await createApi(url).hallOfFame({ limit: 100 })).items);

    const [rival, squatter] = [serve(), serve(["--api-only", "--port", new URL(url).port])];
    expect((await createApi(await rival.url()).battle(2))?.state).to.equal("overturned");
    expect((await rival.close()).stdout).to.match(/Another indexer is writing to .*--api-only/);
    expect((await squatter.ended).stderr).to.match(/^error: Port \d+ of 127.0.0.1 is in use.*--port.*\n$/);
    expect((await squatter.ended).code).to.equal(75);
    second.child.kill("SIGTERM");
    expect(await second.ended).to.include({ code: 0, stderr: "" });
  });

  it("finds through its second endpoint a log that its first one leaves out", async () => {
    let withheld = 0;
    const forgetful = closing(
      await startMock(async (body) => {
        const headers = { "Content-Type": "application/json" };
        const reply = await (await fetch(world.rpcUrl, { method: "POST", headers, body })).json();
        if (JSON.parse(body).method !== "eth_getLogs" || !reply.result) return { body: reply };
        const result = reply.result.filter((log: any) => log.transactionHash !== lost);
        withheld += reply.result.length - result.length;
        return { body: { ...reply, result } };
      }),
    );
    const { inForce } = await readPrices(world.connection);
    const entryFee = 2n * inForce.entryFee;
    const announcement = arenaCall(world.deployment, "announcePrices", [{ ...inForce, entryFee }]);
    const lost = (await send(world.admin, announcement)).transactionHash;

    const api = createApi(await serve([], { ARENA_RPC_URL: `${forgetful.url},${world.rpcUrl}` }).url());
    const newestFee = async () => api.prices().then(({ inForce, coming }) => (coming ?? inForce).entryFee);
    await until(async () => (await newestFee().catch(() => undefined)) === String(entryFee));
    expect(withheld).to.be.above(0);
  });

  it("takes its public URL, its metrics' port and what to hide, and names a setting that it does not understand", async () => {
    const flags = ["--public-url", "https://arena.example/play/", "--hide-names", "Rude, Ruder", "--hide-cups", "7"];
    flags.push("--successor-site", "https://new.example/");
    // The keeper's port, in a .env that the two share, is not the site's.
    const site = serve(flags, { ARENA_SITE_METRICS_PORT: "0", ARENA_METRICS_PORT: new URL(world.rpcUrl).port });
    const config = await (await fetch(`${await site.url()}/play/config.json`)).json();
    expect(config).to.deep.include({ version: 1, rpcUrl: "/play/rpc", hidden: hiddenOf(["rude", "ruder"], [7]) });
    expect(config).to.deep.include({ sites: { successor: "https://new.example" } });
    expect((await site.close()).stdout).to.match(/"metricsUrl":"http:\/\/127\.0\.0\.1:/);
    expect((await serve(["--hide-cups", "7,Friday"]).ended).stderr).to.match(/Item 2 .* is not a cup's number/);
    expect((await serve(["--public-url", "arena.example"]).ended).stderr).to.include("--public-url takes an address");
  });

  it("serves while its database and its node are both down, and shows neither's secret", async () => {
    writeFileSync(join(folder, "record.json"), stringifyDeployment({ ...world.deployment, chainId: 8453 }));
    const gone = await startDoor();
    const { host } = new URL(gone.database);
    gone.close();
    const site = serve([], {
      DATABASE_URL: `postgres://arena:secret-password@${host}/arena`,
      ARENA_RPC_URL: `http://${host}/v2/secret-api-key-1`,
    });
    const url = await site.url();
    expect((await createApi(url).health()).status).to.equal("down");
    expect((await fetch(`${url}/beacon/${world.deployment.drand.chainHash}/public/1`)).status).to.equal(200);
    const config = await (await fetch(`${url}/config.json`)).text();
    site.child.kill("SIGTERM");
    const { code, stdout, stderr } = await site.ended;
    expect(code).to.equal(0);
    expect(stdout).to.match(new RegExp(`PostgreSQL at ${host}\\S* does not answer`));
    expect(config + stdout + stderr).to.not.include("secret");
    expect(JSON.parse(config).network).to.have.keys("name", "explorerUrl");
  });

  it("gives wallets a development node on loopback, but no URL that may hold a key", async () => {
    const walletUrlOf = async (ARENA_RPC_URL: string) => {
      const url = await serve(["--database", ":memory:"], { ARENA_RPC_URL }).url();
      return (await (await fetch(`${url}/config.json`)).json()).network.rpcUrl;
    };
    expect(await walletUrlOf(world.rpcUrl)).to.equal(world.rpcUrl);
    expect(await walletUrlOf(`${world.rpcUrl}/?key=secret-api-key-1`)).to.equal(undefined);
  });

  it("reads ~/ as the home folder, and takes --behind-proxy with a count or without", async () => {
    const HOME = join(folder, "home");
    const site = serve(["--behind-proxy", "--json"], { HOME, DATABASE_URL: "~/data/x" });
    const mistaken = serve(["--behind-proxy", "2"], { HOME, DATABASE_URL: "~me/x" });
    await site.url();
    expect((await mistaken.ended).stderr).to.include("begins with ~");
    expect(existsSync(join(HOME, "data/x"))).to.equal(true);
    expect(readdirSync(folder)).to.have.members(["home", "record.json"]);
  });
});
