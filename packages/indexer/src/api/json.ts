import { constants, gzipSync } from "node:zlib";
import type { Context } from "hono";
import { accepts } from "hono/accepts";

const WORTH_COMPRESSING = 1024;

/** Answers are made anew for each request, so they get the quickest compression: the default costs more than a query. */
export function sendJson(context: Context, value: unknown, status: 200 | 503 = 200): Response {
  const plain = Buffer.from(JSON.stringify(value));
  const encoding = accepts(context, { header: "Accept-Encoding", supports: ["gzip"], default: "identity" });
  const zipped = encoding === "gzip" && plain.length >= WORTH_COMPRESSING;
  const body = zipped ? gzipSync(plain, { level: constants.Z_BEST_SPEED }) : plain;
  return context.body(body, status, {
    "Content-Type": "application/json",
    "Content-Length": String(body.length),
    Vary: "Accept-Encoding",
    ...(zipped && { "Content-Encoding": "gzip" }),
  });
}
