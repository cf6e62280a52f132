import { expect } from "chai";
import {
  encodeFunctionData,
  getAbiItem,
  type Hex,
  parseEther,
  parseGwei,
  parseTransaction,
  toFunctionSelector,
  toHex,
} from "viem";
import { estimateGas, getBlock, getTransactionCount, sendTransaction } from "viem/actions";
import {
  arenaCall,
  askArena,
  countOpenBattles,
  cupsAbi,
  gasFiguresOf,
  lensAbi,
  readBattles,
  readOpenBattles,
  readQueue,
  send,
  startCall,
  timeOfRound,
  transferCall,
  withHeadroom,
} from "#client";
import { previewKeeper } from "#keeper";
import { buy, enter, unlock } from "#local";
import { developmentKey, explainFailure, LOCAL_ROLES } from "#node";
import { describePreview, stringifyPreview } from "../../packages/cli/src/commands/keeper/report.ts";
import { createCrowd } from "../../scripts/faults/crowd.ts";
import {
  admin,
  codes,
  dueBattles,
  dueEchoBattles,
  enterTickets,
  FOUR,
  keep,
  KEEPER,
  logged,
  loggedEffects,
  options,
  proxy,
  recordRequests,
  removeRival,
  statuses,
  tamperWithReplay,
  useKeeperRig,
  world,
} from "../support/keeper-rig.ts";
import { chainTime, enterPlayers, passTime, player, startAll, settleAll } from "../support/world.ts";

/** The local chain under a public chain's id, in the record and in the node's answer. */
function asPublicChain() {
  proxy.traps.add(({ method }) =>
    Promise.resolve(method === "eth_chainId" ? { body: { result: "0x2105" } } : undefined),
  );
  return { client: options().wallet, deployment: { ...world.deployment, chainId: 0x2105 } };
}

