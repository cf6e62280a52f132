import type { HttpBindings } from "@hono/node-server";
import { getConnInfo } from "@hono/node-server/conninfo";
import type { Context, MiddlewareHandler } from "hono";
import ipaddr from "ipaddr.js";
import { LRUCache } from "lru-cache";
import pLimit, { type LimitFunction } from "p-limit";

const MOST_CLIENTS = 10_000;
const MOST_WAITING = 250;
/** An IPv6 customer gets up to a /56, and can use any address in it. */
const IPV6_PREFIX_BYTES = 7;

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

/** Runs a few tasks of each client at a time. Its other tasks wait, behind its own only. */
export class ConcurrencyLimit {
  readonly #queues: LRUCache<string, LimitFunction>;

  constructor(atOnce: number) {
    this.#queues = new LRUCache({ max: MOST_CLIENTS, memoMethod: () => pLimit(atOnce) });
  }

  /** Gives nothing if too many of the client's tasks are waiting. */
  run<Result>(client: string, task: () => Promise<Result>): Promise<Result> | undefined {
    const queue = this.#queues.memo(client);
    return queue.pendingCount < MOST_WAITING ? queue(task) : undefined;
  }
}

export interface QueueBounds {
  readonly atOnce: number;
  /** Tasks that run or wait: of all clients, and of one. */
  readonly most: number;
  readonly share: number;
}

/** Work that all clients share, in order of arrival, with no room for one of them to fill it. */
export class SharedQueue {
  readonly #bounds: QueueBounds;
  readonly #limit: LimitFunction;
  /** The client of each task. */
  readonly #clients: string[] = [];

  constructor(bounds: QueueBounds) {
    this.#bounds = bounds;
    this.#limit = pLimit(bounds.atOnce);
  }

  /** Gives nothing if there is no room. */
  run<Result>(client: string, task: () => Promise<Result>): Promise<Result> | undefined {
    const { most, share } = this.#bounds;
    const clients = this.#clients;
    if (clients.length >= most || clients.filter((other) => other === client).length >= share) return undefined;
    clients.push(client);
    return this.#limit(task).finally(() => clients.splice(clients.indexOf(client), 1));
  }
}

export type ClientOf = (context: Context) => string;

function tooMany(context: Context, error: string): Response {
  return context.json({ error }, 429, { "Retry-After": "1", "Access-Control-Allow-Origin": "*" });
}

/** Serves this many requests of one client at a time. */
export function limitRequests(clientOf: ClientOf, atOnce: number): MiddlewareHandler {
  const limit = new ConcurrencyLimit(atOnce);
  return async (context, next) =>
    limit.run(clientOf(context), next) ?? tooMany(context, "Too many requests. Wait a moment.");
}

/** Lets one client keep this many responses open. */
export function limitStreams(clientOf: ClientOf, most: number): MiddlewareHandler {
  const open = new Map<string, number>();
  const count = (client: string, change: number): void => {
    const streams = (open.get(client) ?? 0) + change;
    if (streams > 0) open.set(client, streams);
    else open.delete(client);
  };
  return async (context, next) => {
    const client = clientOf(context);
    if ((open.get(client) ?? 0) >= most) return tooMany(context, `One client may have ${most} event streams.`);
    count(client, 1);
    (context.env as HttpBindings).outgoing.once("close", () => count(client, -1));
    return next();
  };
}

/** One name for all the ways in which proxies write a client's address: with a port, in brackets, or mapped to IPv6. */
function nameOf(written: string): string | undefined {
  const text = written.replace(/[\s"]/g, "");
  const bare = [text, /^\[(.*)\]/.exec(text)?.[1], text.replace(/:\d+$/, "")].find(
    (candidate) => candidate && ipaddr.isValid(candidate),
  );
  if (!bare) return undefined;
  const address = ipaddr.process(bare);
  // Under the prefixes of NAT64 and Teredo, each address is another client's.
  if (address.kind() === "ipv4" || ["rfc6052", "teredo"].includes(address.range())) return address.toString();
  const prefix = address.toByteArray().fill(0, IPV6_PREFIX_BYTES);
  return ipaddr.fromByteArray(prefix).toString();
}

/** Each proxy adds one address to X-Forwarded-For. The outermost's is the client's; the client wrote any before it. */
export function clientFinder(proxies: number): ClientOf {
  return (context) => {
    const forwarded = proxies > 0 ? context.req.header("X-Forwarded-For")?.split(",").slice(-proxies)[0] : undefined;
    return nameOf(forwarded ?? "") ?? nameOf(getConnInfo(context).remote.address ?? "") ?? "";
  };
}
