import { existsSync } from "node:fs";
import { join } from "node:path";
import { serveStatic } from "@hono/node-server/serve-static";
import { Hono, type MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";

const SELF = "'self'";
const NONE = "'none'";
/** Vite puts a hash of its content in the name of each file here. */
const HASHED = "/assets/";

/** The page may load only from its own server, and talk only to that and to its RPC endpoint. */
export function securityHeaders(rpcUrl: string | undefined): MiddlewareHandler {
  return secureHeaders({
    contentSecurityPolicy: {
      defaultSrc: [NONE],
      scriptSrc: [SELF],
      styleSrc: [SELF],
      fontSrc: [SELF],
      imgSrc: [SELF, "data:"],
      workerSrc: [SELF],
      manifestSrc: [SELF],
      connectSrc: rpcUrl ? [SELF, new URL(rpcUrl).origin] : [SELF],
      baseUri: [NONE],
      formAction: [SELF],
      frameAncestors: [NONE],
    },
    xFrameOptions: "DENY",
    // Some wallets answer from a window that they open.
    crossOriginOpenerPolicy: "same-origin-allow-popups",
    // That is for whoever ends TLS to promise.
    strictTransportSecurity: false,
  });
}

/** The built page. A path that names no file is one of the page's own routes, such as /battles/7. */
export function pageApp(folder: string): Hono {
  const index = join(folder, "index.html");
  if (!existsSync(index)) {
    return new Hono().get("*", (context) => context.text("The page is not built. Run `npm run build`.", 503));
  }
  return new Hono()
    .get("*", async (context, next) => {
      await next();
      const isHashed = context.res.ok && context.req.path.startsWith(HASHED);
      context.header("Cache-Control", isHashed ? "public, max-age=31536000, immutable" : "no-cache");
    })
    .get("*", serveStatic({ root: folder }))
    .get("*", async (context, next) => {
      const { path } = context.req;
      return path.startsWith(HASHED) || /\.\w+$/.test(path) ? context.text("There is no such file.", 404) : next();
    })
    .get("*", serveStatic({ path: index }));
}
