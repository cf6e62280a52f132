import { expect } from "chai";
import { createHardhatRuntimeEnvironment } from "hardhat/hre";
import { createTestClient, createWalletClient, custom, http, parseEther } from "viem";
import { estimateContractGas, getBlockNumber, writeContract } from "viem/actions";
import { hardhat } from "viem/chains";
import {
  confirmed,
  enterCall,
  enterCupCall,
  isReady,
  NoCupsError,
  readBots,
  readBotsOf,
  readOverview,
  arenaView,
  readQueue,
  sealEntry,
  send,
  stringifyDeployment,
  type TicketMode,
  verifyCup,
} from "#client";
import { attachArena, deployArena, type Provider, type TestArena } from "#local/public";
import { packageRoot } from "#node/package";
import { startAnvil } from "../../../scripts/faults/anvil.ts";
import { rejectionOf } from "../../../test/support/operator.ts";

const ENTRY_FEE = parseEther("0.002");
const [CLASSIC, GAUNTLET, WAR] = [0, 1, 2];

/** As a user's project has it: Hardhat's defaults, and none of our artifacts. */
async function hardhatChain(override = {}) {
  const config = { paths: { artifacts: ".cache/no-artifacts" } };
  const connection = await (
    await createHardhatRuntimeEnvironment(config, {}, packageRoot)
  ).network.create({ override });
  return { provider: connection.provider as Provider, close: () => connection.close() };
}

async function anvilChain() {
  const { url, close } = await startAnvil();
  return { provider: { request: http(url, { retryCount: 0, timeout: 60_000 })({}).request } as Provider, close };
}

const messageOf = async (promise: Promise<unknown>) => (await rejectionOf(promise)).message as string;

