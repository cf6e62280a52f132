import { type Context, Hono } from "hono";
import { cors } from "hono/cors";
import type { Logger } from "pino";
import type { Deployment } from "#client";
import { summaryOf } from "../faults.ts";
import type { Store } from "../store/store.ts";
import type { Progress } from "../store/tables.ts";
import { Feed } from "./feed.ts";
import { healthOf } from "./health.ts";
import { sendJson } from "./json.ts";
import { openApiDescription } from "./openapi.ts";
import { parseParameters } from "./parameters.ts";
import { Problem } from "./problem.ts";
import { type Route, ROUTES } from "./routes.ts";

const STREAM_HEADERS = {
  "Content-Type": "text/event-stream",
  "Cache-Control": "no-store, no-transform",
  // nginx would hold the events back.
  "X-Accel-Buffering": "no",
};

function valuesOf(context: Context, { parameters }: Route): Record<string, unknown> {
  return parseParameters(parameters, [
    ...Object.entries<string>(context.req.param()),
    ...new URL(context.req.url).searchParams,
  ]);
}

/** The API, under /api. While `read` fails, it answers 503. */
export function apiApp(read: Store["read"], deployment: Deployment, log: Logger): Hono {
  const feed = new Feed(read, deployment);
  const description = openApiDescription();
  const progress = (): Promise<Progress> => read((_, found) => Promise.resolve(found));
  const app = new Hono().basePath("/api").use(cors({ allowMethods: ["GET"] }), async (context, next) => {
    context.header("Cache-Control", "no-store");
    if (context.req.method !== "GET" && context.req.method !== "HEAD") {
      context.header("Allow", "GET, HEAD");
      throw new Problem(405, "The API only reads. Use GET.");
    }
    await next();
  });

  for (const route of ROUTES) {
    app.get(route.path.replace(/\{(\w+)\}/g, ":$1"), async (context) => {
      const values = valuesOf(context, route);
      const body = await read((db, { time }) => {
        if (time === null) throw new Problem(503, "The indexer has no block yet. Try again shortly.");
        return route.answer({ db, deployment, time }, values);
      });
      return sendJson(context, body);
    });
  }
  return app
    .get("/health", async (context) => {
      const health = healthOf(deployment, await progress().catch(() => undefined), Date.now());
      return sendJson(context, health, health.status === "ok" || health.status === "behind" ? 200 : 503);
    })
    .get("/events", async (context) => {
      await progress();
      // Nobody would read, or cancel, the body of a HEAD.
      if (context.req.method === "HEAD") return context.body(null, 200, STREAM_HEADERS);
      const stream = feed.open();
      if (!stream) throw new Problem(503, "This server has all the event streams that it can hold. Try again later.");
      return context.body(stream, 200, STREAM_HEADERS);
    })
    .get("/openapi.json", (context) => sendJson(context, description))
    .get("*", () => {
      throw new Problem(404, "There is no such route. /api/openapi.json lists them.");
    })
    .onError((error, context) => {
      if (error instanceof Problem) return context.json(error.body, error.status);
      log.warn({ path: context.req.path }, `The store failed a query: ${summaryOf(error)}`);
      return context.json({ error: "The indexer's store does not answer. Try again shortly." }, 503);
    });
}
