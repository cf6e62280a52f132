import { readFileSync } from "node:fs";
import { expect } from "chai";
import { createWalletClient, erc721Abi, type Hex, http, parseEther, parseGwei, parseTransaction, toHex } from "viem";
import { privateKeyToAccount } from "viem/accounts";
import {
  deployContract,
  estimateGas,
  getBlock,
  getCode,
  getTransactionCount,
  sendTransaction,
  writeContract,
} from "viem/actions";
import {
  arenaCall,
  buyCall,
  confirmed,
  enterCall,
  readBattles,
  readBotsOf,
  readCredit,
  readOpenBattles,
  readOverview,
  readQueue,
  send,
  timeOfRound,
  VOID_AFTER_SECONDS,
  withHeadroom,
} from "#client";
import { previewKeeper, runKeeper, runWatcher } from "#keeper";
import { describePreview } from "../../packages/cli/src/keeping/report.ts";
import { developmentKey, LOCAL_ROLES } from "../../packages/cli/src/local/accounts.ts";
import type { World } from "../../packages/cli/src/local/world.ts";
import { recordingLog } from "../../packages/keeper/test/doubles.ts";
import { createCrowd } from "../../scripts/faults/crowd.ts";
import { type Proxy, startProxy } from "../../scripts/faults/proxy.ts";
import { chainTime, enterPlayers, passTime, player, settleAll, startAll, startWorld } from "../support/world.ts";

const FOUR = [1, 2, 3, 4];
const accountOf = (role: keyof typeof LOCAL_ROLES) => privateKeyToAccount(developmentKey(LOCAL_ROLES[role]));
const KEEPER = accountOf("cronKeeper").address;

