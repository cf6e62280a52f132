import { expect } from "chai";
import { type Hex, parseEther, toHex } from "viem";
import { getBalance } from "viem/actions";
import { readOverview, type Wallet } from "#client";
import { breakEvenOf, previewKeeper, runKeeper } from "#keeper";
import { createWorld, type LocalChain, startChain, type World } from "#local";
import { deployArena, developmentKey, LOCAL_ROLES } from "#node";
import { costOf } from "../../packages/cli/src/commands/deploy/cost.ts";
import { recordingLog } from "../../packages/keeper/test/doubles.ts";
import { createCrowd } from "../../scripts/faults/crowd.ts";

/** The OP Stack's L1Block, and its slots for the L1's base fee and for the operator's two fees. */
const L1_BLOCK = "0x4200000000000000000000000000000000000015";
const [L1_BASE_FEE, OPERATOR_FEES] = [1, 8];

describe("a keeper on an OP Stack chain", () => {
  let world: World;
  let wallet: Wallet;
  let snapshot: Hex;
  let logged: ReturnType<typeof recordingLog>;
  let chain: LocalChain;

  before(async () => {
    chain = await startChain(0, { chainType: "op" });
    world = await createWorld(chain.url, { margin: 300, gracePeriod: 900 });
    wallet = await world.fundedWallet(developmentKey(LOCAL_ROLES.cronKeeper));
    await (await createCrowd(world, Array(8).fill(0))).enter(8);
  });
  beforeEach(async () => {
    snapshot = await world.node.snapshot();
    logged = recordingLog();
  });
  afterEach(() => world.node.revert({ id: snapshot }));
  after(() => world.close().then(chain.close));

  const setSlot = (index: number, value: bigint) =>
    world.node.setStorageAt({ address: L1_BLOCK, index, value: toHex(value, { size: 32 }) });
  const setOperatorFee = (constant: bigint, scalar = 0n) => setSlot(OPERATOR_FEES, (scalar << 64n) | constant);
  const balance = () => getBalance(world.node, wallet.account);
  const battleCount = async () => (await readOverview(world.connection)).battleCount;
  const settings = () => ({ deployment: world.deployment, log: logged.log, lowBalance: 0n });
  const keep = (more = {}) => runKeeper({ ...settings(), wallet, once: true, ...more });

  it("foresees and logs all that its balance loses", async () => {
    await setSlot(L1_BASE_FEE, 10n ** 13n);
    await setOperatorFee(parseEther("0.01"), 4_000_000_000n);
    const { jobs } = await previewKeeper({ ...settings(), client: wallet, address: wallet.account.address });
    const before = await balance();
    await keep();
    const lost = before - (await balance());
    expect(lost > parseEther("0.01")).to.equal(true);
    expect(parseEther(logged.lines.find(({ action }) => action).spent)).to.equal(lost);
    expect(Number(jobs[0]!.cost) / Number(lost)).to.be.within(0.95, 1.25);
  });

  it("foresees a deployment's fees, and asks the deployer for them", async () => {
    await setSlot(L1_BASE_FEE, 10n ** 13n);
    await setOperatorFee(parseEther("0.01"));
    const { parameters, drand, relays } = world.deployment;
    const plan = { parameters, drand, relays };
    const { gas, gasPrice, rollupFees, needed } = await costOf(wallet, (options) =>
      deployArena(wallet, { ...plan, ...options }),
    );
    const before = await balance();
    await deployArena(wallet, plan);
    const lost = before - (await balance());
    expect(Number(gas * gasPrice + rollupFees) / Number(lost)).to.be.within(0.9, 1.1);
    expect([rollupFees > lost / 2n, needed > lost]).to.deep.equal([true, true]);
  });

  it("waits for profit when only the operator's fee makes a loss", async () => {
    await setOperatorFee(parseEther("0.01"));
    await keep({ waitForProfit: true });
    expect(await battleCount()).to.equal(0);
    await setOperatorFee(0n);
    await keep({ waitForProfit: true });
    expect(await battleCount()).to.equal(8);
  });

  it("breaks even at a lower gas price for those fees", async () => {
    const { keeperShare } = world.deployment.parameters;
    const price = async () => Number((await breakEvenOf(world.deployment, world.connection)).live.alone);
    const before = await price();
    // A battle takes two transactions.
    await setOperatorFee(keeperShare / 4n);
    expect((await price()) / before).to.be.closeTo(0.5, 0.02);
    await setOperatorFee(keeperShare);
    expect(await price()).to.equal(0);
  });

  it("cuts a batch to what the balance covers after that fee", async () => {
    await setOperatorFee(parseEther("0.01"));
    await world.node.setBalance({ address: wallet.account.address, value: parseEther("0.011") });
    const problems = await keep();
    expect(await battleCount(), JSON.stringify(problems)).to.be.within(1, 7);
  });
});
