import { createWalletClient, decodeFunctionData, getAbiItem, type Hex, http, toFunctionSelector } from "viem";
import { privateKeyToAccount } from "viem/accounts";
import { arenaCall, enterManyCall, lensAbi, readBattles, send, type TicketMode } from "#client";
import { runKeeper, runWatcher } from "#keeper";
import { NEWEST_LEAGUES } from "#rules";
import { developmentKey, LOCAL_ROLES } from "#node";
import { startBattles, type World } from "#local";
import { recordingLog } from "../../packages/keeper/test/doubles.ts";
import { type Proxy, type Request, startProxy } from "../../scripts/faults/proxy.ts";
import { buy, enterPlayers, passTime, player, startAll, startWorld } from "./world.ts";

export const FOUR = [1, 2, 3, 4];
export const accountOf = (role: keyof typeof LOCAL_ROLES) => privateKeyToAccount(developmentKey(LOCAL_ROLES[role]));
export const KEEPER = accountOf("cronKeeper").address;

export let world: World;
export let proxy: Proxy;
let snapshot: Hex;
export let logged: ReturnType<typeof recordingLog>;

/** Gives the suite that calls it an arena behind a proxy, as it was deployed before each test. */
export function useKeeperRig() {
  before(async () => {
    world = await startWorld({ disputeWindow: 3600, margin: 300, gracePeriod: 900, patience: 200 });
    proxy = await startProxy(world);
  });
  beforeEach(async () => {
    snapshot = await world.node.snapshot();
    // A revert does not turn the node's clock back, so the head would be older the longer the earlier tests took.
    await passTime(world, 0);
    logged = recordingLog();
  });
  afterEach(async () => {
    proxy.traps.clear();
    await world.node.request({ method: "evm_setAutomine", params: [true] });
    await world.node.revert({ id: snapshot });
  });
  after(() => proxy.close().then(world.close));
}

/** One run through the proxy, in which each sleep passes on the chain instead of in real time. */
export function options(role: keyof typeof LOCAL_ROLES = "cronKeeper") {
  let now = 0;
  const clock = { now: () => now, sleep: (ms: number) => ((now += ms), passTime(world, Math.ceil(ms / 1000))) };
  const wallet = createWalletClient({ account: accountOf(role), transport: http(proxy.url, { retryCount: 0 }) });
  return { wallet, deployment: world.deployment, relays: [proxy.url], log: logged.log, clock, once: true };
}
export const codes = (problems: readonly { code: string }[]) => problems.map(({ code }) => code);
export const keep = async (more = {}) => codes(await runKeeper({ ...options(), ...more }));
export const watch = async (more = {}) => codes(await runWatcher({ ...options("watcher"), ...more }));
export const statuses = async (...ids: number[]) =>
  (await readBattles(world.connection, ids)).map(({ status }) => status);
export const loggedEffects = () => logged.lines.filter(({ action }) => action);
export const admin = (name: any, ...args: any) => send(world.admin, arenaCall(world.deployment, name, args));

/** Else a keeper stands by for a while, since the battles that tests start by hand are another keeper's. */
export const removeRival = () => admin("removeKeeper", accountOf("keeper").address);

/** Opens a battle in each of these leagues, and lets their round come out. */
export async function dueBattles(...leagues: number[]) {
  for (const league of leagues) await enterPlayers(world, FOUR, league);
  await startAll(world);
  await passTime(world, 301);
}

/** Has one player buy squads and enter them all in this mode. Returns the tickets. */
export async function enterTickets(mode: TicketMode, count: number, league = 0) {
  const wallet = await player(world, "soloist");
  const { squadSize } = NEWEST_LEAGUES[league]!;
  const bots = await buy(world, wallet, count * squadSize);
  const entries = Array.from({ length: count }, () => ({ league, mode, squad: bots.splice(0, squadSize) }));
  await send(wallet, enterManyCall(world.deployment, entries));
  return entries.map(({ squad }) => squad[0]!);
}

/** Starts these tickets against echoes, by hand, as the demo's keeper. */
export function startEchoes(tickets: number[]) {
  return startBattles(
    world,
    tickets.map((ticket) => [ticket]),
  );
}

/** Opens this many echo battles, and lets their round come out. */
export async function dueEchoBattles(count: number, league = 0) {
  await startEchoes(await enterTickets("now", count, league));
  await passTime(world, 301);
}

/** The list that every request through the proxy joins from now on. */
export function recordRequests(through = proxy) {
  const requests: Request[] = [];
  through.traps.add((request) => Promise.resolve(void requests.push(request)));
  return requests;
}

/** Changes what the Lens says of any replays that include this battle. */
export function tamperWithReplay(id: number, change: (result: Hex) => object) {
  const selector = toFunctionSelector(getAbiItem({ abi: lensAbi, name: "verdictsOf" }));
  proxy.traps.add(async (request, forward) => {
    const data: Hex = (request.params[0] as any)?.data ?? "0x";
    if (!data.startsWith(selector)) return undefined;
    const [ids] = decodeFunctionData({ abi: lensAbi, data }).args as unknown as [number[]];
    return ids.includes(id) ? { body: change(((await forward(request)) as any).body.result) } : undefined;
  });
}
