import { Hono, type MiddlewareHandler } from "hono";
import { collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import type { ApiHealth } from "#client";
import { PICTURE_NAME } from "./previews/previews.ts";

const PARTS = ["api", "rpc", "beacon", "preview", "page"] as const;
const STATUS_CLASSES = ["2xx", "3xx", "4xx", "5xx"];
const HEALTH_STATUSES: readonly ApiHealth["status"][] = ["ok", "behind", "stalled", "down"];
const BUCKET_SECONDS = [0.01, 0.05, 0.2, 1, 5];

export interface Metrics {
  /** Times the site's requests. */
  readonly observe: MiddlewareHandler;
  /** Answers `/metrics` and `/health`, for a port that the public cannot reach. */
  readonly app: Hono;
}

/** A label has a few fixed values, since each costs memory and any client can make up paths. */
function partOf(path: string): (typeof PARTS)[number] {
  if (path.endsWith(`/${PICTURE_NAME}`)) return "preview";
  const folder = path.split("/")[1];
  return folder === "health" ? "api" : (PARTS.find((part) => part === folder) ?? "page");
}

export function createMetrics(askHealth: () => Promise<Response>): Metrics {
  const registry = new Registry();
  const registers = [registry];
  collectDefaultMetrics({ register: registry });
  const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
    new Gauge({ name: `arena_site_${name}`, help, labelNames, registers });
  const healthy = gauge("healthy", "1 unless the indexer is stalled or its store is down.");
  const status = gauge("status", "1 for the status that /health gives.", "status");
  const lagBlocks = gauge("lag_blocks", "How many blocks the store is behind the chain.");
  const lagSeconds = gauge("lag_seconds", "How far the store is behind the chain, by the blocks' times.");
  const requests = new Histogram({
    name: "arena_site_request_duration_seconds",
    help: "The time until an answer begins.",
    labelNames: ["part", "status"],
    buckets: BUCKET_SECONDS,
    registers,
  });
  // Prometheus sees no increase in a series that first appears at 1.
  for (const part of PARTS) for (const status of STATUS_CLASSES) requests.zero({ part, status });

  const observe: MiddlewareHandler = async (context, next) => {
    const end = requests.startTimer({ part: partOf(context.req.path) });
    await next();
    end({ status: `${Math.floor(context.res.status / 100)}xx` });
  };
  const app = new Hono().get("/health", askHealth).get("/metrics", async (context) => {
    const answer = await askHealth();
    const health = (await answer.json()) as ApiHealth;
    healthy.set(Number(answer.ok));
    for (const known of HEALTH_STATUSES) status.set({ status: known }, Number(known === health.status));
    lagBlocks.set(health.lagBlocks ?? NaN);
    lagSeconds.set(health.lagSeconds ?? NaN);
    return context.text(await registry.metrics(), 200, { "Content-Type": registry.contentType });
  });
  return { observe, app };
}
