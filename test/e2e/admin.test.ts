import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { expect } from "chai";
import { type Address, type Hex, parseEther } from "viem";
import { privateKeyToAddress } from "viem/accounts";
import { getBalance, sendTransaction } from "viem/actions";
import {
  arenaCall,
  type Deployment,
  enterCall,
  QUICKNET,
  readKeeper,
  send,
  startCall,
  stringifyDeployment,
} from "#client";
import { developmentKey, explainFailure, LOCAL_ROLES } from "#node";
import type { World } from "#local";
import { startProxy } from "../../scripts/faults/proxy.ts";
import { earlyReceipts, indexing, zeroTip } from "../support/node-troubles.ts";
import { ownKey, rejectionOf, runBare, runHere, scratchFolder, startMock } from "../support/operator.ts";
import { buy, chainTime, enterPlayers, passTime, player, settleAll, startAll, startWorld } from "../support/world.ts";

describe("an operator's commands", () => {
  const folder = scratchFolder();
  let world: World;
  before(async () => {
    world = await startWorld();
    mkdirSync(folder.file("deployments"));
    saved(`deployments/local-${new URL(world.rpcUrl).port}.json`, world.deployment);
    saved("record.json", world.deployment);
    writeFileSync(folder.file("empty"), "");
  });
  after(() => world.close());

  function saved(name: string, deployment: Deployment) {
    writeFileSync(folder.file(name), stringifyDeployment(deployment));
    return folder.file(name);
  }

  function run(line: string, key?: Hex, settings: NodeJS.ProcessEnv = {}) {
    const network = { ARENA_RPC_URL: world.rpcUrl, ARENA_DEPLOYMENT: folder.file("record.json") };
    const env = { ...network, ...(key && { ARENA_PRIVATE_KEY: key }), ...settings };
    return runHere([...line.split(" "), "--dotenv", folder.file("empty")], env);
  }

  const arena = async (...args: Parameters<typeof run>) => (await run(...args)).stdout;
  /** Leaves the chain as the test found it. */
  async function undone(test: () => Promise<void>) {
    const id = await world.node.snapshot();
    await test().finally(() => world.node.revert({ id }));
  }

  const status = async (settings?: NodeJS.ProcessEnv) => JSON.parse(await arena("status --json", undefined, settings));
  const balanceOf = (address: Address) => getBalance(world.node, { address });

  async function refusal(...args: Parameters<typeof arena>) {
    const { message, exitCode } = explainFailure(await rejectionOf(arena(...args)));
    expect(exitCode, message).to.equal(78);
    return message;
  }

  it("shows the queue, the battles and the keepers, and warns of a battle that is overdue", async () => {
    await enterPlayers(world, [1, 2, 3, 4, 5]);
    await passTime(world, 20);
    await startAll(world);
    const report = await status();
    expect(report).to.deep.include({ bots: 5, battles: { total: 1, open: 1, overdue: 0 }, warnings: [] });
    expect(report.leagues.map(({ tickets }: any) => tickets)).to.deep.equal([1, 0, 0]);
    expect(report.keepers.map(({ bond }: any) => bond)).to.deep.equal(Array(3).fill(String(parseEther("0.25"))));
    await passTime(world, 30);
    expect((await status()).warnings).to.deep.equal(["Open battles past the grace period: 1. Check the keeper's log."]);
    await settleAll(world);
  });

  it("fails the check when work of either kind waits past the grace period", () =>
    undone(async () => {
      const soloist = await player(world, "soloist");
      const [now, patient, started] = await buy(world, soloist, 3);
      await enterPlayers(world, [1, 2, 3, 4], 1);
      for (const [bot, mode] of [
        [now, "now"],
        [patient, "patient"],
        [started, "now"],
      ] as const) {
        await send(soloist, enterCall(world.deployment, { league: 0, squad: [bot!], mode }));
      }
      const keeper = await world.fundedWallet(developmentKey(LOCAL_ROLES.keeper));
      await send(keeper, startCall(world.deployment, [[started!]]));
      await passTime(world, 3600);
      const report = await status();
      expect(report.leagues[0]).to.deep.include({ tickets: 3, ticketsByMode: { live: 1, patient: 1, now: 1 } });
      expect(report).to.deep.include({
        battles: { total: 2, open: 1, overdue: 1 },
        echoBattles: { open: 1, overdue: 1 },
        overdueStarts: { foursomes: 1, echoTickets: 2 },
      });
      const { code, stdout, stderr } = await run("status --check");
      expect([code, stdout]).to.deep.equal([78, ""]);
      expect(stderr).to.match(
        /Open battles past .*: 1\..*\n.*Foursomes waiting past .*: 1\..*\n.*for echoes past .*: 2\./,
      );
      const plain = await run("status");
      expect(plain.code).to.equal(0);
      expect(plain.stdout)
        .to.include("3 in the queue (1 patient, 1 to fight echoes now)")
        .and.include("with 1 open (1 against echoes)");
      expect(plain.stdout).to.match(/Pool floor +4 places[^]*Break-even +[\d.]+ gwei for one Classic live battle/);
    }));

  it("fails the check for a keeper that is low on ether, or suspended", () =>
    undone(async () => {
      expect(await run("status --check")).to.deep.equal({ code: 0, stdout: "", stderr: "" });
      const address = privateKeyToAddress(developmentKey(LOCAL_ROLES.cronKeeper));
      await world.node.setBalance({ address, value: parseEther("0.009") });
      await world.node.mine({ blocks: 1 });
      expect(await run("status --check")).to.include({
        code: 78,
        stderr: `warning: ${address} has only 0.009 ETH for gas. Send it some.`,
      });
      await enterPlayers(world, [1, 2, 3, 4], 1);
      await startAll(world);
      await settleAll(world, 0b100);
      await send(world.admin, arenaCall(world.deployment, "dispute", [2]));
      const { code, stderr } = await run("status --check --low-balance 0.001");
      expect([code, stderr.split("\n").length]).to.deep.equal([78, 1]);
      expect(stderr).to.include(`${privateKeyToAddress(developmentKey(LOCAL_ROLES.cheat))} was suspended`);
    }));

  it("announces prices, shows them coming, calls them off, and keeps working once they apply", () =>
    undone(async () => {
      expect(await refusal("admin prices --cancel")).to.include("no change is coming");
      expect(await refusal("admin prices --starter-price 1")).to.include("Four times --entry-fee must exceed");
      expect(await arena("admin prices --forge-price 0")).to.equal(
        "In 60 s, prices change: forge price 0.0005 ETH to 0 ETH.",
      );
      expect(await arena("admin prices --cancel")).to.equal("The change that was coming is called off.");
      expect((await status()).comingPrices).to.equal(null);

      expect((await run("admin prices --entry-fee 0.003 --forge-price 0.002")).stderr).to.include("exceed the slash");
      for (const line of ["admin prices", "status"]) {
        expect(await arena(line)).to.match(
          /Entry fee +0\.0005 ETH[^]*Prices change +at 2.*\n +entry fee 0\.0005 ETH to 0\.003 ETH/,
        );
      }
      await passTime(world, 61);
      const { parameters, extras, comingPrices } = await status();
      expect([parameters.entryFee, extras.forgePrice, comingPrices]).to.deep.equal([
        String(parseEther("0.003")),
        String(parseEther("0.002")),
        null,
      ]);
    }));

  it("leaves gas for what a later block makes dearer than its estimate", () =>
    undone(async () => {
      // In the block of the first, the same announcement would change no word of storage.
      await arena("admin prices --forge-price 0");
      await world.node.setNextBlockTimestamp({ timestamp: BigInt((await chainTime(world)) + 10) });
      expect(await arena("admin prices --forge-price 0")).to.include("forge price 0.0005 ETH to 0 ETH");
    }));

  it("moves some or nearly all of a key's ether", () =>
    undone(async () => {
      const [key, home] = [ownKey("retired"), privateKeyToAddress(ownKey("heir"))];
      expect(await refusal(`admin send --to ${home} --yes`, key)).to.include("nothing to send");
      await world.node.setBalance({ address: privateKeyToAddress(key), value: parseEther("1") });
      expect(await refusal(`admin send --to ${home} --amount 2 --yes`, key)).to.include("too little ether");
      expect(await arena(`admin send --to ${home} --amount 0.25 --yes`, key)).to.equal(`Sent 0.25 ETH to ${home}.`);
      await arena(`admin send --to ${home} --yes`, key);
      expect(Number(await balanceOf(home)) / 1e18).to.be.within(0.999, 1);
    }));

  it("prefers a demo's record to that of `arena deploy`, unless it does not fit the chain", async () => {
    const other = { ...world.deployment, drand: QUICKNET };
    const unnamed = { ARENA_DEPLOYMENT: "" };
    const home = process.cwd();
    process.chdir(folder.path);
    try {
      for (const [demo, deployed] of [
        [other, world.deployment],
        [world.deployment, other],
      ] as const) {
        saved(`deployments/local-${new URL(world.rpcUrl).port}.json`, demo);
        saved("deployments/chain-31337.json", deployed);
        expect(await status(unnamed)).to.deep.include({ bots: (await status()).bots });
      }
    } finally {
      process.chdir(home);
      rmSync(folder.file("deployments/chain-31337.json"));
    }
  });

  it("reports a bad fallback and a bad relay, and finds working keepers where logs are limited", async () => {
    const broken = await startMock(() => ({ status: 503 }));
    const limited = await startMock(async (body) => {
      if (body.includes("eth_getLogs")) return { body: { error: { code: -32600, message: "at most 10 blocks" } } };
      return { body: await (await fetch(world.rpcUrl, { method: "POST", body })).text() };
    });
    const settings = { ARENA_RPC_URL: `${limited.url},${broken.url}`, ARENA_RELAY: broken.url };
    const report = await status(settings).finally(() => [broken, limited].forEach(({ close }) => close()));
    expect(report.warnings.join("\n")).to.match(/^The RPC endpoint .* HTTP 503\.\nThe drand relay .* HTTP 503/);
    expect(report.keepers).to.deep.equal((await status()).keepers);
  });

  it("withdraws earnings and credit, and holds a bond through the dispute window", async () => {
    const [treasury, key] = [privateKeyToAddress(ownKey("treasury")), developmentKey(LOCAL_ROLES.keeper)];
    expect(await refusal("admin bond withdraw", key)).to.include("The bond is held until");
    await arena(`admin withdraw earnings --to ${treasury}`);
    await arena(`admin withdraw credit --to ${treasury}`, key);
    const { starterPrice, entryFee } = world.deployment.parameters;
    expect(await balanceOf(treasury)).to.equal(5n * starterPrice + 4n * entryFee);
    expect(await refusal("admin withdraw earnings")).to.equal("There is nothing to withdraw.");
  });

  it("takes a keeper from admission to the return of its bond", async () => {
    const key = ownKey("keeper");
    const [keeper, home] = [privateKeyToAddress(key), privateKeyToAddress(ownKey("home"))];
    expect(await refusal("admin bond post", key)).to.include("is not a keeper");
    await arena(`admin keeper admit ${keeper.toLowerCase()}`);
    expect(await refusal("admin bond post", key)).to.include("too little ether");
    await arena(`admin bond post ${keeper} --amount 0.1`);
    expect((await status()).warnings.join()).to.include(`The bond of ${keeper} lacks 0.15 ETH`);
    await world.fundedWallet(key);
    expect(await arena("admin bond post", key)).to.equal(`The bond of ${keeper} is now 0.25 ETH.`);
    expect(await refusal("admin bond post", key)).to.include("nothing to post");
    await arena(`admin keeper remove ${keeper}`);
    expect((await status()).keepers.at(-1)).to.include({ address: keeper, admitted: false });
    await arena(`admin bond withdraw --to ${home}`, key);
    expect(await balanceOf(home)).to.equal(parseEther("0.25"));
  });

  it("pays once, and says so, through a node that misbehaves", async () => {
    const keeper = privateKeyToAddress(developmentKey(LOCAL_ROLES.cronKeeper));
    const proxy = await startProxy(world);
    for (const trap of [zeroTip, indexing(2), earlyReceipts()]) proxy.traps.add(trap);
    const said = await arena("admin bond post --amount 1", undefined, { ARENA_RPC_URL: proxy.url }).finally(() =>
      proxy.close(),
    );
    expect(said).to.equal(`The bond of ${keeper} is now 1.25 ETH.`);
    expect((await readKeeper(world.connection, keeper)).bond).to.equal(parseEther("1.25"));
  });

  it("closes leagues, and adds them by name or by address", async () => {
    expect(await refusal("admin league add classic")).to.include("League 0 already plays classic/1");
    expect(await refusal("admin league add chess")).to.include('no league "chess"');
    expect(await refusal(`admin league add ${world.deployment.contracts.bots}`)).to.include("not a Referee");
    for (const id of [0, 1]) await arena(`admin league close ${id} --yes`);
    await arena("admin league add Classic");
    const [referee] = /0x\w{40}/.exec(await arena("admin league deploy gauntlet/1"))!;
    await arena(`admin league add ${referee}`);
    expect((await status()).leagues.filter(({ open }: any) => open)).to.have.length(1);
    await passTime(world, world.deployment.parameters.priceNotice);
    const { leagues } = await status();
    expect(leagues.map(({ rules, open }: any) => (open ? rules : "closed"))).to.deep.equal([
      "closed",
      "closed",
      Object.keys(world.deployment.referees)[2],
      "classic/1",
      "gauntlet/1",
    ]);
    expect(leagues[4].referee).to.equal(referee);
  });

  it("sends nothing behind a transaction that is still pending", async () => {
    await world.node.setAutomine(false);
    const { to, data } = JSON.parse(await arena("admin pause --print-call"));
    await sendTransaction(world.admin, { to, data, chain: null });
    const failure = explainFailure(await rejectionOf(arena("admin pause")));
    await world.node.mine({ blocks: 1 });
    await world.node.setAutomine(true);
    expect(failure).to.include({ exitCode: 75 });
    expect((await status()).paused).to.equal(true);
    await arena("admin unpause");
  });

  it("hands the role to a multisig in two steps, and prints its calls", async () => {
    const multisig = await world.fundedWallet(ownKey("multisig"));
    const { address } = multisig.account;
    async function propose(line: string) {
      const { from, to, data, value } = JSON.parse(await arena(`${line} --print-call`));
      expect(from).to.equal(address);
      await send(multisig, { to, data, value: BigInt(value) });
    }
    await arena(`admin handover offer ${address}`);
    await arena("admin handover cancel");
    expect(await refusal("admin handover accept --print-call")).to.include("not on offer");
    await arena(`admin handover offer ${address}`);
    expect(await status()).to.include({ admin: world.admin.account.address, pendingAdmin: address });
    await propose("admin handover accept");
    expect(await refusal("admin pause")).to.include(`Only ${address} may do this`);
    expect(await refusal("admin unpause --print-call")).to.equal("The arena is not paused.");
    await propose("admin pause");
    expect(await status()).to.include({ admin: address, pendingAdmin: null, paused: true });
  });

  it("refuses a record that does not fit the chain", async () => {
    const { deployment } = world;
    const { contracts, parameters, drand } = deployment;
    const faults: [Partial<Deployment>, string][] = [
      [{ chainId: 8453 }, "It is for chain 8453"],
      [{ contracts: { ...contracts, lens: deployment.deployer } }, `The Lens at ${deployment.deployer} has no code`],
      [{ contracts: { ...contracts, arena: contracts.bots } }, "holds another arena"],
      [{ contracts: { ...contracts, lens: contracts.artwork } }, "are not an arena's"],
      [{ parameters: { ...parameters, margin: 99 } }, "holds another margin"],
      [{ parameters: { ...deployment.parameters, poolFloor: 99 } }, "holds another poolFloor"],
      [{ parameters: { ...deployment.parameters, version: 1 } }, "of another version"],
      [{ drand: { ...drand, publicKey: QUICKNET.publicKey } }, "holds another key"],
      [{ version: 2 as 1 }, "needs a newer Botarena"],
    ];
    for (const [change, message] of faults) {
      expect(await refusal(`status --deployment ${saved("bad.json", { ...deployment, ...change })}`)).to.include(
        message,
      );
    }
  });

  it("takes the record and the endpoint from a site's config.json", async () => {
    const config = { version: 1, deployment: JSON.parse(stringifyDeployment(world.deployment)), rpcUrl: world.rpcUrl };
    const site = await startMock((_, { url }) => (url === "/config.json" ? { body: config } : { status: 404 }));
    try {
      const report = await status({ ARENA_RPC_URL: "", ARENA_DEPLOYMENT: site.url });
      expect(report.contracts).to.deep.equal(world.deployment.contracts);
    } finally {
      site.close();
    }
  });

  it("finds a demo's record by its port, and warns of a misspelt setting", async () => {
    writeFileSync(folder.file("typo"), `ARENA_RPC_URL=${world.rpcUrl}\nARENA_MAX_FEE=1\nARENA_MAXFEE=1`);
    const { code, stdout, stderr } = await runBare("bin/arena.js", "status --dotenv typo", folder.path);
    expect(stdout).to.match(new RegExp(`^Arena +${world.deployment.contracts.arena}`, "m"));
    expect([code, stderr.match(/ARENA_\w+/g)]).to.deep.equal([0, ["ARENA_MAXFEE"]]);
  });

  it("fails in two lines, and shows no secret even with ARENA_DEBUG", async () => {
    const denying = await startMock((_, { url }) => ({ status: 401, body: `Who is ${url}?` }));
    const [url, key] = [`http://me:Secret1Word@${denying.host}/v2/Secret2Path?key=Secret3Query`, ownKey("flag")];
    const run = (line: string, env = {}) => runBare("bin/arena.js", line, folder.path, { ARENA_RPC_URL: url, ...env });
    const [plain, debug, ...mistakes] = await Promise.all([
      run("status"),
      run("status", { ARENA_DEBUG: "1" }),
      run(`admin pause --private-key ${key}`),
      run(`admin pause --key=${key}`),
      run(`status --rpc=${url}`),
    ]).finally(denying.close);
    expect([plain.code, plain.stderr.trim().split("\n").length]).to.deep.equal([75, 2]);
    expect(debug.stderr).to.match(/^ +at /m);
    expect(mistakes[0].stderr).to.include("never taken from a flag");
    for (const { stderr } of [plain, debug, ...mistakes]) {
      expect(stderr)
        .to.match(/^error: /)
        .and.not.match(new RegExp(`Secret|${key.slice(2)}`));
    }
  });
});
