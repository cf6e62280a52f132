import { expect } from "chai";
import { createWalletClient, http, parseEther, parseGwei } from "viem";
import { getBalance, getBlock } from "viem/actions";
import { arenaCall, type Deployment, readCredit, readCups, readOverview, send } from "#client";
import { breakEvenOf, type Pass, runKeeper, runWatcher } from "#keeper";
import { addCups } from "#node";
import { STANDBY_MS } from "../../packages/keeper/src/standby.ts";
import { createCrowd } from "../../scripts/faults/crowd.ts";
import { startProxy } from "../../scripts/faults/proxy.ts";
import { enterCup, enterSpoilt, hostCup } from "../support/cups.ts";
import {
  accountOf,
  admin,
  dueBattles,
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
  useKeeperRig,
  world,
} from "../support/keeper-rig.ts";
import { startReleaseWorld } from "../support/releases.ts";
import { chainTime, enterPlayers, passTime, player, settleAll, startAll } from "../support/world.ts";

const battleCount = async () => (await readOverview(world.connection)).battleCount;

/** Runs a service, which takes one of these steps in each pause. Returns the requests that it made after each step. */
async function serveThrough(
  role: "cronKeeper" | "watcher",
  steps: (() => Promise<unknown>)[],
  more = {},
  through = proxy,
) {
  const stop = new AbortController();
  const requests = recordRequests(through);
  const counts: number[] = [];
  const sleep = async () => {
    counts.push(requests.splice(0).length);
    if (steps.length === 0) stop.abort();
    await steps.shift()?.();
  };
  const run = role === "watcher" ? runWatcher : runKeeper;
  await run({ ...options(role), once: false, signal: stop.signal, clock: { now: () => 0, sleep }, ...more });
  return counts.slice(1);
}

