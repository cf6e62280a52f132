import { expect } from "chai";
import { createWalletClient, http, parseEther } from "viem";
import {
  type Cup,
  cupsCall,
  enterCupCall,
  fetchRound,
  openEntryCall,
  openingOf,
  PUBLIC_PARAMETERS,
  readCup,
  readCupCredit,
  sealEntry,
  send,
  timeOfRound,
  verifyCup,
} from "#client";
import { previewKeeper, runKeeper } from "#keeper";
import { starterTraits } from "#rules";
import { DEFAULTS, toolsOf } from "../../packages/keeper/src/agents.ts";
import { cups } from "../../packages/keeper/src/duties/cups.ts";
import { readHead } from "../../packages/keeper/src/head.ts";
import { STANDBY_MS } from "../../packages/keeper/src/standby.ts";
import { recordingLog } from "../../packages/keeper/test/doubles.ts";
import { startProxy } from "../../scripts/faults/proxy.ts";
import { enterCup, enterSpoilt, hostCup } from "../support/cups.ts";
import {
  accountOf,
  codes,
  dueBattles,
  keep,
  KEEPER,
  loggedEffects,
  options,
  proxy,
  recordRequests,
  removeRival,
  statuses,
  useKeeperRig,
  watch,
  world,
} from "../support/keeper-rig.ts";
import { chainTime, passTime, player, startWorld } from "../support/world.ts";

const now = (id: number) => readCup(world.connection, id);
const states = async (id: number) => (await now(id)).entries.map(({ state }) => state);
const messages = () => loggedEffects().map(({ msg }) => msg);

async function unlock({ timelockRound }: Cup) {
  await passTime(world, timeOfRound(world.deployment.drand, timelockRound) - (await chainTime(world)));
}

async function cupOf(count: number, plan = {}) {
  const cup = await hostCup(world, plan);
  for (let name = 1; name <= count; name++) await enterCup(world, cup, name);
  return cup;
}

function loseLogsOf({ id }: Cup) {
  const isOfCup = ({ topics }: any) => Number(topics[1]) === id;
  proxy.traps.add(({ method, params }) =>
    Promise.resolve(method === "eth_getLogs" && isOfCup(params[0]) ? { body: { result: [] } } : undefined),
  );
}

