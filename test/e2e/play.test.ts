import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { promisify } from "node:util";
import { expect } from "chai";
import { createClient, http } from "viem";
import { privateKeyToAddress } from "viem/accounts";
import { type Connection, parseDeployment, readBattles, readBots } from "#client";
import { developmentKey } from "#node";
import { packageRoot } from "#node/package";
import { ownKey, rejectionOf, scratchFolder } from "../support/operator.ts";

const SOURCES = ["bin", "contracts", "docs", "examples", "frontend", "packages", "scripts"];
/** These take minutes to build. The libraries are not among them: `npm start` must build those. */
const BUILT = ["artifacts", "typechain", "dist/page", ".cache/steps/contracts", ".cache/steps/page"];
const MANUAL = readFileSync(join(packageRoot, "docs/library.md"), "utf8");
const KEY = developmentKey(0);

function run(program: string, args: string[], cwd: string, key: string = KEY) {
  return promisify(execFile)(program, args, { cwd, env: { ...process.env, ARENA_PRIVATE_KEY: key }, timeout: 100_000 });
}

function copyCheckout(checkout: string) {
  const settings = readdirSync(packageRoot).filter((name) => /\.(json|ts)$/.test(name));
  for (const path of [...SOURCES, ...settings, ...BUILT].filter((path) => existsSync(join(packageRoot, path))))
    cpSync(join(packageRoot, path), join(checkout, path), { recursive: true });
  symlinkSync(join(packageRoot, "node_modules"), join(checkout, "node_modules"));
}

/** Unpacks the tarball beside links to its declared dependencies, so that no registry is asked. */
async function install(checkout: string, project: string) {
  const installed = join(project, "node_modules/botarena");
  mkdirSync(installed, { recursive: true });
  const { stdout } = await run("npm", ["pack", "--silent", "--pack-destination", project], checkout);
  await run("tar", ["-xzf", stdout.trim(), "-C", installed, "--strip-components=1"], project);
  for (const name of Object.keys(JSON.parse(readFileSync(join(installed, "package.json"), "utf8")).dependencies)) {
    mkdirSync(dirname(join(project, "node_modules", name)), { recursive: true });
    symlinkSync(join(packageRoot, "node_modules", name), join(project, "node_modules", name));
  }
  writeFileSync(join(project, "package.json"), JSON.stringify({ type: "module" }));
  cpSync(join(installed, "examples/play.ts"), join(project, "play.ts"));
}

describe("examples/play.ts, against the demo of a fresh checkout", function () {
  this.timeout(300_000);
  let demo: ChildProcess;
  let ended: Promise<unknown>;
  let site: string;
  let rpc: string;
  let connection: Connection;
  // npm passes no signal on through its shell, so the whole group is stopped, before its folder is removed.
  after(() => (demo.exitCode === null && process.kill(-demo.pid!, "SIGTERM"), ended));
  const folder = scratchFolder();

  before(async () => {
    copyCheckout(folder.file("checkout"));
    demo = spawn("npm", "start --silent -- --port 0 --rpc-port 0 --json".split(" "), {
      cwd: folder.file("checkout"),
      detached: true,
      stdio: ["ignore", "pipe", "pipe"],
    });
    ended = once(demo, "close");
    let said = "";
    demo.stderr!.on("data", (more) => (said += more));
    const [line] = await Promise.race([once(createInterface(demo.stdout!), "line"), ended.then(() => [])]);
    expect(line, said).to.be.a("string");
    ({ url: site, rpcUrl: rpc } = JSON.parse(line));
    const { deployment } = await (await fetch(`${site}/config.json`)).json();
    connection = { client: createClient({ transport: http(rpc) }), deployment: parseDeployment(deployment) };
  });

  async function expectTruth({ stdout }: { stdout: string }) {
    const told = /^Battle (\d+): bot #(\d+) (?:won bot #(\d+)|lost)\. The result is verified\.$/m;
    expect(stdout).to.match(told);
    const [id, bot, reward] = told
      .exec(stdout)!
      .slice(1)
      .map((digits = "0") => Number(digits));
    const [battle] = await readBattles(connection, [id!]);
    expect([battle!.echo!.ticket.squad[0].id, battle!.result!.reward]).to.deep.equal([bot, reward]);
    expect((await readBots(connection, [bot!]))[0]!.owner).to.equal(privateKeyToAddress(KEY));
  }

  it("plays in the checkout, with the manual's key", async () => {
    expect(MANUAL).to.include(`ARENA_PRIVATE_KEY=${KEY}`);
    await expectTruth(await run(process.execPath, ["examples/play.ts", site, rpc], folder.file("checkout")));
  });

  it("plays with the installed package, as does the manual's example", async () => {
    const project = folder.file("project");
    await install(folder.file("checkout"), project);
    await expectTruth(await run(process.execPath, ["play.ts", site, rpc], project));

    const [, example] = /```ts\n(.*?)```/s.exec(MANUAL)!;
    const given = `
      import { createWalletClient, http } from "viem";
      import { privateKeyToAccount } from "viem/accounts";
      const account = privateKeyToAccount(process.env.ARENA_PRIVATE_KEY);
      const wallet = createWalletClient({ account, transport: http("${rpc}"), pollingInterval: 200 });
      const config = await (await fetch("${site}/config.json")).json();`;
    writeFileSync(join(project, "manual.js"), `${given}\n${example}`);
    expect((await run(process.execPath, ["manual.js"], project)).stdout).to.match(/^0\.\d+ decided\n$/);
  });

  it("says in one line what is wrong", async () => {
    const failureOf = (args: string[], key?: string) =>
      rejectionOf(run("npm", ["run", "-s", "play-example", ...args], folder.file("checkout"), key));
    for (const [args, key, problem] of [
      [[site], KEY, /^error: Give two URLs: .*\n$/],
      [[site, rpc], "", /^error: Set ARENA_PRIVATE_KEY .*\n$/],
      [[`${site}/api`, rpc], KEY, /^error: .*(site|record).*\n$/],
      [[site, site], KEY, /^error: RPC must be a running node of chain 31337\.\n$/],
      [[site, rpc], ownKey("empty wallet"), /^error: .*funds.*\n$/],
    ] as const) {
      const { code, stderr } = await failureOf([...args], key);
      expect(stderr).to.match(problem);
      expect(code).to.equal(1);
    }
  });
});