describe("what a keeper costs", () => {
  useKeeperRig();

  describe("an idle service", () => {
    const blocks = async () => {
      for (let block = 0; block < 5; block++) await passTime(world, 1);
    };

    for (const role of ["cronKeeper", "watcher"] as const) {
      it(`makes two requests a look as ${role}, with results in their window and tickets waiting`, async () => {
        await dueBattles(0);
        await settleAll(world);
        await enterPlayers(world, [1, 2]);
        const times: number[] = [];
        const observe = ({ head }: Pass) => times.push(head!.overview.time);
        expect(await serveThrough(role, [blocks, blocks, blocks], { observe, resolve: true })).to.deep.equal([2, 2, 2]);
        expect(times.at(-1)).to.equal(Number((await getBlock(world.node)).timestamp));
      });
    }

    it("wakes for an entry, a switch to now, the end of a patience or a pause, and a round", async () => {
      const counts: number[] = [];
      const after = (step: () => Promise<unknown>) => [step, async () => counts.push(await battleCount())];
      const [live] = await enterTickets("live", 1);
      const switchToNow = async () =>
        send(await player(world, "soloist"), arenaCall(world.deployment, "fightNow", [live!]));
      await serveThrough("cronKeeper", [
        ...after(switchToNow),
        ...after(() => enterTickets("patient", 1)),
        ...after(() => passTime(world, world.deployment.parameters.patience)),
        ...after(() => enterTickets("now", 1).then(() => admin("pause"))),
        ...after(() => admin("unpause")),
        () => passTime(world, 301),
      ]);
      expect([counts, await statuses(1, 2, 3)]).to.deep.equal([[1, 1, 2, 2, 3], Array(3).fill("settled")]);
    });

    it("wakes to dispute a lie, and to resolve", async () => {
      await dueBattles(0);
      const steps = [blocks, () => settleAll(world, 4), () => dueBattles(0), () => passTime(world, 590)];
      await serveThrough("watcher", [...steps, () => passTime(world, 310)], { resolve: true });
      expect(await statuses(1, 2)).to.deep.equal(["overturned", "resolved"]);
    });

    it("finds a lie that a reorg puts in the place of a result that it had checked", async () => {
      await dueBattles(0);
      const fork = await world.node.snapshot();
      const reorg = () => world.node.revert({ id: fork }).then(() => settleAll(world, 4));
      const counts = await serveThrough("watcher", [
        () => settleAll(world),
        blocks,
        () => reorg().then(blocks).then(blocks),
      ]);
      expect([counts[1], await statuses(1)]).to.deep.equal([2, ["overturned"]]);
    });

    for (const [release, alone, withCups] of [
      [1, [[8], [6]], [[9], [7]]],
      [2, [[2], [2]], [[2], [2]]],
    ] as const) {
      it(`makes at most one request more a look on a release-${release} arena, once it has cups`, async () => {
        const old = await startReleaseWorld(release);
        const oldProxy = await startProxy(old);
        const wallet = createWalletClient({ account: accountOf("cronKeeper"), transport: http(oldProxy.url) });
        const looks = async (deployment: Deployment) => [
          await serveThrough("cronKeeper", [blocks], { wallet, deployment }, oldProxy),
          await serveThrough("watcher", [blocks], { wallet, deployment }, oldProxy),
        ];
        const counts = [await looks(old.deployment), await looks(await addCups(old.admin, old.deployment))];
        await oldProxy.close().then(old.close);
        expect(counts).to.deep.equal([alone, withCups]);
      });
    }

    it("makes two requests a look with one cup taking entries and one waiting out a spoilt seal, and wakes for both", async () => {
      const [waiting, spoilt] = [
        await hostCup(world, { closesAt: (await chainTime(world)) + 7200 }),
        await hostCup(world),
      ];
      for (const name of [1, 2]) await enterCup(world, waiting, name);
      await enterCup(world, spoilt, 1);
      await enterSpoilt(world, spoilt, 2);
      await passTime(world, 3600 + 303);
      const ends: unknown[] = [];
      const noteEnds = async () => ends.push((await readCups(world.connection, [1, 2])).map(({ status }) => status));
      const pass = (seconds: number) => () => passTime(world, seconds);
      const steps = [blocks, blocks, pass(900), noteEnds, pass(2300), pass(500), pass(303), noteEnds];
      const counts = await serveThrough("cronKeeper", steps);
      expect([counts.slice(0, 2), ends]).to.deep.equal([
        [2, 2],
        [
          ["open", "won"],
          ["won", "won"],
        ],
      ]);
    });

    it("reads everything afresh after ten minutes", async () => {
      const began = await chainTime(world);
      const blockAfter = (seconds: number) => async () => {
        await world.node.setNextBlockTimestamp({ timestamp: BigInt(began + seconds) });
        await world.node.mine({ blocks: 1 });
      };
      const [soon, late] = await serveThrough("watcher", [blockAfter(599), blockAfter(600)]);
      expect([soon, late! > 2]).to.deep.equal([2, true]);
    });
  });

  describe("beside another keeper", () => {
    /** One run that may wait for no round. Gives the milliseconds that it slept, and calls `meanwhile` in each sleep. */
    async function sleptFor(meanwhile = () => Promise.resolve<unknown>(undefined)) {
      let now = 0;
      const clock = { now: () => now, sleep: (ms: number) => ((now += ms), meanwhile()) };
      expect(await keep({ clock, waitMs: 0 })).to.deep.equal([]);
      return now;
    }

    it("leaves the work to the one that leads", async () => {
      await dueBattles(0);
      await sleptFor(() => settleAll(world));
      expect([await statuses(1), loggedEffects()]).to.deep.equal([["settled"], []]);
    });

    it("takes over from one that has stopped, and then waits no more", async () => {
      await dueBattles(0);
      expect([await sleptFor(), await statuses(1)]).to.deep.equal([STANDBY_MS.local, ["settled"]]);
      await enterPlayers(world, FOUR);
      expect([await sleptFor(), await battleCount()]).to.deep.equal([0, 2]);
    });

    it("takes over a ticket that a busy one passes over", async () => {
      await dueBattles(0);
      await settleAll(world);
      await enterTickets("now", 1);
      await sleptFor(() => enterPlayers(world, FOUR).then(() => startAll(world)));
      expect(loggedEffects().map(({ echoes }) => echoes)).to.deep.equal([[3]]);
    });

    it("does not wait for one that was removed, nor to dispute", async () => {
      await dueBattles(0);
      await settleAll(world, 4);
      expect([await sleptFor(), await statuses(1)]).to.deep.equal([0, ["overturned"]]);
      await dueBattles(0);
      await removeRival();
      expect([await sleptFor(), await statuses(2)]).to.deep.equal([0, ["settled"]]);
    });
  });

  it("starts nothing while no relay has a round", async () => {
    await enterPlayers(world, FOUR);
    await enterTickets("now", 1);
    expect([await keep({ relays: [`${world.beaconUrl}/nowhere`] }), await battleCount()]).to.deep.equal([
      ["beacon"],
      0,
    ]);
    expect([await keep(), await battleCount()]).to.deep.equal([[], 2]);
  });

  describe("money", () => {
    /** The base fee is next to nothing, so the node's tip is the price of gas. */
    async function setGasPrice(wei: bigint) {
      await world.node.setNextBlockBaseFeePerGas({ baseFeePerGas: 1n });
      await world.node.mine({ blocks: 1 });
      const reply = { body: { result: `0x${wei.toString(16)}` } };
      proxy.traps.clear();
      proxy.traps.add(({ method }) => Promise.resolve(method === "eth_maxPriorityFeePerGas" ? reply : undefined));
    }
    const total = (key: string) => loggedEffects().reduce((sum, line) => sum + parseEther(line[key]), 0n);
    const losses = () => logged.lines.filter(({ loss }) => loss);
    const startAndSettle = async () => {
      await keep();
      await passTime(world, 301);
      await keep();
    };

    it("logs what the balance lost and the credit gained, and warns of a loss", async () => {
      await enterPlayers(world, FOUR);
      await enterTickets("now", 1);
      await setGasPrice(parseGwei("0.1"));
      const before = await getBalance(world.node, { address: KEEPER });
      await startAndSettle();
      expect(total("spent")).to.equal(before - (await getBalance(world.node, { address: KEEPER })));
      expect(total("earned")).to.equal(await readCredit(world.connection, KEEPER));
      expect(losses()).to.deep.equal([]);
      await enterPlayers(world, FOUR);
      await setGasPrice(parseGwei("11"));
      await keep();
      expect(losses().map(({ level }) => level)).to.deep.equal([40]);
    });

    for (const [kind, booking] of [
      ["live", 0],
      ["echo", { echoesOf: 0 }],
    ] as const) {
      it(`knows the price at which ${kind} battles break even, alone and in a batch`, async () => {
        const crowd = await createCrowd(world, Array(27).fill(booking));
        const { alone, batched } = (await breakEvenOf(world.deployment))[kind]!;
        const ratios = [];
        // The first battle pays for words that all later ones share.
        for (const [battles, price] of [
          [1, alone],
          [2, alone],
          [27, batched],
        ] as const) {
          await crowd.enter(battles);
          await setGasPrice(price);
          logged.lines.length = 0;
          await startAndSettle();
          ratios.push(Number(total("spent")) / Number(total("earned")));
        }
        for (const ratio of ratios.slice(1)) expect(ratio).to.be.within(0.75, 1.25);
      });
    }

    it("can wait for a batch that pays, but not past the grace period", async () => {
      const thrifty = async () => (await keep({ waitForProfit: true }), battleCount());
      await enterTickets("now", 1);
      await setGasPrice(parseGwei("0.6"));
      expect(await thrifty()).to.equal(0);
      await enterTickets("now", 9);
      expect(await thrifty()).to.equal(10);
      await enterTickets("now", 1);
      await passTime(world, 700);
      expect([await thrifty(), await statuses(10)]).to.deep.equal([10, ["settled"]]);
      await passTime(world, 120);
      expect(await thrifty()).to.equal(11);
    });

    it("withdraws its credit when it is low on ether, unless gas would eat it", async () => {
      await enterPlayers(world, FOUR);
      await startAndSettle();
      const { keeperShare } = world.deployment.parameters;
      await world.node.setBalance({ address: KEEPER, value: parseEther("0.0099") });
      await setGasPrice(parseGwei("5"));
      expect([await keep(), await readCredit(world.connection, KEEPER)]).to.deep.equal([["low-balance"], keeperShare]);
      await setGasPrice(parseGwei("0.1"));
      expect([await keep(), await readCredit(world.connection, KEEPER)]).to.deep.equal([[], 0n]);
      expect(loggedEffects().at(-1).action).to.equal("withdraw");
    });
  });
});
