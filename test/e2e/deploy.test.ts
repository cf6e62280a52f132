import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { expect } from "chai";
import { type Address, createWalletClient, http, parseEther, parseGwei, toHex } from "viem";
import { privateKeyToAddress } from "viem/accounts";
import { getBlock, getTransactionCount, sendTransaction } from "viem/actions";
import { NEWEST_LEAGUES } from "#rules";
import {
  type Deployment,
  parseDeployment,
  PUBLIC_PARAMETERS,
  QUICKNET,
  readKeeper,
  readOverview,
  readPendingAdmin,
} from "#client";
import {
  beaconCreation,
  createdAddress,
  creationData,
  deployArena,
  type DeployOptions,
  type DeployProgress,
  explainFailure,
  openRpc,
  transact,
} from "#node";
import { stepRunner } from "#node/steps";
import { costOf } from "../../packages/cli/src/commands/deploy/cost.ts";
import { nextCommands } from "../../packages/cli/src/commands/deploy/run.ts";
import { planOf, requirePrecompiles } from "../../packages/cli/src/commands/deploy/plan.ts";
import { startProxy, type Trap } from "../../scripts/faults/proxy.ts";
import { earlyReceipts, indexing, zeroTip } from "../support/node-troubles.ts";
import { fakeClock } from "../../packages/keeper/test/doubles.ts";
import {
  ownKey,
  PUBLIC_CHAIN_ID,
  rejectionOf,
  runBare,
  runHere,
  scratchFolder,
  startPublicChain,
} from "../support/operator.ts";
import { until } from "../support/until.ts";

const [keeper, multisig] = [privateKeyToAddress(ownKey("keeper")), privateKeyToAddress(ownKey("multisig"))];
const PLAN = { parameters: PUBLIC_PARAMETERS, drand: QUICKNET, relays: [], keepers: [keeper], admin: multisig };
/** Six contracts, six libraries, a Referee for each league, the keeper, and the offer. */
const STEPS = 6 + 6 + NEWEST_LEAGUES.length + 2;

const costOfPlan = (wallet: any) => costOf(wallet, (options) => deployArena(wallet, { ...PLAN, ...options }));

