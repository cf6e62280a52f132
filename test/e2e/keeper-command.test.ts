import { readdirSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import { formatEther, formatGwei, type Hex } from "viem";
import { privateKeyToAddress } from "viem/accounts";
import { getBlockNumber } from "viem/actions";
import { readBattles } from "#client";
import { DEFAULTS } from "#keeper";
import { developmentKey, LOCAL_ROLES, playerKey, writeRecord } from "#node";
import { LOCK_EXPIRY_MS } from "../../packages/cli/src/commands/keeper/key-lock.ts";
import { deployLocalArena, type World } from "#local";
import { type ArenaProcess, createDesk, type Desk } from "../../scripts/faults/process.ts";
import { type Proxy, startProxy } from "../../scripts/faults/proxy.ts";
import { until } from "../support/until.ts";
import { enterPlayers, passTime, settleAll, startAll, startWorld } from "../support/world.ts";

const API_KEY = "Hn3sV8qLw5Ty1cXe";
const FOUR = [1, 2, 3, 4];

const linesOf = ({ output }: ArenaProcess): any[] =>
  output.stdout
    .split("\n")
    .slice(0, -1)
    .map((line) => JSON.parse(line));
const logs = (run: ArenaProcess, text: string) => until(() => run.output.stdout.includes(text));

describe("arena keeper and arena watch", () => {
  let world: World;
  let proxy: Proxy;
  let desk: Desk;
  let snapshot: Hex;

  before(async () => {
    world = await startWorld({ disputeWindow: 3600, margin: 300 });
    proxy = await startProxy(world);
    desk = createDesk(world.deployment);
  });
  beforeEach(async () => (snapshot = await world.node.snapshot()));
  afterEach(() => (proxy.traps.clear(), world.node.revert({ id: snapshot })));
  after(() =>
    desk
      .close()
      .then(() => proxy.close())
      .then(world.close),
  );

  const start = (line: string, env = {}) =>
    desk.spawn(line.split(" "), { ARENA_RPC_URL: `${proxy.url}/v2/${API_KEY}`, ...env });
  async function run(line: string, env = {}) {
    const started = start(line, env);
    return { ...started, exit: await started.ended, ...started.output };
  }
  const status = async (id: number) => (await readBattles(world.connection, [id]))[0]?.status;
  const locks = () => readdirSync(desk.folder).filter((name) => name.endsWith(".lock"));

  async function dueBattle() {
    await enterPlayers(world, FOUR);
    await startAll(world);
    await passTime(world, 301);
  }

  it("shows what it would send and why a ticket waits, with no ether, and then sends it", async () => {
    await dueBattle();
    const tickets = await enterPlayers(world, [...FOUR, 5]);
    const address = privateKeyToAddress(developmentKey(LOCAL_ROLES.cronKeeper));
    await world.node.setBalance({ address, value: 0n });
    const block = await getBlockNumber(world.node, { cacheTime: 0 });
    const [text, json] = await Promise.all([run("keeper --dry-run"), run("keeper --dry-run --json")]);
    expect([text.exit, json.exit, await getBlockNumber(world.node, { cacheTime: 0 })]).to.deep.equal([0, 0, block]);
    expect(text.stdout).to.match(
      /Would settle 1 battle and start 1 battle,[^]*\n\w+ \w+ #9 waits: its league needs 3 more owners/,
    );
    expect(JSON.parse(json.stdout).transactions[0]).to.deep.include({ battles: [1], foursomes: [tickets.slice(0, 4)] });

    await world.node.setBalance({ address, value: 10n ** 18n });
    const real = await run("keeper --once");
    expect([real.exit, real.stderr, locks()]).to.deep.equal([0, "", []]);
    expect(linesOf(real)[1]).to.deep.include({
      level: 30,
      settled: [1],
      started: [2],
      msg: "Settled battle 1, started battle 2",
    });
  });

  it("exits with 75 for a passing fault and 78 for what needs a person, and shows no key", async () => {
    await dueBattle();
    const key = playerKey("stranger").slice(2);
    const [dear, stranger] = await Promise.all([
      run("keeper --once", { ARENA_MAX_FEE: "0.000000001" }),
      run("keeper --once --log-level debug", { ARENA_PRIVATE_KEY: key }),
    ]);
    expect([dear.exit, stranger.exit]).to.deep.equal([75, 78]);
    expect(dear.stderr).to.match(/^error: The base fee .* raise --max-fee\.\n$/);
    expect(stranger.stderr).to.match(/^error: 0x\w{40} is not an admitted keeper.*\n$/);
    expect(stranger.stdout).not.to.include(key);
  });

  it("outlasts HTTP 403 at its start as a service, and calls that a passing fault in one run", async () => {
    proxy.traps.add(() => Promise.resolve({ status: 403, body: {} }));
    const service = start("watch");
    expect((await run("watch --once")).exit).to.equal(75);
    await logs(service, "answered HTTP 403");
    proxy.traps.clear();
    await logs(service, "serves the arena");
    service.child.kill("SIGTERM");
    expect(await service.ended).to.equal(0);
  });

  it("goes on as a service when its log's reader has gone", async () => {
    const service = start("keeper");
    await logs(service, "serves the arena");
    service.child.stdout!.destroy();
    for (const id of [1, 2]) {
      await enterPlayers(world, [4 * id, 4 * id + 1, 4 * id + 2, 4 * id + 3]);
      await until(async () => (await status(id)) ?? service.child.exitCode !== null);
    }
    expect(service.child.exitCode).to.equal(null);
    service.child.kill("SIGTERM");
    expect(await service.ended).to.equal(0);
  });

  it("ends with a clear message when the RPC goes down in mid-run, and hides an API key that a node quotes", async () => {
    await dueBattle();
    const failing = await startProxy(world);
    failing.traps.add(async ({ method }) => {
      if (method !== "eth_sendRawTransaction") return undefined;
      await failing.close();
      return "hang-up";
    });
    const down = await run(`keeper --once --rpc-url ${failing.url}/${API_KEY}`);
    expect(down.exit).to.equal(75);
    expect(down.stderr).to.match(/^error: .*No RPC endpoint answered: 127.0.0.1:\d+ refused the connection.*\n$/);

    const refusal = { body: { error: { code: -32000, message: `Bad key ${API_KEY}` } } };
    proxy.traps.add(({ method }) => Promise.resolve(method === "eth_estimateGas" ? refusal : undefined));
    const service = start("keeper");
    await logs(service, '"problem":"rpc"');
    service.child.kill("SIGTERM");
    expect([await service.ended, linesOf(service).at(-1).msg]).to.deep.equal([0, "Stopped"]);
    expect(down.stdout + service.output.stdout)
      .to.include("Bad key ***")
      .and.not.include(API_KEY);
  });

  it("leaves the work to the run that holds the lock, and takes over once a killed run's lock expires", async () => {
    const first = start("keeper --interval 600");
    await logs(first, "serves the arena");
    first.child.kill("SIGSTOP");
    const lock = join(desk.folder, locks()[0]!);
    const touch = (ms: number) => utimesSync(lock, new Date(), new Date(Date.now() + ms));
    touch(600_000);
    await dueBattle();
    const second = await run("keeper --once");
    expect([second.exit, linesOf(second).at(-1).msg]).to.deep.equal([0, "The other run is still at work"]);
    expect(await status(1)).to.equal("open");

    first.child.kill("SIGKILL");
    touch(3000 - LOCK_EXPIRY_MS);
    expect([(await run("keeper --once")).exit, await status(1), locks()]).to.deep.equal([0, "settled", []]);
  });

  it("does not take a run that holds its key for another arena, or only to watch, for its own", async () => {
    const other = await deployLocalArena(world.rpcUrl, world.beaconUrl);
    writeRecord(join(desk.folder, "other.json"), other.deployment);
    const key = { ARENA_PRIVATE_KEY: developmentKey(LOCAL_ROLES.cronKeeper) };
    const service = start("watch --interval 600", key);
    await logs(service, "serves the arena");
    const [elsewhere, keeper, watcher] = await Promise.all(
      ["watch --once --deployment other.json", "keeper --once", "watch --once"].map((line) => run(line, key)),
    );
    service.child.kill("SIGTERM");
    expect([elsewhere!.exit, keeper!.exit, watcher!.exit, await service.ended]).to.deep.equal([78, 78, 0, 0]);
    const [held, unserved] = [world, other].map(({ deployment }) => deployment.contracts.arena);
    expect(elsewhere!.stderr).to.include(`a watcher of the arena ${held}, so the arena ${unserved} has no watcher`);
    expect(readdirSync(desk.folder).filter((name) => name.includes(".lock"))).to.deep.equal([]);
  });

  it("serves metrics and health, fails the check when stuck, and stops cleanly on SIGTERM", async () => {
    await dueBattle();
    const service = start("keeper --metrics-port 0 --interval 0.1 --stuck-after 1");
    await logs(service, "Settled battle 1");
    const get = (path: string) => fetch(`http://127.0.0.1:${linesOf(service)[0].port}/${path}`);
    await until(async () => (await (await get("metrics")).text()).includes('battles_total{event="settled"} 1'));
    await until(async () => (await get("health")).status === 200);
    proxy.traps.add(() => Promise.resolve("silence"));
    await until(async () => (await get("health")).status === 503);
    service.child.kill("SIGTERM");
    expect([await service.ended, service.output.stderr, locks()]).to.deep.equal([0, "", []]);
  });

  it("reports a lie in a dry run, and disputes it in a real one", async () => {
    await dueBattle();
    await settleAll(world, 2);
    const dry = await run("watch --dry-run");
    expect(dry.stdout).to.match(/Would dispute battle 1, which 0x\w{40} settled wrongly/);
    expect([dry.exit, await status(1)]).to.deep.equal([0, "settled"]);
    expect([(await run("watch --once")).exit, await status(1)]).to.deep.equal([0, "overturned"]);
  });

  it("refuses a bad setting by name, and its help has the real defaults", async () => {
    const [fee, lock, help] = await Promise.all([
      run("keeper --max-fee 1e9"),
      run("keeper --once --lock-dir missing"),
      run("keeper --help"),
    ]);
    expect(fee.stderr).to.match(/--max-fee.*Expected gwei/);
    expect([lock.exit, lock.stderr]).to.match(/^78,error: The lock .* \(ENOENT\).*--lock-dir/);
    const shown = (flag: string) => new RegExp(`${flag} <[^(]*\\(default:\\s+([\\d.]+)`).exec(help.stdout)![1];
    expect(["--max-fee", "--low-balance", "--max-gas"].map(shown)).to.deep.equal(
      [formatGwei(DEFAULTS.feeCeiling), formatEther(DEFAULTS.lowBalance), DEFAULTS.maxGas].map(String),
    );
    expect(["--interval", "--resend-after", "--wait"].map((flag) => 1000 * Number(shown(flag)))).to.deep.equal([
      DEFAULTS.intervalMs,
      DEFAULTS.resendMs,
      DEFAULTS.waitMs,
    ]);
  });
});