describe("the keeper and the watcher, with cups", () => {
  useKeeperRig();

  it("opens, draws and judges in one run, earns every fee, and withdraws that when low on ether", async () => {
    const cup = await cupOf(5, { league: "war" });
    expect([await keep(), loggedEffects()]).to.deep.equal([[], []]);
    await unlock(cup);
    const { jobs } = await previewKeeper({ ...options(), client: world.node, address: KEEPER });
    expect(jobs.map(({ summary }) => summary)).to.deep.equal(["open 5 entries of cup 1"]);

    expect(await keep({ waitMs: 400_000, clock: { now: () => 0, sleep: options().clock.sleep } })).to.deep.equal([]);
    expect(messages()).to.deep.equal(["Opened 5 entries of cup 1", "Drew cup 1", "Judged 2 fights of cup 1"]);
    const { cup: ended, verified } = await verifyCup(world.connection, cup.id);
    expect([ended.status, verified]).to.deep.equal(["won", true]);
    const fees = 5n * world.deployment.cups!.runningFee;
    const earned = loggedEffects().reduce((sum, line) => sum + parseEther(line.earned), 0n);
    expect([earned, await readCupCredit(world.connection, KEEPER)]).to.deep.equal([fees, fees]);

    await world.node.setBalance({ address: KEEPER, value: fees - 1n });
    await keep();
    expect([messages().at(-1), await readCupCredit(world.connection, KEEPER)]).to.deep.equal([
      "Withdrew the key's credit",
      0n,
    ]);
  });

  it("passes over spoilt seals in one transaction, and draws the rest when their time is up", async () => {
    const cup = await cupOf(2);
    await enterSpoilt(world, cup, "spoiler");
    const wallet = await player(world, "copier");
    const own = await sealEntry(world.deployment, cup, { entrant: KEEPER, squad: [starterTraits(1)] });
    const oversized = enterCupCall(world.deployment, cup, { ...own, ciphertext: `0x${"ab".repeat(50_000)}` });
    expect(await send(wallet, oversized).catch(String)).to.include("MalformedSeal");
    await send(wallet, enterCupCall(world.deployment, cup, own));
    await unlock(cup);
    expect([await keep(), await keep(), messages()]).to.deep.equal([[], [], ["Opened 2 entries of cup 1"]]);
    await passTime(world, 900);
    await keep();
    await passTime(world, 303);
    await keep();
    expect([await states(1), (await now(1)).status]).to.deep.equal([["legal", "legal", "sealed", "sealed"], "won"]);
  });

  it("serves battles and other cups while a node has no logs of one, and puts nobody out for that", async () => {
    const [lost, other] = [await cupOf(2), await cupOf(2)];
    await unlock(other);
    await dueBattles(0).then(removeRival);
    loseLogsOf(lost);
    expect([await keep(), await statuses(1), (await now(other.id)).status]).to.deep.equal([
      ["rpc"],
      ["settled"],
      "drawn",
    ]);
    expect((await now(lost.id)).openingEndsAt).to.equal(undefined);
    proxy.traps.clear();
    expect([await keep(), await states(lost.id)]).to.deep.equal([[], ["legal", "legal"]]);
  });

  it("reaches a cup that is due behind 64 spoilt seals, in a run that may not wait, and if their logs are lost", async () => {
    const crowded = await hostCup(world, { places: 64, prize: 1n });
    const copied = await sealEntry(world.deployment, crowded, { entrant: KEEPER, squad: [starterTraits(1)] });
    const spoilt = enterCupCall(world.deployment, crowded, { ...copied, ciphertext: `0x${"00".repeat(160)}` });
    for (let name = 1; name <= 64; name++) await send(await player(world, name), spoilt);
    const first = await cupOf(2, { closesAt: crowded.closesAt + 1000 });
    const second = await cupOf(2, { closesAt: crowded.closesAt + 2000 });
    await unlock(crowded);
    await keep({ waitMs: 0 });

    await unlock(first);
    await keep({ waitMs: 0 });
    expect(await states(first.id)).to.deep.equal(["legal", "legal"]);
    loseLogsOf(crowded);
    await unlock(second);
    await keep({ waitMs: 0 });
    expect(await states(second.id)).to.deep.equal(["legal", "legal"]);
  });

  it("makes no draw while the chain's clock lags", async () => {
    const cup = await cupOf(2);
    await unlock(cup);
    await passTime(world, 900);
    await watch();
    const head = await readHead(world.connection, options().clock, KEEPER);
    const duty = cups({ maxGas: DEFAULTS.maxGas, part: "keeper" });
    const atLag = async (lag: number) => {
      const { jobs, problems } = await duty({ ...head, lag }, toolsOf(options()));
      return [...jobs.map(({ summary }) => summary), ...codes(problems)];
    };
    expect([await atLag(200), await atLag(201)]).to.deep.equal([["draw cup 1"], ["clock-lag"]]);
  });

  it("as a watcher, opens what keepers have left for the grace period, and with --resolve ends the cup", async () => {
    const cup = await cupOf(2);
    await unlock(cup);
    const requests = recordRequests();
    expect([await watch(), await states(1)]).to.deep.equal([[], ["sealed", "sealed"]]);
    expect(requests.map(({ method }) => method)).not.to.include("eth_getLogs");
    await passTime(world, 900);
    await watch();
    await passTime(world, 900);
    await watch();
    expect(messages()).to.deep.equal(["Opened 2 entries of cup 1"]);
    await watch({ resolve: true });
    await passTime(world, 900 + 303 + 900);
    await watch({ resolve: true });
    expect((await now(1)).status).to.equal("won");
  });

  it("as a watcher, opens at once when an entrant starts the time with only their own entry open", async () => {
    const cup = await hostCup(world, { stake: parseEther("1") });
    const { secret } = await enterCup(world, cup, "greedy");
    await enterCup(world, cup, "absent");
    await unlock(cup);
    const { signature } = (await fetchRound(world.deployment.drand, world.beaconUrl, cup.timelockRound))!;
    const ownOnly = cupsCall(world.deployment, "open", [cup.id, signature, [{ entry: 0, ...openingOf(secret) }]]);
    await send(await player(world, "greedy"), ownOnly);
    expect([await watch(), await states(1)]).to.deep.equal([[], ["legal", "legal"]]);
  });
});

describe("a keeper as a service, on public settings", () => {
  const BLOCK_SECONDS = 12;

  it("gives a challenge its result within two minutes of the last opening, with time to spare for a dead rival", async () => {
    const arena = await startWorld(PUBLIC_PARAMETERS);
    const slow = await startProxy(arena);
    slow.traps.add(
      async ({ method }) => void (method === "eth_sendRawTransaction" && (await passTime(arena, BLOCK_SECONDS))),
    );
    const { id } = await hostCup(arena, { places: 2 });
    const seen = () => readCup(arena.connection, id);
    const secrets = [(await enterCup(arena, await seen(), 0)).secret, (await enterCup(arena, await seen(), 1)).secret];

    const stop = new AbortController();
    let [elapsedMs, openedAt] = [0, Infinity];
    // The entries open just as the keeper begins a pause, and each pause passes on the chain.
    async function sleep(ms: number) {
      for (const [name, secret] of secrets.splice(0).entries()) {
        await send(await player(arena, name), openEntryCall(arena.deployment, await seen(), secret));
        openedAt = await chainTime(arena);
      }
      if ((await seen()).endedAt !== undefined || (elapsedMs += ms) > 600_000) stop.abort();
      await passTime(arena, Math.ceil(ms / 1000));
    }
    await runKeeper({
      wallet: createWalletClient({ account: accountOf("cronKeeper"), transport: http(slow.url) }),
      deployment: arena.deployment,
      log: recordingLog().log,
      clock: { now: () => elapsedMs, sleep },
      signal: stop.signal,
    });
    const { status, endedAt = Infinity } = await seen();
    await slow.close().then(arena.close);
    expect(status).to.equal("won");
    expect(endedAt - openedAt).to.be.within(PUBLIC_PARAMETERS.margin, 120 - STANDBY_MS.public / 1000);
  });
});
