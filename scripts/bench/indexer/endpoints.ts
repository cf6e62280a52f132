import { pino } from "pino";
import { createClient, custom } from "viem";
import type { ApiPage } from "#client";
import { startSite } from "#site";
import { SeededRolls } from "#rules";
import { addressOf, GENERATED_ARENA } from "./history.ts";

const WARM_UPS = 30;
const SAMPLES = 200;

export interface Size {
  readonly battles: number;
  readonly bots: number;
  readonly players: number;
}

type Pick = (count: number) => number;

/** A request to each endpoint, of the default size and of the largest. `next` walks on through the pages. */
function requestsOf({ battles, bots, players }: Size, pick: Pick): Record<string, (next: string) => string> {
  const [bot, league] = [(): number => 1 + pick(bots), (): number => pick(3)];
  // The latest players may not have fought yet.
  const owner = (): string => addressOf(pick(Math.floor(players / 2)));
  return {
    "hall-of-fame": () => "hall-of-fame",
    "hall-of-fame, pages of 100": (next) => `hall-of-fame?limit=100${next}`,
    "hall-of-fame by league": () => `hall-of-fame?league=${league()}`,
    "a bot's rank": () => `hall-of-fame/${bot()}`,
    "a bot's rank among those that fought": () => `hall-of-fame/${bot()}?fought=true`,
    "players, pages of 100": (next) => `players?limit=100${next}`,
    "a player's rank": () => `players/${owner()}`,
    "a ladder, pages of 100": (next) => `seasons/current?league=0&limit=100${next}`,
    "a player's place on a ladder": () => `seasons/current/players/${owner()}?league=${league()}`,
    "how a battle moved its ladder": () => `battles/${1 + pick(battles)}/moves`,
    "a player's podiums": () => `players/${owner()}/podiums`,
    "a bot": () => `bots/${bot()}`,
    "bots by owner": () => `bots?owner=${owner()}`,
    "bots by owner, pages of 100": (next) => `bots?owner=${addressOf(0)}&limit=100${next}`,
    "a battle": () => `battles/${1 + pick(battles)}?kind=all`,
    "battles, pages of 100": (next) => `battles?limit=100${next}`,
    "battles by league": () => `battles?league=${league()}`,
    "battles by bot": () => `battles?bot=${bot()}`,
    "battles by owner": () => `battles?owner=${owner()}`,
    "battles by owner and league": () => `battles?owner=${owner()}&league=${league()}`,
    "battles of both kinds by owner": () => `battles?kind=all&owner=${owner()}`,
    "echo battles by league": () => `battles?kind=echo&league=${league()}`,
    "battles of a bot's echoes": () => `battles?echoOf=${bot()}`,
    "queue, 100 tickets": () => "queue?limit=100",
    "a search by name": () => `names/search?q=${String.fromCharCode(97 + pick(26))}`,
    "report of 30 days": () => "report",
    "report of 366 days": () => "report?days=366",
    health: () => "health",
  };
}

async function p95Of(url: string, pathAfter: (next: string) => string): Promise<number> {
  const times: number[] = [];
  let next = "";
  while (times.length < WARM_UPS + SAMPLES) {
    const path = pathAfter(next);
    const start = performance.now();
    const response = await fetch(`${url}/api/${path}`);
    const text = await response.text();
    times.push(performance.now() - start);
    // Nobody follows the generated chain, so its health may be "stalled". A burnt or idle bot may have no rank.
    const mayFail = path === "health" || (path.startsWith("hall-of-fame/") && response.status === 404);
    if (!response.ok && !mayFail) throw new Error(`/api/${path} answered ${response.status}: ${text}`);
    const cursor = (JSON.parse(text) as Partial<ApiPage<unknown>>).next;
    next = cursor ? `&cursor=${cursor}` : "";
  }
  const sorted = times.slice(WARM_UPS).sort((a, b) => a - b);
  return Number(sorted[Math.ceil(0.95 * SAMPLES) - 1]?.toFixed(1));
}

/** Each endpoint's 95th percentile in milliseconds: over HTTP, compressed, one request at a time. */
export async function timeEndpoints(database: string, size: Size): Promise<Record<string, number>> {
  const client = createClient({
    transport: custom({ request: () => Promise.reject(new Error("There is no chain.")) }),
  });
  const site = await startSite({
    connection: { client, deployment: GENERATED_ARENA },
    database,
    apiOnly: true,
    host: "127.0.0.1",
    port: 0,
    pageFolder: "dist/page",
    relays: [],
    network: { name: "Generated", rpcUrl: "/rpc" },
    log: pino({ level: "silent" }),
  });
  try {
    const rolls = new SeededRolls(2);
    const p95: Record<string, number> = {};
    for (const [name, pathAfter] of Object.entries(requestsOf(size, (count) => rolls.int("pick", 0, count - 1)))) {
      p95[name] = await p95Of(site.url, pathAfter);
    }
    return p95;
  } finally {
    await site.close();
  }
}
