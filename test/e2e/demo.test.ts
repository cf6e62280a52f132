import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { expect } from "chai";
import { createClient, http } from "viem";
import { createApi, parseDeployment, readPool, readQueue } from "#client";
import { NEWEST_LEAGUES, STARTER_CLASS } from "#rules";
import { playBattles, playSealedCup } from "../../packages/cli/src/commands/demo/headless.ts";
import { rejectionOf, runBare, scratchFolder } from "../support/operator.ts";
import { until } from "../support/until.ts";
import { startWorld } from "../support/world.ts";

describe("arena demo", () => {
  const folder = scratchFolder();
  const arena = (line: string) => runBare("bin/arena.js", line, folder.path);
  const linesOf = (stdout: string) =>
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));

  for (const [league, squadSize] of [
    ["classic", 1],
    ["gauntlet", 1],
    ["war", 3],
  ] as const) {
    it(`plays ${league} battles headless, and prints each when final`, async () => {
      const { code, stdout } = await arena(`demo --headless --battles 2 --league ${league} --json`);
      expect(code).to.equal(0);
      const lines = linesOf(stdout);
      expect(lines.map(({ battle }) => battle)).to.deep.equal([1, 2]);
      for (const line of lines) {
        expect(line).to.have.all.keys("battle", "league", "champion", "reward", "overturned");
        expect(line).to.include({ league, overturned: false });
        expect(line.reward)
          .to.be.above(4 * squadSize)
          .and.above(line.champion);
      }
    });
  }

  it("plays a sealed cup headless, and verifies it", async () => {
    const { code, stdout } = await arena("demo --headless --cup 5 --league war --json");
    const [line, ...more] = linesOf(stdout);
    expect([code, more]).to.deep.equal([0, []]);
    expect(line).to.include({ cup: 1, league: "war", entrants: 5, verified: true });
    expect(line.champion).to.match(/^0x[0-9a-fA-F]{40}$/);
  });

  it("catches and slashes a cheating keeper, and goes on with the honest one", async () => {
    const { code, stdout, stderr } = await arena("demo --headless --battles 2 --cheating-keeper --json");
    expect(code).to.equal(0);
    expect(linesOf(stdout).map(({ overturned }) => overturned)).to.deep.equal([true, false]);
    expect(stderr).to.include("suspended, and slashed 0.01 ETH");
  });

  it("plays echo battles headless, and puts right the one that a cheating keeper lied about", async () => {
    const { code, stdout, stderr } = await arena(
      "demo --headless --echoes --battles 6 --league war --cheating-keeper --json",
    );
    expect(code).to.equal(0);
    const lines = linesOf(stdout);
    expect(lines.map(({ overturned }) => overturned)).to.deep.equal([true, ...Array(5).fill(false)]);
    for (const line of lines) {
      expect(line).to.have.all.keys("battle", "league", "champion", "reward", "overturned", "ticket", "won");
      expect([line.reward !== null, line.champion === line.ticket]).to.deep.equal([line.won, line.won]);
      expect(line.champion).to.be.within(0, 24);
    }
    expect(stderr).to.match(/Settled battle 1 as a (win|loss)/);
  });

  it("gives up on a battle or a cup that no keeper finishes, and names it", async () => {
    const world = await startWorld();
    const league = NEWEST_LEAGUES[0]!;
    const waiting = { signal: new AbortController().signal, timeoutMs: 100 };
    try {
      const battle = await rejectionOf(playBattles(world, { league, count: 1, echoes: true }, waiting).next());
      expect(battle.message).to.include("Gave up on battle 1 after 0.1 s.");
      const cup = await rejectionOf(playSealedCup(world, league, 2, waiting));
      expect(cup.message).to.include("Gave up on cup 1 after 0.1 s.");
    } finally {
      await world.close();
    }
  });

  it("serves a keeper that is run from outside, and stops everything on Ctrl-C", async () => {
    const demo = arena("demo --no-keeper --port 0 --rpc-port 0 --json");
    try {
      await until(() => demo.output.stdout.includes("\n") || demo.child.exitCode !== null);
      const { url, rpcUrl } = JSON.parse(demo.output.stdout);
      expect([url, rpcUrl].map((text) => new URL(text).hostname)).to.deep.equal(["127.0.0.1", "127.0.0.1"]);
      expect(existsSync(folder.file(`deployments/local-${new URL(rpcUrl).port}.json`))).to.equal(true);

      const api = createApi(url);
      const { deployment } = await (await fetch(`${url}/config.json`)).json();
      const connection = { client: createClient({ transport: http(rpcUrl) }), deployment: parseDeployment(deployment) };
      await until(
        async () =>
          (await api.queue({ kind: "live" })).items.length >= 12 && (await readQueue(connection)).length >= 24,
      );
      expect((await api.battles()).items).to.deep.equal([]);
      expect((await arena(`keeper --once --rpc-url ${rpcUrl}`)).code).to.equal(0);
      for (const league of [0, 1, 2])
        expect((await readPool(connection, { league, class: STARTER_CLASS })).size).to.be.at.least(4);
      expect((await arena(`replay 1 --rpc-url ${rpcUrl}`)).stdout).to.include("The recorded result is right");

      demo.child.kill("SIGINT");
      expect((await demo).code).to.equal(0);
      const answers = await Promise.allSettled([fetch(url), fetch(rpcUrl)]);
      expect(answers.map(({ status }) => status)).to.deep.equal(["rejected", "rejected"]);
    } finally {
      demo.child.kill("SIGKILL");
    }
  });

  it("names a busy port and the flag that changes it", async () => {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const { port } = server.address() as AddressInfo;
    const [page, chain] = await Promise.all([
      arena(`demo --port ${port} --rpc-port 0`),
      arena(`demo --port 0 --rpc-port ${port}`),
    ]);
    server.close();
    expect(page).to.include({
      code: 75,
      stderr: `error: Port ${port} of 127.0.0.1 is in use. Choose another with --port.\n`,
    });
    expect(chain).to.include({
      code: 75,
      stderr: `error: Port ${port} of 127.0.0.1 is in use. Choose another with --rpc-port.\n`,
    });
  });

  it("refuses a league that does not exist, and flags that need --headless", async () => {
    const [league, battles] = await Promise.all([arena("demo --headless --league chess"), arena("demo --battles 2")]);
    expect(league).to.include({
      code: 1,
      stderr: 'error: There is no league "chess". Choose from classic, gauntlet, war.\n',
    });
    expect(battles).to.include({ code: 1, stderr: "error: --battles and --league need --headless.\n" });
  });
});
