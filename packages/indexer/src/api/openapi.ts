import * as z from "zod";
import { type Route, ROUTES } from "./routes.ts";
import { components, health, problem, update } from "./schemas.ts";

const API_VERSION = "1";

function uri(id: string | undefined): string {
  return `#/components/schemas/${id}`;
}

function response(description: string, body: z.ZodType, type = "application/json"): object {
  return { description, content: { [type]: { schema: { $ref: uri(components.get(body)?.id) } } } };
}

const UNAVAILABLE = response("The store is down, or has no block yet.", problem);

function operationOf({ name, path, summary, parameters, body }: Route): object {
  return {
    operationId: name,
    summary,
    parameters: Object.entries(parameters).map(([name, { description, schema, parser }]) => ({
      name,
      in: path.includes(`{${name}}`) ? "path" : "query",
      required: !parser.safeParse(undefined).success,
      description,
      schema,
    })),
    responses: {
      200: response("The answer, as of the last block in the store.", body),
      400: response("A parameter is wrong, and is named.", problem),
      404: response("What the path or `bot` names is unknown.", problem),
      503: UNAVAILABLE,
    },
  };
}

const HEALTH = {
  operationId: "health",
  summary: "How far the store lags the chain.",
  responses: { 200: response("It is ok or behind.", health), 503: response("It is stalled or down.", health) },
};

const EVENTS = {
  operationId: "events",
  summary: "Server-sent events: an `update` as the stream opens, and one for each change.",
  responses: { 200: response("The data of each `update`.", update, "text/event-stream"), 503: UNAVAILABLE },
};

export function openApiDescription(): object {
  // The shapes of inputs allow further fields, as later versions of the API may add some.
  const { schemas } = z.toJSONSchema(components, { uri, io: "input" });
  return {
    openapi: "3.1.0",
    info: { title: "Botarena", version: API_VERSION, description: "Rankings, bots, battles and the queue." },
    servers: [{ url: "/" }],
    paths: {
      ...Object.fromEntries(ROUTES.map((route) => [`/api${route.path}`, { get: operationOf(route) }])),
      "/api/health": { get: HEALTH },
      "/api/events": { get: EVENTS },
    },
    components: {
      schemas: Object.fromEntries(Object.entries(schemas).map(([name, { $id, $schema, ...schema }]) => [name, schema])),
    },
  };
}
