import { setTimeout as sleep } from "node:timers/promises";
import { Hono } from "hono";
import { LRUCache } from "lru-cache";
import { atPrices, type Connection, type Deployment, readPrices, type SiteConfig, stringifyDeployment } from "#client";

const PRICES_KEPT_MS = 1000;
/** The page must open while the node is down, and then gets the prices that were last known. */
const LONGEST_WAIT_MS = 2000;

/** /config.json. Its record has the prices in force, since a program may pay by it. */
export function configApp(connection: Connection, published: Omit<SiteConfig, "version" | "deployment">): Hono {
  // The record's relays may hold API keys, and /beacon stands in for them.
  let deployment: Deployment = { ...connection.deployment, relays: [] };
  const learnPrices = async (): Promise<void> => {
    const prices = await readPrices(connection).catch(() => undefined);
    if (prices) deployment = atPrices(deployment, prices.inForce);
  };
  const learning = new LRUCache({ max: 1, ttl: PRICES_KEPT_MS, memoMethod: learnPrices });
  return new Hono().get("/config.json", async (context) => {
    await Promise.race([learning.memo("prices"), sleep(LONGEST_WAIT_MS, undefined, { ref: false })]);
    const config = { version: 1, deployment: JSON.parse(stringifyDeployment(deployment)) as unknown, ...published };
    return context.json(config, 200, { "Cache-Control": "no-cache" });
  });
}
