import { zeroHash } from "viem";
import { getAddresses, getBlockNumber, getCode, getLogs, sendTransaction } from "viem/actions";
import * as client from "#client";
import { developmentKey, LOCAL_ROLES } from "#node";
import { deployOn, type World } from "#local";
import { addressOf } from "../../../scripts/bench/indexer/history.ts";
import { enterCup, hostCup, playCupToEnd } from "../../../test/support/cups.ts";
import { buy, player, startWorld } from "../../../test/support/world.ts";
import { Game } from "./game.ts";

const { arenaCall, send } = client;

/** An arena that succeeds the world's, whose wallets are funded once, so that a balance shows what was spent. */
async function successorOf(first: World): Promise<World> {
  const accounts = await getAddresses(first.node);
  const keepers = [accounts[LOCAL_ROLES.keeper]!, accounts[LOCAL_ROLES.cheat]!];
  const { parameters, relays } = first.deployment;
  const predecessor = client.asPredecessor(first.deployment);
  const successor = await deployOn(first, first.admin, { parameters, relays, keepers, predecessor });
  const wallets = new Map<string, ReturnType<World["fundedWallet"]>>();
  const fundedWallet: World["fundedWallet"] = (key) =>
    wallets.get(key) ?? wallets.set(key, first.fundedWallet(key)).get(key)!;
  return { ...first, ...successor, fundedWallet };
}

async function playCups(world: World) {
  const { deployment } = world;
  const cup = await hostCup(world, { stake: 1000n });
  for (const name of ["a", "b", "c", "leaver"]) await enterCup(world, cup, name);
  const leaver = await player(world, "leaver");
  await send(leaver, client.leaveCupCall(deployment, cup, leaver.account.address));
  await playCupToEnd(world, cup.id);
  const [host, dropped] = [await player(world, "host"), await hostCup(world, { prize: 1000n })];
  await send(host, client.callOffCupCall(deployment, dropped, host.account.address));
}

async function administer(world: World) {
  const { admin, deployment, node } = world;
  const [watcher, spare] = [
    await world.fundedWallet(developmentKey(LOCAL_ROLES.watcher)),
    await player(world, "spare"),
  ];
  const [referee, to] = [addressOf(1), addressOf(2)];
  await node.setCode({
    address: referee,
    bytecode: (await getCode(node, { address: deployment.referees["classic/1"]! }))!,
  });
  await send(admin, arenaCall(deployment, "addLeague", [referee]));
  await send(admin, arenaCall(deployment, "closeLeague", [3]));
  await send(admin, arenaCall(deployment, "pause", []));
  await send(admin, arenaCall(deployment, "unpause", []));
  await send(admin, arenaCall(deployment, "admitKeeper", [spare.account.address]));
  await send(admin, arenaCall(deployment, "postBond", [spare.account.address], 5n));
  await send(spare, arenaCall(deployment, "withdrawBond", [5n, to]));
  await send(admin, arenaCall(deployment, "withdrawEarnings", [to]));
  await send(watcher, arenaCall(deployment, "withdraw", [to]));
}

/** A history in which every kind of event occurs. Prices change near its end, while tickets wait. */
export async function playEverything() {
  const first = await startWorld();
  const heir = await player(first, "heir");
  const heirlooms = await buy(first, heir, 1);
  const world = await successorOf(first);
  const { deployment, node } = world;
  const keeper = await world.fundedWallet(developmentKey(LOCAL_ROLES.keeper));
  const setUpAt = Number(await getBlockNumber(node, { cacheTime: 0 }));
  await send(heir, client.allowSuccessorCall(deployment));
  await send(heir, client.bringOverCall(deployment, heirlooms));

  const early = await Game.on(world, 1);
  await early.play("overturned", 0);
  await early.playEchoes("overturned", 0);
  await early.play("voided", 0);
  await early.forge();
  await playCups(world);
  await administer(world);
  const [battle] = await client.readBattles(world.connection, [1]);
  await send(keeper, client.startCall(deployment, [battle!.tickets.map((id) => id + 10_000)]));
  const stale = { battleId: 1, fingerprint: zeroHash, verdict: 0 };
  await send(keeper, client.batchCall(deployment, { rounds: [], results: [stale] }));
  const { owner } = (await client.readBots(world.connection, [battle!.tickets[0]]))[0]!;
  await sendTransaction(node, { ...client.setNicknameCall(deployment, "Ada"), account: owner, chain: null });

  const { entryFee, starterPrice, forgePrice, keeperShare } = deployment.parameters;
  const prices = {
    entryFee: 2n * entryFee,
    starterPrice: starterPrice + 7n,
    forgePrice: 3n * forgePrice,
    keeperShare: keeperShare + 5n,
  };
  await send(world.admin, arenaCall(deployment, "announcePrices", [prices]));
  const late = await Game.on({ ...world, deployment: client.atPrices(deployment, prices) }, 2);
  await late.wait(deployment.parameters.priceNotice + 86_400);
  await late.forge();
  await late.playEchoes("resolved", 0);
  await late.play("settled", 0);

  const { arena, bots, beacon } = deployment.contracts;
  const address = [arena, bots, beacon, deployment.cups!.address, deployment.names!];
  return { world, setUpAt, logs: await getLogs(node, { address, fromBlock: BigInt(setUpAt + 1) }) };
}

let played: ReturnType<typeof playEverything> | undefined;
after(async () => (await played)?.world.close());

/** Suites share it, and only read it. */
export function everything() {
  return (played ??= playEverything());
}
