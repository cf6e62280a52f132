import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { expect } from "chai";
import { createClient, http, zeroAddress } from "viem";
import { call, estimateGas, getBalance, getBlock, getTransactionReceipt } from "viem/actions";
import * as client from "#client";
import { deployArena } from "#node";
import { until } from "../../../test/support/until.ts";
import { passTime, startWorld } from "../../../test/support/world.ts";
import type { World } from "#local";
import { useDatabases } from "../../indexer/test/databases.ts";
import { through } from "../../indexer/test/following.ts";
import { Game } from "../../indexer/test/game.ts";
import { serveWorld, startDoor } from "./serving.ts";

const INDEX = "<!doctype html><title>Botarena</title>";
const SCRIPT = "console.log('bots');\n".repeat(50_000);
const SECRET = "https://node.example/v2/operators-api-key";

// The database is down throughout: none of this may need it.
describe("the site", () => {
  const { create, closing } = useDatabases("SQLite");
  let world: World;
  let url: string;
  let pageFolder: string;

  before(async () => {
    world = closing(await startWorld());
    pageFolder = join(dirname(await create()), "page");
    mkdirSync(join(pageFolder, "assets"), { recursive: true });
    writeFileSync(join(pageFolder, "index.html"), INDEX);
    writeFileSync(join(pageFolder, "assets/app-1a2b.js"), SCRIPT);
    writeFileSync(join(pageFolder, "../private.txt"), "private");
    const { database } = closing(await startDoor());
    ({ url } = closing(await serveWorld(world, { database, pageFolder })));
  });

  async function rpc(body: unknown, site = url, headers = {}): Promise<any> {
    return (await fetch(`${site}/rpc`, { method: "POST", body: JSON.stringify(body), headers })).json();
  }

  async function relayOf(answer: () => object) {
    const server = createServer((_, response) => response.end(JSON.stringify(answer()))).listen(0, "127.0.0.1");
    await once(server, "listening");
    closing({ close: () => server.close().closeAllConnections() });
    return `http://127.0.0.1:${(server.address() as any).port}`;
  }

  it("says that its store is down", async () => {
    for (const path of ["health", "hall-of-fame", "events"]) {
      expect((await fetch(`${url}/api/${path}`)).status).to.equal(503);
    }
    expect((await client.createApi(url).health()).status).to.equal("down");
  });

  it("serves the page at its own routes, and its files compressed and cached for good", async () => {
    for (const path of ["/", "/battles/7", "/index.html"]) {
      const page = await fetch(url + path);
      expect(await page.text()).to.match(/^<!doctype html><title>.*Botarena<\/title>/);
      expect(page.headers.get("cache-control")).to.equal("private, no-cache");
    }
    const script = await fetch(`${url}/assets/app-1a2b.js`);
    expect(await script.text()).to.equal(SCRIPT);
    expect(script.headers.get("content-encoding")).to.equal("gzip");
    expect(script.headers.get("cache-control")).to.include("immutable");
    for (const path of ["/assets/old.js", "/assets/", "/favicon.ico", "/..%2fprivate.txt", "/%00.txt", "/api/none"]) {
      const missing = await fetch(url + path);
      expect(missing.status, path).to.equal(404);
      expect(missing.headers.get("cache-control")).to.not.include("immutable");
    }
  });

  it("compresses the API's answers for a client that takes that, but never the event stream", async () => {
    const site = closing(await serveWorld(world));
    const answerTo = (path: string, encodings: string) =>
      fetch(site.url + path, { headers: { "Accept-Encoding": encodings } });
    const zipped = await answerTo("/api/openapi.json", "gzip");
    expect(zipped.headers.get("content-encoding")).to.equal("gzip");
    const description = await zipped.json();
    const preferred = await answerTo("/api/openapi.json", "br, gzip");
    expect([preferred.headers.get("content-encoding"), await preferred.json()]).to.deep.equal(["br", description]);
    for (const encodings of ["identity", "gzip;q=0"]) {
      const plain = await answerTo("/api/openapi.json", encodings);
      expect(plain.headers.get("content-encoding")).to.equal(null);
      expect(await plain.json()).to.deep.equal(description);
    }
    const events = await answerTo("/api/events", "gzip");
    expect(events.headers.get("content-encoding")).to.equal(null);
    expect(events.headers.get("cache-control")).to.include("no-transform");
    const reader = events.body!.pipeThrough(new TextDecoderStream()).getReader();
    expect((await reader.read()).value).to.match(/^retry: /);
    await reader.cancel();
  });

  it("lets the page reach only its own server, a public RPC endpoint if it has one, and on a local chain the wallets'", async () => {
    const policyOf = async (site: string) => (await fetch(site)).headers.get("content-security-policy")!.split("; ");
    expect(await policyOf(url)).to.include("connect-src 'self' https://wallets.example");
    const connection = { ...world.connection, deployment: { ...world.deployment, chainId: 8453 } };
    const policy = await policyOf(closing(await serveWorld(world, { pageFolder, connection })).url);
    expect(policy).to.include.members(["default-src 'none'", "script-src 'self'", "connect-src 'self'"]);
    expect(policy).to.include.members(["img-src 'self' data:", "worker-src 'self'", "frame-ancestors 'none'"]);
    expect(policy.join()).to.not.match(/unsafe|\*|http/);

    const rpcUrl = "https://rpc.example:8443/public";
    const site = closing(await serveWorld(world, { pageFolder, connection, rpcUrl }));
    expect(await policyOf(site.url)).to.include("connect-src 'self' https://rpc.example:8443");
    expect(await (await fetch(`${site.url}/config.json`)).json()).to.include({ rpcUrl });
    expect((await fetch(`${site.url}/rpc`, { method: "POST", body: "{}" })).status).to.equal(404);
  });

  it("publishes its record, and none of the operator's URLs", async () => {
    const text = await (await fetch(`${url}/config.json`)).text();
    expect(text).to.not.include("127.0.0.1");
    const { deployment, ...rest } = JSON.parse(text);
    expect(client.parseDeployment(deployment)).to.deep.equal({ ...world.deployment, relays: [] });
    expect(rest).to.deep.equal({
      version: 1,
      rpcUrl: "/rpc",
      network: { name: "Test", rpcUrl: "https://wallets.example" },
    });
  });

  it("publishes the prices in force, so that a program can pay by its record", async () => {
    const snapshot = await world.node.snapshot();
    const { inForce } = await client.readPrices(world.connection);
    const announced = { ...inForce, entryFee: 2n * inForce.entryFee, starterPrice: 2n * inForce.starterPrice };
    await client.send(world.admin, client.arenaCall(world.deployment, "announcePrices", [announced]));
    const recordOf = async (connection: client.Connection) => {
      const site = closing(await serveWorld(world, { connection }));
      return client.parseDeployment((await (await fetch(`${site.url}/config.json`)).json()).deployment);
    };
    expect((await recordOf(world.connection)).parameters).to.deep.equal(world.deployment.parameters);
    await passTime(world, world.deployment.parameters.priceNotice);
    const record = await recordOf(world.connection);
    expect(record.parameters).to.include({ entryFee: announced.entryFee, starterPrice: announced.starterPrice });
    await client.send(world.admin, client.buyCall(record, 1));

    const down = through(world, () => Promise.reject(new Error("down")));
    expect((await recordOf(down)).parameters).to.deep.equal(world.deployment.parameters);
    await world.node.revert({ id: snapshot });
  });

  it("relays drand in drand's own format", async () => {
    const { drand } = world.deployment;
    for (const path of [`/${drand.chainHash}/info`, `/${drand.chainHash}/public/5`]) {
      const [ours, theirs] = await Promise.all([fetch(`${url}/beacon${path}`), fetch(world.beaconUrl + path)]);
      expect(await ours.json()).to.deep.equal(await theirs.json());
    }
    expect(await client.fetchRound(drand, `${url}/beacon`, 999_999_999_999)).to.equal(undefined);
    expect((await fetch(`${url}/beacon/${"0".repeat(64)}/public/5`)).status).to.equal(404);
  });

  it("passes over a relay that lies, and asks for a round only once", async () => {
    const { drand } = world.deployment;
    let asked = 0;
    const liar = await relayOf(() => ({ asked: asked++, signature: client.signDevelopmentRound(6) }));
    const mended = closing(await serveWorld(world, { relays: [liar, world.beaconUrl] }));
    const rounds = await Promise.all([1, 2].map(() => client.fetchRound(drand, `${mended.url}/beacon`, 5)));
    expect([rounds[0]?.round, rounds[1]?.round, asked]).to.deep.equal([5, 5, 1]);

    const deceived = closing(await serveWorld(world, { relays: [liar] }));
    const answer = await fetch(`${deceived.url}/beacon/${drand.chainHash}/public/5`);
    expect([answer.status, await answer.text()]).to.deep.equal([502, "No drand relay gave a valid answer."]);
  });

  it("passes on all that a page needs to play and replay with no indexer", async () => {
    const { deployment } = world;
    const connection = { deployment, client: createClient({ transport: http(`${url}/rpc`, { batch: true }) }) };
    const [game, owner] = [await Game.on(world, 1), world.admin.account.address];
    await game.play("settled");
    await game.enter(owner, 0);
    const [hash] = (await getBlock(connection.client)).transactions as [`0x${string}`];
    await game.wait(1000);

    expect((await client.readQueue(connection)).at(-1)?.owner).to.equal(owner);
    expect(await client.readBotsOf(connection, owner)).to.have.length(1);
    const [battle] = (await client.readBattles(connection, [1])) as [client.Battle];
    const inputs = await client.readBattleInputs(connection, battle);
    const { referee } = (await client.readOverview(connection)).leagues[battle.league]!;
    expect(await client.askReferee(connection, referee, inputs, battle.seed!)).to.equal(battle.result!.verdict);
    expect((await getTransactionReceipt(connection.client, { hash })).status).to.equal("success");
    expect((await getBalance(connection.client, { address: owner })) > 0n).to.equal(true);
    expect((await estimateGas(connection.client, { account: owner, ...client.buyCall(deployment, 1) })) > 0n).to.equal(
      true,
    );

    const tooLate = client.arenaCall(deployment, "dispute", [1]);
    const refusal = await call(connection.client, tooLate).catch(client.contractErrorOf);
    expect(refusal).to.include({ errorName: "DisputeWindowClosed" });
  });

  it("asks the node once for what many ask at once", async () => {
    let asked = 0;
    const connection = through(
      world,
      (request, honest) => (request.method === "eth_gasPrice" && asked++, honest(request)),
    );
    const site = closing(await serveWorld(world, { connection }));
    const answers = await rpc(Array(50).fill({ id: 1, method: "eth_gasPrice" }), site.url);
    expect([answers.filter(({ result }: any) => result).length, asked]).to.deep.equal([50, 1]);
  });

  it("learns the Referee of a league that was added later", async () => {
    const { parameters, drand } = world.deployment;
    const other = await deployArena(world.admin, { parameters, drand, relays: [], keepers: [] });
    const referee = other.referees["classic/1"]!;
    await client.send(world.admin, client.arenaCall(world.deployment, "addLeague", [referee]));
    const site = closing(await serveWorld(world));
    const callTo = async (to: string) => (await rpc({ id: 1, method: "eth_call", params: [{ to }] }, site.url)).error;
    expect((await callTo(referee)).message).to.equal("execution reverted");
    expect((await callTo(other.contracts.arena)).code).to.equal(-32602);
  });

  it("refuses every other request before it reaches the node", async () => {
    const { arena } = world.deployment.contracts;
    const refused = [
      [-32601, "eth_sendRawTransaction", ["0x00"]],
      [-32601, "hardhat_setBalance", [arena, "0x1"]],
      [-32601, "constructor", []],
      [-32602, "eth_call", [{ to: zeroAddress }, "latest"]],
      [-32602, "eth_call", [{ data: "0x00" }, "latest"]],
      [-32602, "eth_call", [{ to: arena }, "latest", { [arena]: { code: "0x00" } }]],
      [-32602, "eth_estimateGas", [{ to: zeroAddress }]],
      [-32602, "eth_getLogs", [{ address: arena, fromBlock: "0x0", toBlock: "0x64" }]],
      [-32602, "eth_getLogs", [{ address: arena, fromBlock: "0x0", toBlock: "latest" }]],
      [-32602, "eth_getLogs", [{ address: arena, fromBlock: "0xffffff", toBlock: "0x1" }]],
      [-32602, "eth_getLogs", [{ address: [], fromBlock: "0x0", toBlock: "0x1" }]],
      [-32602, "eth_getLogs", [{ address: [arena, zeroAddress], fromBlock: "0x0", toBlock: "0x1" }]],
      [-32600, 7, []],
    ] as const;
    const answers = await rpc(refused.map(([, method, params], id) => ({ jsonrpc: "2.0", id, method, params })));
    expect(answers.map(({ error }: any) => error?.code)).to.deep.equal(refused.map(([code]) => code));

    const post = async (body: string) => (await fetch(`${url}/rpc`, { method: "POST", body })).status;
    const bodies = ["{", "[]", JSON.stringify(Array(51).fill({})), " ".repeat(128 * 1024 + 1)];
    for (const [place, body] of bodies.entries()) expect(await post(body)).to.equal([400, 400, 400, 413][place]);
  });

  it("lets one client hold only its share of the event streams, until it closes one", async () => {
    const site = closing(await serveWorld(world, { proxies: 1 }));
    const open = (forwarded: string) => fetch(`${site.url}/api/events`, { headers: { "X-Forwarded-For": forwarded } });
    const streams = await Promise.all(Array.from({ length: 100 }, (_, port) => open(`192.0.2.1:${port}`)));
    expect(streams.map(({ status }) => status)).to.deep.equal(Array(100).fill(200));
    expect([(await open("192.0.2.1")).status, (await open("192.0.2.2")).status]).to.deep.equal([429, 200]);
    await streams[0]!.body!.cancel();
    await until(async () => (await open("192.0.2.1")).ok);
  });

  it("keeps a node's words to itself, and limits each client", async () => {
    const connection = through(world, () => Promise.reject(new Error(`No answer from ${SECRET}`)));
    const site = closing(await serveWorld(world, { connection, proxies: 1 }));
    const batch = Array(50).fill({ id: 1, method: "eth_getBlockByNumber", params: ["latest", true] });
    const codesFor = async (forwarded: string) => {
      const answers = await rpc(batch, site.url, { "X-Forwarded-For": forwarded });
      expect(JSON.stringify(answers)).to.not.include("node.example");
      return answers.map(({ error }: any) => error.code);
    };
    let batches = 0;
    // What a client writes before the proxy's own entry gains it nothing.
    while (!(await codesFor(`10.0.0.${batches}, 192.0.2.1`)).includes(-32005)) expect(++batches).to.be.below(50);
    expect(await codesFor("192.0.2.2")).to.deep.equal(Array(50).fill(-32603));
  });
});
