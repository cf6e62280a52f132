import { Hono } from "hono";
import { type Logger, pino } from "pino";
import { createApi } from "#client";
import { IN_MEMORY } from "#indexer";
import { startSite } from "#site";
import { runKeeper } from "#keeper";
import { LOOPBACK } from "#node";
import { runClock } from "../beacon.ts";
import { keeperWallet } from "../kit/arena.ts";
import { createWorld, type Overrides, startChain, type World } from "../world.ts";
import { pageFolder } from "#node/package";
import { type Lifetime, listen, openParts, repeat } from "#node/service";
import { reportCapture, runCheat } from "./cheat.ts";
import { runCrowd } from "./crowd.ts";
import { runCupCrowd } from "./cups.ts";

const KEEPER_INTERVAL_MS = 500;
const INDEXING_MS = 30_000;

export interface DemoOptions {
  /** Each port may be 0, for any free one. */
  readonly port: number;
  readonly rpcPort: number;
  readonly keeper?: boolean;
  /** With a keeper, it lies once and is caught. With none, it lies until somebody disputes. */
  readonly cheatingKeeper?: boolean;
  /** Whether sparring players answer real players' tickets, and join their cups. */
  readonly sparring?: boolean;
  /** Whether they also fight among themselves, and keep a cup open. */
  readonly exhibitions?: boolean;
  readonly parameters?: Overrides;
  readonly log?: Logger;
}

export interface Demo {
  /** The page, and the API under /api. */
  readonly url: string;
  readonly world: World;
  readonly close: () => Promise<void>;
}

/** Everyone who acts in the demo. Each promise ends with the demo's lifetime, or when its part is played. */
async function startCast(world: World, options: DemoOptions, { signal, log }: Lifetime): Promise<Promise<unknown>[]> {
  const { keeper = true, cheatingKeeper = false, sparring = true, exhibitions = true } = options;
  const as = (name: string): Lifetime => ({ signal, log: log.child({}, { msgPrefix: `${name}: ` }) });
  const cheat = await keeperWallet(world, "cheat");

  const cast: Promise<unknown>[] = [runClock(world.node, as("chain"))];
  if (sparring)
    cast.push(runCrowd(world, exhibitions, as("sparring")), runCupCrowd(world, exhibitions, as("sparring")));
  const cheating = cheatingKeeper ? runCheat(world, cheat, keeper ? 1 : Infinity, as("cheat")) : Promise.resolve();
  if (cheatingKeeper) cast.push(cheating, reportCapture(world, cheat, as("cheat")));
  if (keeper) {
    const wallet = await keeperWallet(world, "keeper");
    const settings = { wallet, deployment: world.deployment, intervalMs: KEEPER_INTERVAL_MS, playMoney: true };
    // The honest keeper arrives late, or it would leave the cheat nothing to lie about.
    cast.push(cheating.then(() => runKeeper({ ...settings, ...as("keeper") })));
  }
  return cast;
}

/** The API refuses requests until it has a block. The game works without it, so it is not waited for without end. */
function untilIndexed(url: string, log: Logger): Promise<void> {
  const api = createApi(url);
  const turn = async (): Promise<unknown> => (await api.health()).block !== null && "done";
  return repeat({ signal: AbortSignal.timeout(INDEXING_MS), log }, 50, turn);
}

/** Hardhat's server does not report a port that is taken, and the site would do so only after the deployment. */
async function requireFreePort(port: number, flag: string): Promise<void> {
  await (await listen(new Hono(), LOOPBACK, port, flag)).close();
}

/** The whole game on this machine: chain, beacon, arena, keeper, sparring players, indexer and page. */
export async function startDemo(options: DemoOptions): Promise<Demo> {
  const { port, rpcPort, log = pino({ enabled: false }) } = options;
  if (port !== 0 && port === rpcPort) throw new Error(`--port and --rpc-port are both ${port}. Change one of them.`);
  await requireFreePort(rpcPort, "--rpc-port");
  await requireFreePort(port, "--port");

  return openParts(async (keep) => {
    const chain = keep(await startChain(rpcPort));
    const world = keep(await createWorld(chain.url, options.parameters));
    const site = await startSite({
      connection: world.connection,
      database: IN_MEMORY,
      host: LOOPBACK,
      port,
      pageFolder,
      relays: [world.beaconUrl],
      rpcUrl: chain.url,
      network: { name: "Botarena local", rpcUrl: chain.url },
      log: log.child({}, { msgPrefix: "indexer: ", level: log.level === "silent" ? "silent" : "warn" }),
    });
    await untilIndexed(keep(site).url, log);

    const stop = new AbortController();
    const cast = await startCast(world, options, { signal: stop.signal, log });
    keep({ close: () => (stop.abort(), Promise.all(cast)) });
    return { url: site.url, world };
  });
}