for (const [name, start] of Object.entries({ Hardhat: hardhatChain, anvil: anvilChain })) {
  describe(`botarena/testing, on ${name}`, () => {
    let chain: Awaited<ReturnType<typeof start>>;
    let kit: TestArena;
    let snapshot: `0x${string}`;
    const transport = () => custom(chain.provider as any, { retryCount: 0 });
    const node = () => createTestClient({ mode: "hardhat", transport: transport() });

    before(async () => {
      chain = await start();
      kit = await deployArena(chain.provider, { entryFee: ENTRY_FEE, poolFloor: 4 });
    });
    beforeEach(async () => (snapshot = await node().snapshot()));
    afterEach(() => node().revert({ id: snapshot }));
    after(() => chain.close());

    async function user(index = 1) {
      const account = (await createWalletClient({ transport: transport() }).getAddresses())[index]!;
      return createWalletClient({ account, chain: hardhat, transport: transport(), pollingInterval: 20 });
    }

    async function entered(league = CLASSIC, mode: TicketMode = "live", index = 1) {
      const wallet = await user(index);
      const squad = await kit.giveBots(wallet.account.address, league === WAR ? 3 : 1);
      await send(wallet, enterCall(kit.deployment, { league, squad, mode }));
      return squad[0]!;
    }

    it("deploys from the chain's first account, with the terms that were asked for", async () => {
      expect((await readOverview(kit.connection)).admin).to.equal((await user(0)).account.address);
      expect(await arenaView("parameters")(kit.connection)).to.include({ entryFee: ENTRY_FEE, disputeWindow: 3600 });
      expect(await messageOf(deployArena(chain.provider, { margin: 0 }))).to.include("InvalidParameter(margin)");
    });

    for (const [league, mode] of [
      [CLASSIC, "live"],
      [GAUNTLET, "now"],
      [WAR, "patient"],
    ] as const) {
      it(`makes a ${mode} ticket of league ${league} truly win, and another truly lose`, async () => {
        for (const outcome of ["win", "lose"] as const) {
          const { won, reward, battle } = await kit.play(BigInt(await entered(league, mode)), { outcome });
          expect([won, reward !== undefined]).to.deep.equal([outcome === "win", outcome === "win"]);
          expect(battle.echo === undefined).to.equal(mode === "live");
          expect(await messageOf(kit.dispute(battle.id)))
            .to.include(`ResultIsRight(${battle.id})`)
            .and.not.include("RPC");
        }
        expect(await readQueue(kit.connection)).to.deep.equal([]);
      });
    }

    it("tells lies that a dispute overturns, with the same keeper again", async () => {
      const { address } = (await user()).account;
      for (const outcome of ["win", "lose"] as const) {
        const { won, battle } = await kit.lie(await entered(GAUNTLET), { outcome });
        expect(won).to.equal(outcome === "win");
        const { status, result } = await kit.dispute(battle.id);
        const [reward] = await readBots(kit.connection, [result!.reward]);
        expect([status, reward!.owner === address]).to.deep.equal(["overturned", outcome === "lose"]);
      }
    });

    it("names our errors, and skips a cooldown and a window", async () => {
      const [wallet, bot] = [await user(), await entered()];
      expect(await messageOf(kit.skipCooldown(bot))).to.include("is entered");
      await kit.play(bot);
      const args = [wallet.account.address, kit.deployment.deployer, BigInt(bot)] as const;
      // As a user's own contract has it: an ABI that lacks our errors.
      const abi = kit.bots.abi.filter(({ type }) => type !== "error");
      const transfer = { ...kit.bots, abi, functionName: "transferFrom", args } as any;
      expect(await messageOf(estimateContractGas(wallet, transfer))).to.include(`custom error 'BotLocked(${bot})'`);

      await kit.skipCooldown(bot);
      const [[rested], { time }] = [await readBots(kit.connection, [bot]), await readOverview(kit.connection)];
      expect([isReady(rested!, time), rested!.lockedUntil > time]).to.deep.equal([true, true]);
      await kit.skipTime(100);
      expect((await readOverview(kit.connection)).time).to.be.within(time + 100, time + 200);
      await kit.skipDisputeWindow();
      await confirmed(wallet, await writeContract(wallet, transfer));
      expect((await readBotsOf(kit.connection, kit.deployment.deployer)).map(({ id }) => id)).to.deep.equal([bot]);
    });

    it("finishes a cup with the chosen champion", async () => {
      const wallet = await user();
      const entrant = wallet.account.address;
      const cup = await kit.hostCup({ league: "gauntlet", format: "own-bots", places: 3, prize: 5n });
      const squad = (await kit.giveBots(entrant)).map((id) => ({ id }));
      await send(wallet, enterCupCall(kit.deployment, cup, await sealEntry(kit.deployment, cup, { entrant, squad })));
      expect(await messageOf(kit.finishCup(cup.id, { champion: entrant }))).to.include("Fill it first");
      expect(await kit.fillCup(cup.id)).to.have.length(2);
      expect((await kit.finishCup(cup.id, { champion: entrant.toLowerCase() })).champion).to.equal(entrant);
      expect((await verifyCup(kit.connection, cup.id)).problems).to.deep.equal([]);
    });

    if (name === "anvil") return;

    it("adds only the rivals that a ticket lacks, and plays an attached arena", async () => {
      const [ticket, other] = [await entered(), await entered(CLASSIC, "live", 2)];
      const rivals = await kit.addRivals(ticket);
      expect(await kit.addRivals(other)).to.deep.equal([]);
      const { battle } = await (await attachArena(chain.provider, kit.deployment)).play(ticket);
      expect(battle.tickets).to.deep.equal([ticket, other, ...rivals]);
    });

    it("plays an attached arena that has no cups, and says so only when asked for them", async () => {
      const attached = await attachArena(chain.provider, { ...kit.deployment, cups: undefined });
      const ticket = await entered();
      expect((await attached.play(ticket)).battle.tickets).to.include(ticket);
      expect(() => attached.cups).to.throw(NoCupsError);
    });

    it("says when no seed gives an outcome, leaves the queue as it was, and can then lie", async () => {
      const tickets = [];
      for (const index of [1, 2, 3, 4]) tickets.push(await entered(CLASSIC, "live", index));
      // Classic has three ways to pair four tickets, so one of them never wins.
      for (const ticket of tickets) {
        const before = await node().snapshot();
        const refusal = await kit.play(ticket, { outcome: "win" }).then(
          () => node().revert({ id: before }),
          (error) => error,
        );
        if (!(refusal instanceof Error)) continue;
        expect(refusal.message).to.match(/does not win under any seed.*`lie`/);
        expect(await readQueue(kit.connection)).to.have.length(4);
        expect((await kit.lie(ticket, { outcome: "win" })).won).to.equal(true);
        return;
      }
      expect.fail("All four could win.");
    });

    it("names a wrong argument", async () => {
      const refusals = [
        [deployArena({ send() {} } as any), "provider must be an EIP-1193 provider"],
        [deployArena(chain.provider, { entryfee: 1n } as any), "options must be an object with any of entryFee"],
        [deployArena(chain.provider, { entryFee: 0.1 } as any), "options.entryFee must be wei, as a bigint"],
        [kit.play(1, { outcome: "won" } as any), 'play: options.outcome must be "win" or "lose"'],
        [kit.giveBots(Promise.resolve("") as any), "giveBots: to must be awaited"],
        [kit.hostCup({ palces: 3 } as any), "hostCup: plan must be an object with any of league, closesAt"],
        [attachArena(chain.provider, JSON.parse(stringifyDeployment(kit.deployment))), "`parseDeployment`"],
        [kit.play(7), "Ticket 7 is not waiting"],
      ] as const;
      const messages = await Promise.all(refusals.map(([refused]) => messageOf(refused)));
      for (const [place, [, words]] of refusals.entries()) expect(messages[place]).to.include(words);
    });

    it("refuses any chain but a development one, and sends it nothing", async () => {
      const other = await hardhatChain({ chainId: 8453 });
      expect(await messageOf(deployArena(other.provider))).to.match(/only on a development chain.*the id 8453/);
      expect(await messageOf(attachArena(other.provider, kit.deployment))).to.include("the id 8453");
      expect(await getBlockNumber(createWalletClient({ transport: custom(other.provider as any) }))).to.equal(0n);
      await other.close();

      const asked: string[] = [];
      const request = ({ method }: any) => {
        asked.push(method);
        return method === "eth_chainId" ? Promise.resolve("0x7a69") : Promise.reject(new Error("No such method."));
      };
      expect(await messageOf(deployArena({ request }))).to.include("does not answer hardhat_getAutomine");
      expect(asked).to.deep.equal(["eth_chainId", "hardhat_getAutomine"]);
    });
  });
}