describe("the keeper and the watcher, on a chain", () => {
  let world: World;
  let proxy: Proxy;
  let snapshot: Hex;
  let logged: ReturnType<typeof recordingLog>;

  before(async () => {
    world = await startWorld({ disputeWindow: 3600, margin: 300, gracePeriod: 900 });
    proxy = await startProxy(world);
  });
  beforeEach(async () => {
    snapshot = await world.node.snapshot();
    logged = recordingLog();
  });
  afterEach(async () => {
    proxy.traps.clear();
    await world.node.request({ method: "evm_setAutomine", params: [true] });
    await world.node.revert({ id: snapshot });
  });
  after(() => proxy.close().then(world.close));

  /** One run through the proxy, in which each sleep passes on the chain instead of in real time. */
  function options(role: keyof typeof LOCAL_ROLES = "cronKeeper") {
    let now = 0;
    const clock = { now: () => now, sleep: (ms: number) => ((now += ms), passTime(world, Math.ceil(ms / 1000))) };
    const wallet = createWalletClient({ account: accountOf(role), transport: http(proxy.url, { retryCount: 0 }) });
    return { wallet, deployment: world.deployment, relays: [proxy.url], log: logged.log, clock, once: true };
  }
  const codes = (problems: readonly { code: string }[]) => problems.map(({ code }) => code);
  const keep = async (more = {}) => codes(await runKeeper({ ...options(), ...more }));
  const watch = async (more = {}) => codes(await runWatcher({ ...options("watcher"), ...more }));
  const statuses = async (...ids: number[]) => (await readBattles(world.connection, ids)).map(({ status }) => status);
  const deeds = () => logged.lines.filter(({ action }) => action);
  const admin = (name: any, ...args: any) => send(world.admin, arenaCall(world.deployment, name, args));

  /** Opens a battle in each of these leagues, and lets their round come out. */
  async function dueBattles(...leagues: number[]) {
    for (const league of leagues) await enterPlayers(world, FOUR, league);
    await startAll(world);
    await passTime(world, 301);
  }

  /** Changes what the Classic Referee answers to a direct call. */
  function tamperWithReferee(change: (result: Hex) => object) {
    const referee = world.deployment.referees["classic/1"]!.toLowerCase();
    proxy.traps.add(async (request, forward) => {
      if ((request.params[0] as any)?.to?.toLowerCase() !== referee) return undefined;
      return { body: change(((await forward(request)) as any).body.result) };
    });
  }

  describe("keeping", () => {
    it("settles one batch and starts the next in one transaction, in every league", async () => {
      await dueBattles(0, 1, 2);
      await enterPlayers(world, FOUR);
      expect(await keep()).to.deep.equal([]);
      expect(deeds().map(({ settled, started }) => ({ settled, started }))).to.deep.equal([
        { settled: [1, 2, 3], started: [4] },
      ]);
    });

    it("waits for a round that is seconds away, and for no other", async () => {
      await enterPlayers(world, FOUR);
      await keep();
      expect(await statuses(1)).to.deep.equal(["open"]);
      await passTime(world, 270);
      await keep();
      expect(await statuses(1)).to.deep.equal(["settled"]);
    });

    it("goes by the chain's time, however many blocks pass", async () => {
      await enterPlayers(world, FOUR);
      await startAll(world);
      const timestamp = BigInt(await chainTime(world));
      for (let block = 0; block < 310; block++)
        await world.node.request({ method: "evm_mine", params: [toHex(timestamp)] });
      await keep();
      expect(deeds()).to.deep.equal([]);
    });

    it("reads only views, all of one block", async () => {
      await dueBattles(0);
      const head = toHex((await getBlock(world.node)).number);
      const requests: { method: string; params: readonly unknown[] }[] = [];
      proxy.traps.add((request) => Promise.resolve(void requests.push(request)));
      await keep();
      const planning = requests.slice(
        0,
        requests.findIndex(({ method }) => method === "eth_sendRawTransaction"),
      );
      const ofState = planning.filter(({ method }) => /call|estimateGas|Balance|TransactionCount/.test(method));
      expect(new Set(ofState.map(({ params }) => params[1]))).to.deep.equal(new Set([head, "pending"]));
      expect(ofState.filter(({ params }) => params[1] === "pending").map(({ method }) => method)).to.deep.equal([
        "eth_getTransactionCount",
      ]);
      expect(requests.map(({ method }) => method)).not.to.include("eth_getLogs");
    });

    it("splits a queue that one transaction cannot hold", async () => {
      await (await createCrowd(world, Array(12).fill(2))).enter(12);
      const limits: bigint[] = [];
      proxy.traps.add(({ method, params }) =>
        Promise.resolve(
          void (method === "eth_sendRawTransaction" && limits.push(parseTransaction(params[0] as Hex).gas!)),
        ),
      );
      await keep({ maxGas: 700_000n });
      await passTime(world, 310);
      await keep({ maxGas: 700_000n });
      expect(deeds().flatMap(({ settled = [] }) => settled)).to.have.length(12);
      expect(limits.length).to.be.above(4);
      expect(limits.filter((gas) => gas > 700_000n)).to.deep.equal([]);
    });

    it("settles but does not start while paused", async () => {
      await dueBattles(0);
      await enterPlayers(world, FOUR);
      await admin("pause");
      expect(await keep()).to.deep.equal([]);
      expect(await statuses(1, 2)).to.deep.equal(["settled"]);
    });

    it("does not start on a public chain whose clock lags", async () => {
      await enterPlayers(world, FOUR);
      const time = await chainTime(world);
      const preview = (lag: number) =>
        previewKeeper({
          ...options(),
          client: world.node,
          address: KEEPER,
          deployment: { ...world.deployment, chainId: 8453 },
          clock: { now: () => 1000 * (time + lag), sleep: () => Promise.resolve() },
        });
      expect((await preview(0)).jobs).to.have.length(1);
      const late = await preview(300);
      expect([late.jobs, codes(late.problems)[0]]).to.deep.equal([[], "clock-lag"]);
    });

    for (const [what, change] of Object.entries({
      differs: (result: Hex) => ({ result: `${result.slice(0, 65)}${Number(result[65]) ^ 1}${result.slice(66)}` }),
      reverts: () => ({ error: { code: 3, message: "execution reverted", data: "0x" } }),
    })) {
      it(`refuses a battle whose Referee ${what}, says so, and settles the rest`, async () => {
        await dueBattles(0, 1);
        tamperWithReferee(change);
        expect(await keep()).to.deep.equal(["referee-differs"]);
        expect(await statuses(1, 2)).to.deep.equal(["open", "settled"]);
        expect(logged.lines.filter(({ level }) => level === 50).map(({ msg }) => msg)).to.match(
          /^Refusing to settle battle 1 /,
        );
      });
    }

    it("takes a node's own trouble for no verdict of the Referee, and settles the rest", async () => {
      await dueBattles(0, 1);
      tamperWithReferee(() => ({ error: { code: -32603, message: "out of memory" } }));
      expect(await keep()).to.deep.equal(["rpc"]);
      expect(await statuses(1, 2)).to.deep.equal(["open", "settled"]);
    });

    it("works off a backlog with a balance that covers only a part of it at once", async () => {
      await dueBattles(0, 0, 0, 0);
      const [{ gas }] = (await previewKeeper({ ...options(), client: world.node, address: KEEPER })).jobs;
      // The base fee is so high that the ceiling is the cap of every offer. The tip adds little to it.
      await world.node.setNextBlockBaseFeePerGas({ baseFeePerGas: parseGwei("100") });
      await world.node.mine({ blocks: 1 });
      await world.node.setBalance({ address: KEEPER, value: (gas * parseGwei("200") * 4n) / 5n });
      expect(await keep({ feeCeiling: parseGwei("200") })).to.deep.equal([]);
      expect(await statuses(1, 2, 3, 4)).to.deep.equal(Array(4).fill("settled"));
    });

    it("leaves gas for players who come back in larger squads and with alike tags, just ahead of it", async () => {
      const { deployment, node } = world;
      const players = [];
      for (const digit of FOUR) {
        const address = `0x${String(digit).repeat(36)}0000` as const;
        await node.impersonateAccount({ address });
        await node.setBalance({ address, value: parseEther("10") });
        const alike: any = createWalletClient({ account: address, transport: http(world.rpcUrl), pollingInterval: 20 });
        await send(alike, buyCall(deployment, 2));
        const mates = (await readBotsOf(world.connection, address)).map(({ id }) => id);
        const [first] = await enterPlayers(world, [digit]);
        players.push({ alike, mates, center: first!, wallet: await player(world, digit) });
      }
      const [{ call, gas }] = (await previewKeeper({ ...options(), client: node, address: KEEPER })).jobs;
      const estimate = () => estimateGas(node, { ...call, account: KEEPER });
      const before = await estimate();
      for (const { alike, mates, center, wallet } of players) {
        const { address } = wallet.account;
        await send(wallet, arenaCall(deployment, "leaveQueue", [center, address]));
        const args = [address, alike.account.address, BigInt(center)] as const;
        const transfer = { address: deployment.contracts.bots, abi: erc721Abi, args, chain: null };
        await writeContract(wallet, { ...transfer, functionName: "transferFrom" });
        await send(alike, enterCall(deployment, { league: 2, squad: [center, ...mates] }));
      }
      const after = await estimate();
      expect(after > withHeadroom(before)).to.equal(true);
      // The fifth that every limit has does not count: in a large batch it comes to little for each foursome.
      expect(after - before <= gas - withHeadroom(before)).to.equal(true);
      await sendTransaction(options().wallet, { ...call, gas, chain: null });
      expect((await readOpenBattles(world.connection)).map(({ league }) => league)).to.deep.equal([2]);
    });

    it("counts the time since the newest block, on a public chain that makes none by itself", async () => {
      await enterPlayers(world, FOUR);
      await startAll(world);
      const [{ round }] = await readOpenBattles(world.connection);
      const due = 1000 * timeOfRound(world.deployment.drand, round);
      let now = due - 10_000;
      const clock = { now: () => now, sleep: (ms: number) => Promise.resolve(void (now += ms)) };
      const deployment = { ...world.deployment, chainId: 8453 };
      const preview = () => previewKeeper({ ...options(), client: world.node, address: KEEPER, deployment, clock });
      expect(describePreview(await preview())).to.include("can be settled in 10 s");
      now = due + 60_000;
      // The local beacon follows its chain, so the round is asked for and found overdue.
      expect(codes((await preview()).problems)).to.include("beacon");
    });

    it("reports a beacon that is down, a fee over the ceiling, and a balance that is low or gone", async () => {
      await dueBattles(0);
      expect(await keep({ relays: [`${world.beaconUrl}/nowhere`] })).to.deep.equal(["beacon"]);
      expect(await keep({ feeCeiling: 1n })).to.deep.equal(["fee-ceiling"]);
      await world.node.setBalance({ address: KEEPER, value: 1n });
      expect(await keep()).to.deep.equal(["low-balance", "no-funds"]);
      await world.node.setBalance({ address: KEEPER, value: parseEther("0.009") });
      expect(await keep()).to.deep.equal(["low-balance"]);
      expect(await statuses(1)).to.deep.equal(["settled"]);
    });

    it("can mine nothing that it planned from a node that stays behind", async () => {
      await dueBattles(0);
      const stale = toHex((await getBlock(world.node)).number);
      await keep();
      proxy.traps.add(({ method, params }, forward) =>
        forward({ method, params: params.map((param) => (param === "latest" ? stale : param)) }),
      );
      expect(await keep()).to.deep.equal(["rpc"]);
      expect(deeds()).to.have.length(1);
      expect(await getTransactionCount(world.node, { address: KEEPER })).to.equal(1);
    });
  });

  describe("with a mempool", () => {
    /** Mines only once `count` transactions have been taken. */
    async function mineAfter(count: number) {
      await world.node.request({ method: "evm_setAutomine", params: [false] });
      proxy.traps.add(async (request, forward) => {
        if (request.method !== "eth_sendRawTransaction") return undefined;
        const reply = await forward(request);
        if ((reply as any).body.result && --count <= 0) await world.node.mine({ blocks: 1 });
        return reply;
      });
      return { clock: undefined, resendMs: 60_000 };
    }

    it("does no harm to a second keeper that sends the same batch in the same block", async () => {
      await dueBattles(0, 1);
      await enterPlayers(world, FOUR);
      const patient = await mineAfter(2);
      expect(await Promise.all([keep(patient), keep({ ...options("keeper"), ...patient })])).to.deep.equal([[], []]);
      expect(deeds().map(({ skipped }) => skipped)).to.have.members([0, 3]);
      expect(await statuses(1, 2, 3, 4)).to.deep.equal(["settled", "settled", "open"]);
    });

    it("carries on after a killed run's transaction that takes long to be mined", async () => {
      await enterPlayers(world, FOUR);
      await world.node.request({ method: "evm_setAutomine", params: [false] });
      const wallet = await world.fundedWallet(developmentKey(LOCAL_ROLES.cronKeeper));
      await sendTransaction(wallet, { to: KEEPER, chain: null });
      let now = 0;
      const sleep = async (ms: number) => void ((now += ms) > 12_000 && (await world.node.mine({ blocks: 1 })));
      expect(await keep({ clock: { now: () => now, sleep } })).to.deep.equal([]);
      expect(deeds().map(({ started }) => started)).to.deep.equal([[1]]);
      expect(await getTransactionCount(world.node, { address: KEEPER })).to.equal(2);
    });

    for (const [what, battles] of [
      ["its work", 1],
      ["an empty transaction", 0],
    ] as const) {
      it(`replaces a stuck transaction with ${what}`, async () => {
        if (battles) await dueBattles(0);
        const patient = await mineAfter(1);
        const fees = { maxFeePerGas: parseGwei("5"), maxPriorityFeePerGas: parseGwei("3") };
        await sendTransaction(await world.fundedWallet(developmentKey(LOCAL_ROLES.cronKeeper)), {
          to: KEEPER,
          chain: null,
          ...fees,
        });
        expect(await keep({ ...patient, resendMs: 100 })).to.deep.equal([]);
        expect(deeds().map(({ action }) => action)).to.deep.equal([battles ? "batch" : "cancel"]);
        expect(await getTransactionCount(world.node, { address: KEEPER, blockTag: "pending" })).to.equal(1);
      });
    }
  });

  describe("watching", () => {
    it("finds every lie that is still open to dispute, and leaves right results alone", async () => {
      await dueBattles(0);
      await settleAll(world);
      await dueBattles(0, 1, 2);
      await settleAll(world, 1);
      await passTime(world, 3000);
      expect(await watch()).to.deep.equal([]);
      expect(deeds().map(({ overturned }) => overturned)).to.deep.equal([[2], [3], [4]]);
      expect(await statuses(1)).to.deep.equal(["settled"]);
      const earned = await readCredit(world.connection, accountOf("watcher").address);
      expect(earned).to.equal((3n * world.deployment.parameters.slash) / 2n);
    });

    it("disputes and resolves the other battles when a request about one fails", async () => {
      await dueBattles(0, 1);
      await settleAll(world, 4);
      await dueBattles(0, 1);
      await passTime(world, 900);
      tamperWithReferee(() => ({ result: "0x" }));
      expect(await watch({ resolve: true })).to.deep.equal(["rpc", "rpc"]);
      expect(await statuses(1, 2, 3, 4)).to.deep.equal(["settled", "overturned", "open", "resolved"]);
    });

    it("does not try battle after battle when no node answers", async () => {
      await dueBattles(0, 0);
      await settleAll(world, 4);
      const referee = world.deployment.referees["classic/1"]!.toLowerCase();
      proxy.traps.add(({ params }) =>
        Promise.resolve((params[0] as any)?.to?.toLowerCase() === referee ? "hang-up" : undefined),
      );
      expect(await watch()).to.deep.equal(["rpc"]);
    });

    it("comes before a keeper's own work", async () => {
      await dueBattles(0);
      await settleAll(world, 4);
      await enterPlayers(world, FOUR);
      await keep();
      expect(deeds().map(({ action }) => action)).to.deep.equal(["dispute", "batch"]);
    });

    it("goes on for a keeper that was removed, with the arena paused", async () => {
      await dueBattles(0);
      await settleAll(world, 4);
      await admin("removeKeeper", KEEPER);
      await admin("pause");
      expect(await keep()).to.deep.equal(["not-keeper"]);
      expect(await statuses(1)).to.deep.equal(["overturned"]);
    });

    it("resolves an abandoned battle after the grace period, and voids one with no round in the end", async () => {
      await dueBattles(0);
      await watch({ resolve: true });
      await passTime(world, 900);
      await watch();
      expect(await statuses(1)).to.deep.equal(["open"]);
      await watch({ resolve: true });
      await dueBattles(0);
      await passTime(world, VOID_AFTER_SECONDS);
      await watch({ resolve: true, relays: [] });
      expect(await statuses(1, 2)).to.deep.equal(["resolved", "voided"]);
    });
  });

  it("serves around a league that it does not know, and reports the results there that it cannot check", async () => {
    const artifact = new URL("../../artifacts/contracts/test/RogueReferee.sol/RogueReferee.json", import.meta.url);
    const { abi, bytecode } = JSON.parse(readFileSync(artifact, "utf8"));
    const hash = await deployContract(world.admin, { abi, bytecode, args: [1, 1], chain: null });
    const address = (await confirmed(world.node, hash)).contractAddress!;
    await admin("addLeague", address);
    expect(await keep()).to.deep.equal(["idle-unknown-league"]);

    await dueBattles(3, 0);
    await enterPlayers(world, FOUR, 3);
    expect(await keep()).to.deep.equal(["unknown-league"]);
    expect(await statuses(1, 2, 3)).to.deep.equal(["open", "settled"]);
    expect(await readQueue(world.connection)).to.have.length(4);

    const liar = await world.fundedWallet(developmentKey(LOCAL_ROLES.cheat));
    const [{ fingerprint }] = await readBattles(world.connection, [1]);
    await send(liar, arenaCall(world.deployment, "settle", [[], [{ battleId: 1, fingerprint, verdict: 0 }]]));
    await writeContract(world.admin, { abi, address, functionName: "decree", args: [5], chain: null });
    expect(await watch()).to.deep.equal(["unknown-league"]);
    expect(await statuses(1)).to.deep.equal(["settled"]);
  });

  it("disputes, resolves and voids around a Referee of unknown code that answers nothing", async () => {
    await dueBattles(0, 1);
    await settleAll(world, 4);
    await dueBattles(0, 1);
    await passTime(world, 900);
    const address = world.deployment.referees["gauntlet/1"]!;
    await world.node.setCode({ address, bytecode: "0x00" });
    expect(await watch({ resolve: true })).to.deep.equal(["unknown-league", "unknown-league"]);
    expect(await statuses(1, 2, 3, 4)).to.deep.equal(["overturned", "settled", "resolved", "open"]);
    await passTime(world, VOID_AFTER_SECONDS);
    expect(await watch({ resolve: true })).to.deep.equal([]);
    expect(await statuses(4)).to.deep.equal(["voided"]);
  });

  it("does not serve a Referee that has a known name and other code", async () => {
    const genuine = await getCode(world.node, { address: world.deployment.referees["classic/1"] });
    const impostor = `0x${"1".repeat(40)}` as const;
    await world.node.setCode({ address: impostor, bytecode: `${genuine!}00` });
    await admin("addLeague", impostor);
    expect((await readOverview(world.connection)).leagues.map(({ rules }) => rules)).to.deep.equal([
      ...["classic/1", "gauntlet/1", "war/1"],
      "unverified classic/1",
    ]);

    await enterPlayers(world, FOUR, 3);
    expect(await keep()).to.deep.equal(["unknown-league"]);
    expect(await readQueue(world.connection)).to.have.length(4);
  });

  it("as a service, backs off while the node is down, logs that once, and carries on", async () => {
    await enterPlayers(world, FOUR);
    const stop = new AbortController();
    const sleeps: number[] = [];
    proxy.traps.add(() => Promise.resolve("hang-up"));
    const sleep = (ms: number) => {
      if (sleeps.push(ms) === 8) proxy.traps.clear();
      if (sleeps.length === 9) stop.abort();
      return Promise.resolve();
    };
    await keep({ once: false, signal: stop.signal, intervalMs: 2000, clock: { now: () => 0, sleep } });
    expect(sleeps).to.deep.equal([500, 1000, 2000, 4000, 8000, 16_000, 30_000, 30_000, 2000]);
    expect(logged.lines.map(({ problem, action, ended }) => problem ?? action ?? `${ended} ended`)).to.deep.equal([
      "rpc",
      "batch",
      "rpc ended",
    ]);
    expect((await readOverview(world.connection)).openBattleCount).to.equal(1);
  });
});
