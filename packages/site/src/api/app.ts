import { createRoute, OpenAPIHono, type RouteConfig, z } from "@hono/zod-openapi";
import type { Context, Hono } from "hono";
import { cors } from "hono/cors";
import { HTTPException } from "hono/http-exception";
import type { BlankEnv } from "hono/types";
import type { Logger } from "pino";
import type { ApiHealth, Deployment, Hidden, LeagueListing } from "#client";
import { health, problem, update } from "#client/schemas";
import { isStalled, type Progress, servedCursorOf, snapshotOf, type Store } from "#indexer";
import { summaryOf } from "#node";
import { Feed } from "./feed.ts";
import { BadParameter, faultOf, kind } from "./parameters.ts";
import { type Route, ROUTES } from "./routes.ts";

/** Without the second, nginx would hold the events back. */
const STREAM_HEADERS = { "Content-Type": "text/event-stream", "X-Accel-Buffering": "no" };

const DOCUMENT = {
  openapi: "3.1.0",
  info: {
    title: "Botarena",
    version: "1",
    description: "Rankings, seasons, bots, battles, the queue, cups, names and the report.",
  },
  // Relative to the description itself, so it holds under any path of a proxy.
  servers: [{ url: ".." }],
};
const BAD_PARAMETER = response("A parameter is wrong, and is named.", problem);
const UNAVAILABLE = response("The store is down, or has no block yet.", problem);

const HEALTH: RouteConfig = {
  method: "get",
  path: "/health",
  operationId: "health",
  summary: "How far the store lags the chain.",
  responses: { 200: response("It is ok or behind.", health), 503: response("It is stalled or down.", health) },
};

const EVENTS = createRoute({
  method: "get",
  path: "/events",
  operationId: "events",
  summary: "Server-sent events: an `update` as the stream opens, and one for each change.",
  request: { query: z.object({ kind: kind("Which battles an update lists.") }) },
  responses: {
    200: response("The data of each `update`.", update, "text/event-stream"),
    400: BAD_PARAMETER,
    503: UNAVAILABLE,
  },
});

function response(description: string, schema: z.ZodType, type = "application/json"): RouteConfig["responses"][200] {
  return { description, content: { [type]: { schema } } };
}

function configOf({
  operationId,
  path,
  summary,
  params = {},
  query = {},
  body,
}: Route): RouteConfig & { request: Record<"params" | "query", z.ZodObject> } {
  const responses = {
    200: response("The answer, as of the last block in the store.", body),
    400: BAD_PARAMETER,
    404: response("What the path or `bot` names is unknown.", problem),
    ...("pinned" in query && { 410: response("The cursor is pinned to a block that is out of reach.", problem) }),
    503: UNAVAILABLE,
  };
  const request = { params: z.object(params), query: z.strictObject(query) };
  return { method: "get", path, operationId, summary, request, responses };
}

/** Turns a failed validation into a 400 that names the parameter. */
function refusing(
  known: readonly string[],
): (result: { success: boolean; error?: z.ZodError }, context: Context) => undefined {
  return ({ error }, { req }) => {
    if (error) throw faultOf(error, known, new URL(req.url).searchParams);
  };
}

/** What the site knows, and the store does not. */
interface SiteFacts {
  /** The writer's, if that is this process. */
  readonly problemOf?: () => string | undefined;
  readonly hidden?: Hidden | undefined;
  readonly leaguesOf?: (() => Promise<readonly LeagueListing[]>) | undefined;
}

/** The API, under /api. While `read` fails, it answers 503. */
export function apiApp(
  read: Store["read"],
  deployment: Deployment,
  log: Logger,
  { problemOf, hidden, leaguesOf }: SiteFacts = {},
): Hono {
  const feed = new Feed(read, deployment);
  const progress = (): Promise<Progress> => read((_, found) => Promise.resolve(found));
  const app = new OpenAPIHono<BlankEnv>().basePath("/api");
  app.use(cors({ allowMethods: ["GET"] }), async (context, next) => {
    context.header("Cache-Control", "no-store");
    if (context.req.method === "GET" || context.req.method === "HEAD") return next();
    return context.json({ error: "The API only reads. Use GET." }, 405, { Allow: "GET, HEAD" });
  });

  for (const route of ROUTES) {
    const known = Object.keys({ ...route.params, ...route.query });
    app.openapi(
      configOf(route),
      async (context) => {
        const values = { ...context.req.valid("param"), ...context.req.valid("query") };
        const listings = (await leaguesOf?.()) ?? [];
        const body = await read((db, found) => {
          const at = snapshotOf(db, found, deployment);
          if (at) return route.answer({ ...at, hidden, listings }, values);
          throw new HTTPException(503, { message: "The indexer has no block yet. Try again shortly." });
        });
        return context.json(body);
      },
      refusing(known),
    );
  }
  // Making it takes milliseconds of the main thread, which no client should be able to spend again and again.
  let description: object | undefined;
  return app
    .openapi(HEALTH, async (context) => {
      const found = healthOf(deployment, await progress().catch(() => undefined), Date.now(), problemOf?.());
      return context.json(found, found.status === "ok" || found.status === "behind" ? 200 : 503);
    })
    .openapi(
      EVENTS,
      async (context) => {
        await progress();
        // Compression would hold the events back.
        context.header("Cache-Control", "no-store, no-transform");
        // Nobody would read, or cancel, the body of a HEAD.
        if (context.req.method === "HEAD") return context.body(null, 200, STREAM_HEADERS);
        const stream = feed.open(context.req.valid("query").kind);
        if (stream) return context.body(stream, 200, STREAM_HEADERS);
        return context.json({ error: "This server has all the event streams that it can hold. Try again later." }, 503);
      },
      refusing(["kind"]),
    )
    .get("/openapi.json", (context) => context.json((description ??= app.getOpenAPI31Document(DOCUMENT))))
    .get("*", (context) => context.json({ error: "There is no such route. /api/openapi.json lists them." }, 404))
    .onError((error, context) => {
      if (error instanceof BadParameter) return context.json({ error: error.message, parameter: error.parameter }, 400);
      if (error instanceof HTTPException) return context.json({ error: error.message }, error.status);
      log.warn({ path: context.req.path }, `The store failed a query: ${summaryOf(error)}`);
      return context.json({ error: "The indexer's store does not answer. Try again shortly." }, 503);
    });
}

const BEHIND_SECONDS = 30;

function lag(ours: number | null, chains: number | null): number | null {
  return ours === null || chains === null ? null : Math.max(0, chains - ours);
}

/**
 * @param progress Left out if the store cannot be read.
 * @param ownProblem The writer's, if that is this process. It may be one that the store cannot take.
 */
export function healthOf(
  deployment: Deployment,
  progress: Progress | undefined,
  now: number,
  ownProblem?: string,
): ApiHealth {
  const { chainId, contracts } = deployment;
  const { head = null, headTime = null } = progress ?? {};
  const { block, time } = progress ? servedCursorOf(progress, deployment) : { block: null, time: null };
  const problem = ownProblem ?? progress?.problem;
  const [lagBlocks, lagSeconds] = [lag(block, head), lag(time, headTime)];
  const statusOf = (): ApiHealth["status"] => {
    if (!progress) return "down";
    if (problem || isStalled(progress, now)) return "stalled";
    return lagSeconds === null || lagSeconds > BEHIND_SECONDS ? "behind" : "ok";
  };
  const found = { status: statusOf(), chainId, arena: contracts.arena, block, time, head, lagBlocks, lagSeconds };
  return problem ? { ...found, problem } : found;
}