describe("the keeper, on a chain", () => {
  useKeeperRig();

  it("settles and starts both kinds in one transaction, in every league, with results that stand", async () => {
    // Their results fill a pool.
    await dueEchoBattles(4);
    await settleAll(world);
    await dueBattles(0, 1, 2);
    for (const league of [0, 1, 2]) await dueEchoBattles(5, league);
    await enterPlayers(world, FOUR);
    await enterTickets("now", 1);
    expect(await keep()).to.deep.equal([]);
    const ids = Array.from({ length: 18 }, (_, index) => index + 5);
    expect(loggedEffects()).to.have.length(1);
    expect(loggedEffects()[0]).to.deep.include({
      settled: ids,
      started: [23, 24],
      echoes: [...ids.slice(3), 24],
      msg: "Settled 18 battles (15 against echoes), started 2 battles (1 against echoes)",
    });
    const echoes = await readBattles(world.connection, ids.slice(3));
    const truths = await askArena(
      world.connection,
      echoes.map((battle) => ({ battle, seed: battle.seed! })),
    );
    expect(echoes.map(({ result }) => result!.verdict)).to.deep.equal(truths);
    expect(echoes.some(({ echo }) => echo!.origins!.some(Boolean))).to.equal(true);
  });

  it("waits for a round that is seconds away, and for no other", async () => {
    await enterPlayers(world, FOUR);
    await keep();
    expect(await statuses(1)).to.deep.equal(["open"]);
    await passTime(world, 270);
    await keep();
    expect(await statuses(1)).to.deep.equal(["settled"]);
  });

  it("starts a patient ticket only when its patience is over, and says so in a dry run", async () => {
    await passTime(world, 1);
    const [patient] = await enterTickets("patient", 1);
    const [now] = await enterTickets("now", 1);
    const dry = await previewKeeper({ ...options(), client: world.node, address: KEEPER });
    expect(describePreview(dry)).to.match(
      /Would start 1 echo battle,.*\n {2}start \w+ \w+ #2 against echoes\n\w+ \w+ #1 waits: .* 3 more owners, or it fights echoes in \d+ s/,
    );
    const { transactions, waiting } = JSON.parse(stringifyPreview(dry));
    expect([transactions[0].echoTickets, waiting.tickets[0].mode]).to.deep.equal([[now], "patient"]);
    await keep();
    expect((await readQueue(world.connection)).map(({ id }) => id)).to.deep.equal([patient]);
    await passTime(world, world.deployment.parameters.patience);
    await keep();
    expect(await readQueue(world.connection)).to.deep.equal([]);
  });

  it("settles around a stranger's battle, whose round is later, and then that one", async () => {
    const tickets = await enterTickets("now", 1);
    await passTime(world, 900);
    await send(await player(world, "stranger"), startCall(world.deployment, [tickets]));
    await dueEchoBattles(1);
    expect([await keep(), await statuses(1, 2)]).to.deep.equal([[], ["open", "settled"]]);
    await passTime(world, 900);
    expect([await keep(), await statuses(1, 2)]).to.deep.equal([[], ["settled", "settled"]]);
  });

  it("goes by the chain's time, however many blocks pass", async () => {
    await enterPlayers(world, FOUR);
    await startAll(world);
    const timestamp = BigInt(await chainTime(world));
    for (let block = 0; block < 310; block++)
      await world.node.request({ method: "evm_mine", params: [toHex(timestamp)] });
    await keep();
    expect(loggedEffects()).to.deep.equal([]);
  });

  it("reads only views, all of one block", async () => {
    await dueBattles(0);
    await removeRival();
    const head = toHex((await getBlock(world.node)).number);
    const requests = recordRequests();
    await keep();
    const planning = requests.slice(
      0,
      requests.findIndex(({ method }) => method === "eth_sendRawTransaction"),
    );
    // The comparison of code comes before any pass, and asks Cups for its leagues, which never change.
    const leaguesOfCups = encodeFunctionData({ abi: cupsAbi, functionName: "leagues" });
    const ofState = planning
      .filter(({ method }) => /call|estimateGas|Balance|TransactionCount/.test(method))
      .filter(({ params }) => (params[0] as any).data !== leaguesOfCups);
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
    expect(loggedEffects().flatMap(({ settled = [] }) => settled)).to.have.length(12);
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
        ...asPublicChain(),
        address: KEEPER,
        clock: { now: () => 1000 * (time + lag), sleep: () => Promise.resolve() },
      });
    expect((await preview(0)).jobs).to.have.length(1);
    const late = await preview(300);
    expect([late.jobs, codes(late.problems)[0]]).to.deep.equal([[], "clock-lag"]);
  });

  for (const [what, change] of Object.entries({
    differs: (result: Hex) => ({ result: `${result.slice(0, 193)}${Number(result[193]) ^ 1}${result.slice(194)}` }),
    reverts: () => ({ error: { code: 3, message: "execution reverted", data: "0x" } }),
  })) {
    it(`refuses a battle whose Referee ${what}, says so, and settles the rest`, async () => {
      await dueBattles(0, 1);
      await dueEchoBattles(1);
      tamperWithReplay(1, change);
      expect(await keep()).to.deep.equal(["referee-differs"]);
      expect(await statuses(1, 2, 3)).to.deep.equal(["open", "settled", "settled"]);
      expect(logged.lines.filter(({ level }) => level === 50).map(({ msg }) => msg)).to.match(
        /^Refusing to settle battle 1 /,
      );
    });
  }

  describe("when the chain reorganises between two of its reads", () => {
    /** Opens a battle that is due, and orphans it just as its Referee is asked. */
    async function orphanedWhileRead() {
      const fork = await world.node.snapshot();
      await dueBattles(0);
      const { number: height } = await getBlock(world.node);
      const selector = toFunctionSelector(getAbiItem({ abi: lensAbi, name: "verdictsOf" }));
      const reorg = { hasHappened: false };
      proxy.traps.add(async ({ params }) => {
        if (reorg.hasHappened || !(params[0] as any)?.data?.startsWith(selector)) return undefined;
        reorg.hasHappened = true;
        await world.node.revert({ id: fork });
        while ((await getBlock(world.node)).number < height) await world.node.mine({ blocks: 1 });
        return undefined;
      });
      return reorg;
    }

    for (const hasWork of [false, true]) {
      it(`calls for no person in a pass that has ${hasWork ? "something" : "nothing"} to send`, async () => {
        // Its patience ends while the battle waits for its round.
        if (hasWork) await enterTickets("patient", 1, 1);
        const reorg = await orphanedWhileRead();
        expect(await keep()).to.deep.equal([]);
        expect(logged.lines.filter(({ problem }) => problem)).to.deep.equal([]);
        expect(reorg.hasHappened).to.equal(true);
      });
    }

    it("ends a dry run as a fault that may pass", async () => {
      await orphanedWhileRead();
      const preview = previewKeeper({ ...options(), client: options().wallet, address: KEEPER });
      expect(await preview.catch(explainFailure)).to.include({ exitCode: 75 });
    });
  });

  it("takes a node's own trouble for no verdict of the Referee, and settles the rest", async () => {
    await dueBattles(0, 1);
    tamperWithReplay(1, () => ({ error: { code: -32603, message: "out of memory" } }));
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

  for (const [mode, digits] of [
    ["live", FOUR],
    ["now", [1]],
  ] as const) {
    it(`leaves gas for ${mode} tickets that come back in larger squads and with alike tags, just ahead of it`, async () => {
      const { deployment, node } = world;
      // A pool's first battle pays for its word, which would hide the rise.
      if (mode === "now") await dueEchoBattles(1).then(keep);
      const players = [];
      for (const digit of digits) {
        const [alike, wallet] = [await unlock(world, `0x${String(digit).repeat(36)}0000`), await player(world, digit)];
        const mates = await buy(world, alike, 2);
        players.push({ alike, mates, wallet, center: await enter(world, wallet, { league: 0, mode }) });
      }
      const [{ call, gas }] = (await previewKeeper({ ...options(), client: node, address: KEEPER })).jobs;
      const estimate = () => estimateGas(node, { ...call, account: KEEPER });
      const before = await estimate();
      for (const { alike, mates, center, wallet } of players) {
        const { address } = wallet.account;
        await send(wallet, arenaCall(deployment, "leaveQueue", [center, address]));
        await send(wallet, transferCall(deployment, address, alike, center));
        await enter(world, alike, { league: 2, squad: [center, ...mates], mode });
      }
      const after = await estimate();
      expect(after > withHeadroom(before)).to.equal(true);
      // The fifth that every limit has does not count: in a large batch it comes to little for each foursome.
      expect(after - before <= gas - withHeadroom(before) - gasFiguresOf(world.deployment).spareOfBatch).to.equal(true);
      await sendTransaction(options().wallet, { ...call, gas, chain: null });
      expect((await readOpenBattles(world.connection)).map(({ league }) => league)).to.deep.equal([2]);
    });
  }

  it("counts the time since the newest block, on a public chain that makes none by itself", async () => {
    await enterPlayers(world, FOUR);
    await startAll(world);
    const [{ round }] = await readOpenBattles(world.connection);
    const due = 1000 * timeOfRound(world.deployment.drand, round);
    let now = due - 10_000;
    const clock = { now: () => now, sleep: (ms: number) => Promise.resolve(void (now += ms)) };
    const preview = () => previewKeeper({ ...options(), ...asPublicChain(), address: KEEPER, clock });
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
    expect(loggedEffects()).to.have.length(1);
    expect(await getTransactionCount(world.node, { address: KEEPER })).to.equal(1);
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
      expect(loggedEffects().map(({ skipped }) => skipped)).to.have.members([0, 3]);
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
      expect(loggedEffects().map(({ started }) => started)).to.deep.equal([[1]]);
      expect(await getTransactionCount(world.node, { address: KEEPER })).to.equal(2);
    });

    for (const [what, battles] of [
      ["its work", 1],
      ["an empty transaction", 0],
    ] as const) {
      it(`replaces a stuck transaction with ${what}`, async () => {
        if (battles) await dueBattles(0).then(removeRival);
        const patient = await mineAfter(1);
        const fees = { maxFeePerGas: parseGwei("5"), maxPriorityFeePerGas: parseGwei("3") };
        await sendTransaction(await world.fundedWallet(developmentKey(LOCAL_ROLES.cronKeeper)), {
          to: KEEPER,
          chain: null,
          ...fees,
        });
        expect(await keep({ ...patient, resendMs: 100 })).to.deep.equal([]);
        expect(loggedEffects().map(({ action }) => action)).to.deep.equal([battles ? "batch" : "cancel"]);
        expect(await getTransactionCount(world.node, { address: KEEPER, blockTag: "pending" })).to.equal(1);
      });
    }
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
    expect(await countOpenBattles(world.connection)).to.equal(1);
  });
});
