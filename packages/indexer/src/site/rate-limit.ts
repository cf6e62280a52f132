import { getConnInfo } from "@hono/node-server/conninfo";
import type { Context } from "hono";

const MOST_CLIENTS = 10_000;

export interface Rate {
  readonly perSecond: number;
  readonly burst: number;
}

/** A token bucket for each client. */
export class RateLimit {
  readonly #rate: Rate;
  readonly #buckets = new Map<string, { tokens: number; at: number }>();

  constructor(rate: Rate) {
    this.#rate = rate;
  }

  /** Whether the client may spend this much now. If so, it has. */
  take(client: string, cost: number, now = performance.now()): boolean {
    const { perSecond, burst } = this.#rate;
    const bucket = this.#buckets.get(client) ?? { tokens: burst, at: now };
    const tokens = Math.min(burst, bucket.tokens + ((now - bucket.at) / 1000) * perSecond);
    const allowed = tokens >= cost;
    // The map is in order of last use, so its first client is the one to forget.
    this.#buckets.delete(client);
    this.#buckets.set(client, { tokens: allowed ? tokens - cost : tokens, at: now });
    const [idlest = client] = this.#buckets.keys();
    if (this.#buckets.size > MOST_CLIENTS) this.#buckets.delete(idlest);
    return allowed;
  }
}

export type ClientOf = (context: Context) => string;

/** Behind a proxy, only the last address of X-Forwarded-For is the proxy's word; the client wrote the rest. */
export function clientFinder(behindProxy: boolean): ClientOf {
  return (context) => {
    const forwarded = behindProxy ? context.req.header("X-Forwarded-For")?.split(",").at(-1)?.trim() : undefined;
    return forwarded?.slice(0, 64) || (getConnInfo(context).remote.address ?? "");
  };
}
