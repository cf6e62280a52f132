import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, rmSync } from "node:fs";
import { expect } from "chai";
import { createTestClient, createWalletClient, http } from "viem";
import { privateKeyToAccount } from "viem/accounts";
import { hardhat as chain } from "viem/chains";
import { buyCall, createApi, enterCall, readBattles, readBotsOf, send } from "#client";
import { developmentKey, loadRecord, localRecordPath } from "#node";
import { toolScript } from "../../scripts/tasks/process.ts";
import { startMock } from "../support/operator.ts";
import { until } from "../support/until.ts";

describe("docs/hardhat.md", () => {
  const env: NodeJS.ProcessEnv = { PATH: process.env.PATH, HARDHAT_DISABLE_TELEMETRY: "true" };
  const children: ChildProcess[] = [];
  let rpcUrl: string;
  let record: string;

  function start(script: string, line: string) {
    const child = spawn(process.execPath, [script, ...line.split(" ")], { env });
    children.push(child);
    let output = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (text) => (output += text));
    const ended = once(child, "close").then(([code]) => ({ code, output }));
    async function printed(pattern: RegExp) {
      await until(() => pattern.test(output) || child.exitCode !== null);
      return pattern.exec(output)?.[0] ?? expect.fail(output);
    }
    return { child, ended, printed };
  }
  const hardhat = (line: string) => start(toolScript("hardhat"), line);
  const arena = (line: string) => start("bin/arena.js", `${line} --dotenv /dev/null`);
  const URL_PRINTED = /http:\/\/127\.0\.0\.1:\d+(?=\D)/;

  before(async () => {
    rpcUrl = await hardhat("node --hostname 127.0.0.1 --port 0").printed(URL_PRINTED);
    record = localRecordPath(Number(new URL(rpcUrl).port));
    const freePort = await startMock(() => ({}));
    freePort.close();
    Object.assign(env, { LOCALHOST_URL: rpcUrl, ARENA_RPC_URL: rpcUrl, BEACON_URL: freePort.url });
    const { code, output } = await hardhat("run scripts/deploy.ts --network localhost --no-compile").ended;
    expect(code, output).to.equal(0);
  });
  after(() => {
    for (const child of children) child.kill("SIGKILL");
    if (record) rmSync(record, { force: true });
  });

  it("plays a whole battle on ethers", async () => {
    const { code, output } = await hardhat("run scripts/play.ts --network localhost --no-compile").ended;
    expect(code, output).to.equal(0);
    expect(output).to.match(/Battle 1 was fought among bots 1, 2, 3, 4\.\n0x\w{40} wins bot 5\./);
  });

  it("reads that battle with the page's lines for the console", async () => {
    const lines = /```js\n([^`]+)/.exec(readFileSync("docs/hardhat.md", "utf8"))![1]!.trim().split("\n");
    const { child, printed } = hardhat("console --network localhost --no-compile");
    for (const [count, line] of lines.entries()) {
      await printed(new RegExp(`(> [^]*){${count + 1}}`));
      child.stdin.write(`${line.replace("deployments/local-8545.json", record)}\n`);
    }
    // Settled, any verdict, and bot 5 as the reward.
    await printed(/Result\(12\) \[[^]*\b2n,\s+\dn,\s+5n,/);
    child.stdin.end();
  });

  it("has the keeper settle a battle by the local beacon, and serves it with the page", async () => {
    const [beacon, serve] = [arena("beacon"), arena("serve --port 0 --database :memory:")];
    const { deployment } = await loadRecord(record);
    const node = createTestClient({ mode: "hardhat", transport: http(rpcUrl) });
    for (const index of [5, 6, 7, 8]) {
      const account = privateKeyToAccount(developmentKey(index));
      const client = createWalletClient({ account, chain, transport: http(rpcUrl), pollingInterval: 50 });
      await send(client, buyCall(deployment, 1));
      const [bot] = await readBotsOf({ client, deployment }, account.address);
      await send(client, enterCall(deployment, { league: 0, squad: [bot!.id] }));
    }
    // Long enough for any four starters to be matched.
    await node.increaseTime({ seconds: 60 });
    await node.mine({ blocks: 1 });
    expect(await beacon.printed(URL_PRINTED)).to.equal(env.BEACON_URL);
    const { code, output } = await arena("keeper --once").ended;
    expect(code, output).to.equal(0);

    const site = await serve.printed(URL_PRINTED);
    const isServed = () =>
      createApi(site)
        .battle(2)
        .then(
          ({ result }) => result !== null,
          () => false,
        );
    expect((await readBattles({ client: node, deployment }, [2]))[0]?.status, output).to.equal("settled");
    await until(isServed);
    expect(await (await fetch(site)).text()).to.include('<script type="module"');
    expect((await fetch(`${site}/beacon/${deployment.drand.chainHash}/public/1`)).status).to.equal(200);
  });
});
