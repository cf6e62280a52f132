import { setTimeout as sleep } from "node:timers/promises";
import { pino } from "pino";
import type { Address } from "viem";
import { getBlock, getBlockNumber, getTransactionReceipt } from "viem/actions";
import { type Battle, eventsIn, readBattles } from "#client";
import { runKeeper } from "#keeper";
import { chainTime, type KeeperRole, keeperWallet, type World } from "#local";
import { lookup } from "#rules";
import { startWorld } from "../../test/support/world.ts";
import { mean } from "../balance/finding.ts";
import { type Booking, createCrowd, type Crowd } from "../faults/crowd.ts";
import { rounded } from "./figures.ts";

/** Between blocks, between the entries of two battles, and between an idle keeper's looks. */
const PACE_MS = 1000;
const RESULT_DEADLINE_MS = 300_000;
const BATTLES = { pair: 40, lone: 15 };

type Services = Map<Address, () => Promise<unknown>>;

async function startKeepers(world: World, roles: readonly KeeperRole[]): Promise<Services> {
  const services: Services = new Map();
  for (const role of roles) {
    const [wallet, stop] = [await keeperWallet(world, role), new AbortController()];
    const settings = { deployment: world.deployment, log: pino({ enabled: false }), intervalMs: PACE_MS };
    const running = runKeeper({ ...settings, wallet, signal: stop.signal });
    services.set(wallet.account.address, () => (stop.abort(), running));
  }
  return services;
}

/** Enters these battles at the pace, and gives them with the mean time from entry to result. */
async function play(world: World, crowd: Crowd, first: number, last: number): Promise<[number, Battle[]]> {
  const [ids, entryTimes]: [number[], number[]] = [[], []];
  for (let id = first; id <= last; id++, await sleep(PACE_MS)) {
    await crowd.enter(id);
    ids.push(id);
    entryTimes.push(await chainTime(world));
  }
  for (const signal = AbortSignal.timeout(RESULT_DEADLINE_MS); ; await sleep(PACE_MS, undefined, { signal })) {
    const battles = await readBattles(world.connection, ids);
    const resultTimes = battles.flatMap(({ result }) => result?.settledAt ?? []);
    if (resultTimes.length === ids.length) return [rounded(mean(resultTimes) - mean(entryTimes)), battles];
  }
}

/** Wasted is all the gas of a transaction that did nothing, and of any other the part of its items that were skipped. */
async function wasteOf({ node, deployment }: World, keepers: Services): Promise<object> {
  const senders = [...keepers.keys()].map((address) => address.toLowerCase());
  let [transactions, gas, wasted] = [0, 0, 0];
  for (let blockNumber = await getBlockNumber(node, { cacheTime: 0 }); blockNumber > 0n; blockNumber--) {
    const block = await getBlock(node, { blockNumber, includeTransactions: true });
    for (const { hash } of block.transactions.filter(({ from }) => senders.includes(from.toLowerCase()))) {
      const { gasUsed, logs } = await getTransactionReceipt(node, { hash });
      const names = eventsIn(logs, deployment).map(({ eventName }) => eventName);
      const done = names.filter((name) => name === "BattleStarted" || name === "BattleSettled").length;
      const skipped = names.filter((name) => name === "StartSkipped" || name === "ResultSkipped").length;
      transactions++;
      gas += Number(gasUsed);
      wasted += Number(gasUsed) * (done === 0 ? 1 : skipped / (done + skipped));
    }
  }
  return { transactions, gas, wastedPercent: rounded((100 * wasted) / gas) };
}

async function staged<Figures>(
  battles: number,
  roles: readonly KeeperRole[],
  measure: (world: World, crowd: Crowd, keepers: Services) => Promise<Figures>,
): Promise<Figures> {
  const world = await startWorld();
  const bookings = Array.from({ length: battles }, (_, place): Booking => (place % 2 === 0 ? 0 : { echoesOf: 0 }));
  const crowd = await createCrowd(world, bookings);
  await world.node.request({ method: "evm_setAutomine", params: [false] });
  await world.node.setIntervalMining({ interval: PACE_MS / 1000 });
  const keepers = await startKeepers(world, roles);
  try {
    return await measure(world, crowd, keepers);
  } finally {
    for (const stop of keepers.values()) await stop();
    await world.close();
  }
}

/** Honest keepers as services, on a local chain with a mempool. Classic battles come by turns live and against echoes. */
export async function racingBenchmark(): Promise<object> {
  const pair = await staged(BATTLES.pair + 1, ["keeper", "cronKeeper"], async (world, crowd, keepers) => {
    const [seconds, battles] = await play(world, crowd, 1, BATTLES.pair);
    const waste = await wasteOf(world, keepers);
    // One battle more, once the keeper that did the last work has stopped.
    await keepers.get(lookup(battles, BATTLES.pair - 1, "battle").worker)?.();
    const [secondsAfterDeath] = await play(world, crowd, BATTLES.pair + 1, BATTLES.pair + 1);
    return { ...waste, seconds, secondsAfterDeath };
  });
  const [seconds] = await staged(BATTLES.lone, ["keeper"], (world, crowd) => play(world, crowd, 1, BATTLES.lone));
  return { pair, lone: { seconds } };
}
