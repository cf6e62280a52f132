import { setTimeout as sleep } from "node:timers/promises";
import { pino } from "pino";
import { createClient, createWalletClient, http, numberToHex } from "viem";
import { privateKeyToAccount } from "viem/accounts";
import { getBlockNumber } from "viem/actions";
import { hardhat } from "viem/chains";
import { type Connection, MAX_STARTERS, PUBLIC_PARAMETERS, readOverview } from "#client";
import { developmentKey, failoverTransport, LOCAL_ROLES } from "#node";
import { runKeeper, runWatcher } from "#keeper";
import { type Journal, lookAgain } from "../../frontend/src/chain/journal.ts";
import type { World } from "#local";
import { pageFolder } from "#node/package";
import { startIndexer } from "#indexer";
import { serveWorld } from "../../packages/site/test/serving.ts";
import { launchChromium } from "../../test/browser/support/chromium.ts";
import { regular } from "../../test/browser/support/regular.ts";
import { openVisit } from "../../test/browser/support/visit.ts";
import { buy, enterPlayers, startWorld } from "../../test/support/world.ts";
import { startProxy } from "../faults/proxy.ts";
import { rounded } from "./figures.ts";

const BLOCK_MS = 200;
const SETTLING_MS = 15_000;
const MEASURED_MS = 120_000;
/** Requests that lie closer together than this belong to one look. */
const LOOK_GAP_MS = 1500;
const OWNED_BOTS = 500;
const TABS = 100;
/** The indexer, /rpc and the page keep a public chain's pace only where they see one's id. */
const PUBLIC_CHAIN_ID = 8453;
const PAGE_POLL_MS = 4000;

const log = pino({ enabled: false });

interface Bench {
  readonly world: World;
  /** Ends the browser and the agents. The rest ends with the process. */
  readonly signal: AbortSignal;
}

interface Call {
  readonly at: number;
  readonly bytes: number;
}

/** A way to the node that notes every call, with the bytes of its question and its answer. */
interface Meter {
  readonly url: string;
  readonly connection: Connection;
  readonly calls: Call[];
}

async function startMeter({ world }: Bench, chainId: number): Promise<Meter> {
  const { url, traps } = await startProxy(world);
  const calls: Call[] = [];
  traps.add(async (request, forward) => {
    const at = performance.now();
    const reply =
      request.method === "eth_chainId" ? { body: { result: numberToHex(chainId) } } : await forward(request);
    calls.push({ at, bytes: JSON.stringify(request).length + JSON.stringify(reply).length });
    return reply;
  });
  const client = createClient({ transport: failoverTransport([url]) });
  return { url, calls, connection: { client, deployment: { ...world.deployment, chainId } } };
}

async function meterIndexer(bench: Bench): Promise<Meter> {
  const meter = await startMeter(bench, PUBLIC_CHAIN_ID);
  await startIndexer({ connection: meter.connection, database: ":memory:", log });
  return meter;
}

async function meterAgent(bench: Bench, run: typeof runKeeper | typeof runWatcher, role: number): Promise<Meter> {
  const { world, signal } = bench;
  const meter = await startMeter(bench, world.deployment.chainId);
  const account = privateKeyToAccount(developmentKey(role));
  const wallet = createWalletClient({ account, chain: hardhat, transport: failoverTransport([meter.url]) });
  void run({ wallet, deployment: world.deployment, log, signal });
  return meter;
}

/** It has no store, and so no indexer, whose requests would count as its tabs'. */
async function meterSite(bench: Bench): Promise<Meter & { readonly site: string }> {
  const meter = await startMeter(bench, PUBLIC_CHAIN_ID);
  const settings = { connection: meter.connection, database: "no-store.sqlite", apiOnly: true, proxies: 1, pageFolder };
  return { ...meter, site: (await serveWorld(bench.world, settings)).url };
}

/** The Fight screen of a large owner, in Chromium. */
async function meterTab(bench: Bench): Promise<Meter> {
  const { world, signal } = bench;
  const meter = await meterSite(bench);
  const venue = { url: meter.site, world, close: world.close };
  const { signer, wallets } = await regular(venue);
  for (let owned = 0; owned < OWNED_BOTS; owned += MAX_STARTERS) await buy(world, signer, MAX_STARTERS);
  // A look reaches this far back, and would find those purchases.
  await world.node.mine({ blocks: 100, interval: 0 });
  const browser = await launchChromium();
  signal.addEventListener("abort", () => void browser.close());
  const { page } = await openVisit(browser, venue, "/fight", { wallets });
  await page
    .getByRole("button", { name: /^#\d+ / })
    .first()
    .waitFor();
  return meter;
}

/** A hundred browsers would not fit beside the node, so these run the page's own look, each at its own moment. */
async function meterCrowd(bench: Bench): Promise<Meter> {
  const meter = await meterSite(bench);
  for (let tab = 0; tab < TABS; tab++) {
    const transport = http(`${meter.site}/rpc`, { fetchOptions: { headers: { "X-Forwarded-For": `192.0.2.${tab}` } } });
    const site = { ...meter.connection, client: createClient({ transport }) };
    let journal: Journal | undefined;
    const look = async (): Promise<void> => {
      journal = await lookAgain(site, journal);
      await readOverview({ ...site, blockNumber: journal.block });
    };
    // On a fixed beat: tabs that paused after a shared answer would fall into step, which is the cheapest case.
    setInterval(() => void look().catch(() => console.error(`idle: tab ${tab} missed a look`)), PAGE_POLL_MS);
    await sleep(PAGE_POLL_MS / TABS);
  }
  return meter;
}

function figuresOf(calls: readonly Call[]): Record<string, number> {
  const minutes = MEASURED_MS / 60_000;
  const looks = calls.filter(({ at }, place) => at - (calls[place - 1]?.at ?? -Infinity) > LOOK_GAP_MS).length;
  return {
    requestsALook: rounded(calls.length / looks),
    requestsAMinute: Math.round(calls.length / minutes),
    kilobytesAMinute: Math.round(calls.reduce((sum, { bytes }) => sum + bytes, 0) / minutes / 1000),
  };
}

/** What each program costs the node while blocks come five a second, two tickets wait, and nobody plays. */
export async function idleBenchmark(): Promise<object> {
  const stop = new AbortController();
  const bench = { world: await startWorld(PUBLIC_PARAMETERS), signal: stop.signal };
  const { node } = bench.world;
  try {
    await enterPlayers(bench.world, [1, 2]);
    const meters = {
      oneTab: await meterTab(bench),
      hundredTabs: await meterCrowd(bench),
      indexer: await meterIndexer(bench),
      keeper: await meterAgent(bench, runKeeper, LOCAL_ROLES.keeper),
      watcher: await meterAgent(bench, runWatcher, LOCAL_ROLES.watcher),
    };
    await node.request({ method: "evm_setIntervalMining", params: [BLOCK_MS] });
    await sleep(SETTLING_MS);
    for (const { calls } of Object.values(meters)) calls.length = 0;
    const firstBlock = await getBlockNumber(node, { cacheTime: 0 });
    await sleep(MEASURED_MS);
    const figures = Object.entries(meters).map(([name, { calls }]) => [name, figuresOf(calls)] as const);
    const blocks = Number((await getBlockNumber(node, { cacheTime: 0 })) - firstBlock);
    return { blocksASecond: rounded(blocks / (MEASURED_MS / 1000), 1), ...Object.fromEntries(figures) };
  } finally {
    stop.abort();
  }
}