describe("deploying", () => {
  let chain: Awaited<ReturnType<typeof startPublicChain>>;
  before(async () => (chain = await startPublicChain()));
  afterEach(() => chain.node.setAutomine(true));
  after(() => chain.close());

  const sent = (address: Address, blockTag: "latest" | "pending" = "latest") =>
    getTransactionCount(chain.node, { address, blockTag });

  async function expectWhole(deployment: Deployment, transactions = STEPS) {
    const connection = { client: chain.node, deployment };
    expect((await readOverview(connection)).leagues.map(({ rules }) => rules)).to.deep.equal(
      NEWEST_LEAGUES.map(({ rules }) => rules),
    );
    expect((await readKeeper(connection, keeper)).admitted).to.equal(true);
    expect(await readPendingAdmin(connection)).to.equal(multisig);
    expect(await sent(deployment.deployer)).to.equal(transactions);
  }

  describe("deployArena, interrupted", () => {
    /** A deployment whose runs share their progress, and lose their node at the moment that a test chooses. */
    async function resumable(name: string) {
      const wallet = await chain.fundedWallet(ownKey(name));
      let progress: DeployProgress | undefined;
      const options = (): DeployOptions => ({ ...PLAN, progress, onProgress: (next) => (progress = next) });
      async function runUntilSend(moment: "before" | "after") {
        let isLost = false;
        const request = async (asked: any) => {
          if (isLost) throw new Error("Interrupted");
          if (asked.method !== "eth_sendRawTransaction") return wallet.request(asked);
          isLost = true;
          if (moment === "after") await wallet.request(asked);
          throw new Error("Interrupted");
        };
        const error = await rejectionOf(deployArena({ ...wallet, request } as any, options()));
        expect(error.message).to.include("Interrupted");
      }
      const hashesOf = (step: string) => progress!.attempts[step]!.hashes;
      return { wallet, runUntilSend, hashesOf, finish: () => deployArena(wallet, options()) };
    }

    it("sends each step once, though stopped before and after every one", async () => {
      const { runUntilSend, finish } = await resumable("every step");
      for (let step = 0; step < STEPS; step++)
        for (const moment of ["before", "after"] as const) await runUntilSend(moment);
      await expectWhole(await finish());
    });

    it("sends a dropped transaction again, and takes a new nonce if another used the old one", async () => {
      const { wallet, runUntilSend, hashesOf, finish } = await resumable("dropped");
      await chain.node.setAutomine(false);
      await runUntilSend("after");
      await chain.node.dropTransaction({ hash: hashesOf("deploy Beacon")[0]! });
      await chain.node.setAutomine(true);
      await runUntilSend("after");
      await runUntilSend("before");
      // It creates a contract at the very address where the Artwork was to be.
      await sendTransaction(wallet, { data: "0x60016000f3" });
      await expectWhole(await finish(), STEPS + 1);
    });

    it("outbids a pending transaction that the base fee has left behind", async () => {
      const { runUntilSend, hashesOf, finish } = await resumable("outbid");
      await chain.node.setAutomine(false);
      await runUntilSend("after");
      await chain.node.setNextBlockBaseFeePerGas({ baseFeePerGas: parseGwei("50") });
      await chain.node.mine({ blocks: 1 });
      await runUntilSend("after");
      await chain.node.mine({ blocks: 1 });
      expect((await getBlock(chain.node)).transactions).to.deep.equal([hashesOf("deploy Beacon")[1]]);
      await chain.node.setAutomine(true);
      await expectWhole(await finish());
    });
  });

  describe("through a node that misbehaves", () => {
    const running: { close(): unknown }[] = [];
    after(() => Promise.all(running.map((proxy) => proxy.close())));

    /** With no failover, so that the sender alone has to cope. */
    async function walletBehind(name: string, ...traps: Trap[]) {
      const { account, chain: id } = await chain.fundedWallet(ownKey(name));
      const proxy = await startProxy({ rpcUrl: chain.url, beaconUrl: "" });
      running.push(proxy);
      traps.forEach((trap) => proxy.traps.add(trap));
      return createWalletClient({ account, chain: id, transport: http(proxy.url, { retryCount: 0, timeout: 60_000 }) });
    }

    it("sends each step once, despite an index that lags, early receipts and a refused zero tip", async () => {
      await expectWhole(await deployArena(await walletBehind("troubled", zeroTip, indexing(1), earlyReceipts()), PLAN));
    });

    /** Its first estimates are this share of the gas that is needed. */
    function underestimating(share: number, times: number): Trap {
      return async (request, forward) => {
        if (request.method !== "eth_estimateGas" || times-- <= 0) return undefined;
        return { body: { result: toHex(Math.floor(share * Number(((await forward(request)) as any).body.result))) } };
      };
    }
    /** It stores five words, so most of its gas is spent after it is mined. */
    const CREATION = { data: "0x60016000556001600155600160025560016003556001600455" } as const;

    it("needs no second transaction when the gas needed rises by 1%", async () => {
      const wallet = await walletBehind("slight rise", underestimating(0.99, Infinity));
      expect((await transact(wallet, CREATION, { nonce: 0 })).status).to.equal("success");
    });

    it("estimates again when the node refuses the gas limit", async () => {
      const wallet = await walletBehind("refused gas", underestimating(0.1, 1));
      expect((await transact(wallet, CREATION, { nonce: 0, clock: fakeClock() })).status).to.equal("success");
      expect(await sent(wallet.account.address)).to.equal(1);
    });

    it("estimates again, and repeats a step that ran out of gas", async () => {
      const wallet = await walletBehind("out of gas", underestimating(0.6, 1));
      const run = stepRunner(wallet, {}, { onAttempts: () => undefined });
      expect((await run("deploy", CREATION)).status).to.equal("success");
      expect(await sent(wallet.account.address)).to.equal(2);
    });

    it("asks the node what a deployment costs", async () => {
      const fivefold: Trap = async (request, forward) => {
        if (request.method !== "eth_estimateGas") return undefined;
        return { body: { result: toHex(5 * Number(((await forward(request)) as any).body.result)) } };
      };
      const dear = await walletBehind("dear", fivefold);
      const [usual, raised] = [await costOfPlan(await chain.fundedWallet(ownKey("usual"))), await costOfPlan(dear)];
      expect(Number(raised.gas) / Number(usual.gas)).to.be.closeTo(5, 0.001);
    });

    it("waits for the receipt of a used nonce, and never calls that transaction unsent", async () => {
      let hidden = 3;
      const lagging: Trap = ({ method }) =>
        Promise.resolve(
          method === "eth_getTransactionReceipt" && hidden-- > 0 ? { body: { result: null } } : undefined,
        );
      const wallet = await walletBehind("lagging", lagging);
      const pay = (nonce: number, pace = 1) => {
        const fake = fakeClock();
        return transact(
          wallet,
          { to: keeper, data: "0x", value: 1n },
          { nonce, clock: { ...fake, sleep: (ms) => fake.sleep(pace * ms) } },
        );
      };
      expect((await pay(0)).status).to.equal("success");
      hidden = Infinity;
      expect(explainFailure(await rejectionOf(pay(1, 100)))).to.deep.equal({
        message: "The account's nonce 1 is used, but the node shows no receipt for this transaction.",
        exitCode: 75,
      });
      expect(await sent(wallet.account.address)).to.equal(2);
    });
  });

  describe("its checks", () => {
    const plan = (flags: object, isLocal = false) => planOf({ beacon: "quicknet", ...flags }, isLocal);

    it("refuses unsafe parameters and the development beacon on a public chain", () => {
      const short = { margin: 14, disputeWindow: 599, gracePeriod: 59, slash: parseEther("0.0019") };
      for (const [name, value] of Object.entries(short)) {
        expect(() => plan({ [name]: value }), name).to.throw(/unsafe[^]*Raise --/);
        expect(plan({ [name]: value }, true).parameters).to.include({ [name]: value });
      }
      for (const [name, value] of Object.entries({ poolFloor: 255, priceNotice: 604_799 })) {
        expect(() => plan({ [name]: value }), name).to.throw(new RegExp(`unsafe[^]*Raise --.* at least ${value + 1}`));
        expect(plan({ [name]: value }, true).parameters).to.include({ [name]: value });
      }
      expect(() => plan({ beacon: "development" })).to.throw("for the local chain only");
    });

    it("refuses on any chain what the contract would", () => {
      expect(() => plan({ starterPrice: parseEther("0.0016") }, true)).to.throw("Four times --entry-fee");
      for (const slash of [0n, parseEther("1")]) expect(() => plan({ slash }, true)).to.throw("--slash must be");
    });

    it("refuses a mistyped address, and keeps a relay's API key out of the record", () => {
      expect(() => plan({ admin: multisig.replace(/[a-f]/, (digit) => digit.toUpperCase()) })).to.throw("checksum");
      expect(plan({ relay: ["http://a.test/Key12345,http://b.test"] }).relays).to.deep.equal(["http://b.test"]);
    });

    it("names the new arena, and repeats what was typed but no API key, in the commands that come next", () => {
      const typed = { dotenv: "my env", rpcUrl: ["http://a.test", "http://b.test/?key=1"], keystore: "admin.json" };
      const where = "--deployment v2.json --dotenv 'my env' --rpc-url http://a.test --rpc-url URL";
      expect(nextCommands(plan({}), "v2.json", typed)).to.deep.equal([
        `arena admin keeper admit ADDRESS --keystore admin.json ${where}`,
        `arena admin bond post ADDRESS ${where}`,
        `arena status ${where}`,
      ]);
    });

    it("foretells the gas to within a tenth", async () => {
      const wallet = await chain.fundedWallet(ownKey("cost"));
      const { gas } = await costOfPlan(wallet);
      const { firstBlock } = await deployArena(wallet, PLAN);
      const blocks = Array.from({ length: STEPS }, (_, step) =>
        getBlock(wallet, { blockNumber: BigInt(firstBlock + 1 + step) }),
      );
      const used = (await Promise.all(blocks)).reduce((sum, { gasUsed }) => sum + Number(gasUsed), 0);
      expect(Number(gas)).to.be.closeTo(used, used / 10);
    });

    it("refuses a chain from before the BLS precompiles", async () => {
      const old = await startPublicChain("cancun");
      const error = await rejectionOf(openRpc([old.url]).then(requirePrecompiles)).finally(old.close);
      expect(error.message).to.include("lacks the BLS12-381 precompiles");
    });
  });

  describe("arena deploy", () => {
    const folder = scratchFolder();
    const key = ownKey("deployer");
    const deployer = privateKeyToAddress(key);
    const record = () => folder.file(`deployments/chain-${PUBLIC_CHAIN_ID}.json`);
    const deploy = (flags: string) =>
      runBare("bin/arena.js", `deploy --keeper ${keeper} --admin ${multisig} ${flags}`, folder.path);
    before(() =>
      writeFileSync(folder.file(".env"), `ARENA_RPC_URL="${chain.url}"\r\nARENA_PRIVATE_KEY = ${key.slice(2)}\r\n`),
    );

    it("sends nothing without funds, in a dry run, or without consent", async () => {
      const poor = await deploy("--yes");
      expect(poor.stderr).to.match(/holds 0 ETH, and needs 0\.\d+ ETH/);
      await chain.fundedWallet(key);
      const [dry, unasked] = await Promise.all([deploy("--dry-run --margin 45"), deploy("--margin 45")]);
      expect(dry.stdout).to.match(/Entry fee +0\.0005 ETH[^]*Margin +45 s[^]*Cost +about 0\.\d+ ETH/);
      expect([poor.code, dry.code, unasked.code]).to.deep.equal([78, 0, 78]);
      expect(unasked.stderr).to.include("add --yes");
      expect([await sent(deployer, "pending"), existsSync(folder.file("deployments"))]).to.deep.equal([0, false]);
    });

    for (const [release, settings] of [
      [1, {}],
      [2, { patience: "300" }],
    ] as const) {
      it(`does not finish what release ${release} began, and says what that deployed`, async () => {
        const key = ownKey(`veteran ${release}`);
        const wallet = await chain.fundedWallet(key);
        let attempts = {};
        const run = stepRunner(wallet, attempts, { onAttempts: (next) => (attempts = next) });
        const beacon = createdAddress(await run("deploy Beacon", { data: creationData(beaconCreation(QUICKNET)) }));
        attempts = { ...attempts, "deploy Artwork": { nonce: 1, hashes: [`0x${"1".repeat(64)}`] } };
        const journal = JSON.stringify({ version: 1, settings, firstBlock: 0, attempts });
        writeFileSync(folder.file("old.json.journal"), journal);

        const flags = ["--yes", "--deployment", folder.file("old.json"), "--dotenv", folder.file(".env")];
        const { name, message } = await rejectionOf(runHere(["deploy", ...flags], { ARENA_PRIVATE_KEY: key }));
        expect(message).to.include(`These steps are done: deploy Beacon at ${beacon}.`);
        expect(message).to.include(`with release ${release} to finish that arena, or delete the journal`);
        expect([name, await sent(wallet.account.address)]).to.deep.equal(["NeedsPersonError", 1]);
        expect(readFileSync(folder.file("old.json.journal"), "utf8")).to.equal(journal);
      });
    }

    it("finishes after SIGKILL with a transaction pending, and then keeps its record", async () => {
      await chain.node.setAutomine(false);
      const killed = deploy("--yes");
      await until(async () => killed.child.exitCode !== null || (await sent(deployer, "pending")) === 1);
      killed.child.kill("SIGKILL");
      await killed;
      expect(JSON.parse(readFileSync(`${record()}.journal`, "utf8"))).to.include({ version: 2 });
      expect((await deploy("--yes --bond 1")).stderr).to.include("was begun with another --bond");

      const resumed = deploy("--yes");
      await until(() => resumed.output.stderr.includes("deploy Beacon") || resumed.child.exitCode !== null);
      await chain.node.mine({ blocks: 1 });
      await chain.node.setAutomine(true);
      // The next step may have been sent between the two.
      await chain.node.mine({ blocks: 1 });
      const { code, stderr } = await resumed;
      expect(code, stderr).to.equal(0);
      const text = readFileSync(record(), "utf8");
      await expectWhole(parseDeployment(JSON.parse(text)));
      expect(existsSync(`${record()}.journal`)).to.equal(false);

      expect((await deploy("--yes")).stderr).to.include("is never overwritten");
      expect([readFileSync(record(), "utf8"), await sent(deployer)]).to.deep.equal([text, STEPS]);
    });
  });
});
