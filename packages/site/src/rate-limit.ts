import { getConnInfo } from "@hono/node-server/conninfo";
import type { Context } from "hono";
import { LRUCache } from "lru-cache";

const MOST_CLIENTS = 10_000;

export interface Rate {
  readonly perSecond: number;
  readonly burst: number;
}

/** A token bucket for each client. */
export class RateLimit {
  readonly #rate: Rate;
  readonly #buckets = new LRUCache<string, { tokens: number; at: number }>({ max: MOST_CLIENTS });

  constructor(rate: Rate) {
    this.#rate = rate;
  }

  /** Whether the client may spend this much now. If so, it has. */
  take(client: string, cost: number, now = performance.now()): boolean {
    const { perSecond, burst } = this.#rate;
    const bucket = this.#buckets.get(client) ?? { tokens: burst, at: now };
    const tokens = Math.min(burst, bucket.tokens + ((now - bucket.at) / 1000) * perSecond);
    const allowed = tokens >= cost;
    this.#buckets.set(client, { tokens: allowed ? tokens - cost : tokens, at: now });
    return allowed;
  }
}

export type ClientOf = (context: Context) => string;

/** Each proxy adds one address to X-Forwarded-For. The outermost's is the client's; the client wrote any before it. */
export function clientFinder(proxies: number): ClientOf {
  return (context) => {
    const forwarded = proxies > 0 ? context.req.header("X-Forwarded-For")?.split(",").slice(-proxies)[0]?.trim() : "";
    return forwarded?.slice(0, 64) || (getConnInfo(context).remote.address ?? "");
  };
}
