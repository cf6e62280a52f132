// Hono's own middleware has no levels, and takes half as long again for a large page of the API.
import { constants } from "node:zlib";
import type { HttpBindings } from "@hono/node-server";
import compression from "compression";
import type { MiddlewareHandler } from "hono";

/** An answer of the API is made for one request, so time counts for more than size. */
const QUICKLY = { level: constants.Z_BEST_SPEED, brotli: { params: { [constants.BROTLI_PARAM_QUALITY]: 1 } } };
/** Each piece is a trip to the thread pool, and each full buffer leaves a listener behind. */
const BUFFERS = { chunkSize: 64 * 1024, highWaterMark: 256 * 1024 };

export function compress(): MiddlewareHandler {
  const [ofApi, ofOthers] = [QUICKLY, { brotli: {} }].map((settings) =>
    compression({ ...BUFFERS, ...settings, brotli: { ...BUFFERS, ...settings.brotli } }),
  );
  return ({ env, req }, next) => {
    const { incoming, outgoing } = env as HttpBindings;
    (req.path.startsWith("/api/") ? ofApi : ofOthers)?.(incoming as never, outgoing as never, () => undefined);
    return next();
  };
}
