import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { serveStatic } from "@hono/node-server/serve-static";
import { type Context, Hono, type MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";
import { atPrices, type Connection, readPrices, type SiteConfig, stringifyDeployment } from "#client";
import { lastKnown } from "./last-known.ts";

const SELF = "'self'";
const NONE = "'none'";
/** Vite puts a hash of its content in the name of each file here. */
const HASHED = "/assets/";
/** Vite names the page's files relative to the root. */
const OWN_FILES = /\b(src|href)="\.\//g;
const OWN_HEAD = /<title>.*?<\/title>(\s*<meta name="description"[^>]*>)?/s;

/** The page may load only from its own server, and talk only to that and to these RPC endpoints. */
export function securityHeaders(rpcUrls: readonly (string | undefined)[]): MiddlewareHandler {
  const origins = rpcUrls.flatMap((url) => URL.parse(url ?? "")?.origin ?? []);
  return secureHeaders({
    contentSecurityPolicy: {
      defaultSrc: [NONE],
      scriptSrc: [SELF],
      styleSrc: [SELF],
      fontSrc: [SELF],
      imgSrc: [SELF, "data:"],
      workerSrc: [SELF],
      manifestSrc: [SELF],
      connectSrc: [SELF, ...new Set(origins)],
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

interface PageSettings {
  readonly folder: string;
  /** The site's root on its host, such as "/arena/", if the operator has named it. */
  readonly rootPath: string | undefined;
  /** What stands in place of the page's own title and description. */
  readonly headOf: (context: Context) => Promise<string>;
}

/** The way from a request's path up to the root, which holds under any prefix that a proxy has taken off. */
function wayUp({ req }: Context): string {
  return "../".repeat(new URL(req.url).pathname.split("/").length - 2) || "./";
}

/** The built page. A path that names no file is one of the page's own routes, such as /battles/7. */
export function pageApp({ folder, rootPath, headOf }: PageSettings): Hono {
  const index = join(folder, "index.html");
  if (!existsSync(index)) {
    return new Hono().get("*", (context) => context.text("The page is not built. Run `npm run build`.", 503));
  }
  return new Hono()
    .get("*", async (context, next) => {
      const { path } = context.req;
      const isFile = path.startsWith(HASHED) || (/\.\w+$/.test(path) && path !== "/index.html");
      if (isFile) return next();
      // It is read each time, since a rebuild changes the names of the files that it loads.
      const [page, head] = await Promise.all([readFile(index, "utf8"), headOf(context)]);
      const root = rootPath ?? wayUp(context);
      const body = page.replace(OWN_FILES, (_, name: string) => `${name}="${root}`).replace(OWN_HEAD, () => head);
      // Its tags may repeat the request's Host, which must not reach anybody else.
      return context.html(body, 200, { "Cache-Control": "private, no-cache" });
    })
    .get("*", async (context, next) => {
      await next();
      const isHashed = context.res.ok && context.req.path.startsWith(HASHED);
      context.header("Cache-Control", isHashed ? "public, max-age=31536000, immutable" : "no-cache");
    })
    .get("*", serveStatic({ root: folder }), (context) => context.text("There is no such file.", 404));
}

const PRICES_KEPT_MS = 1000;

/** /config.json. Its record has the prices in force, since a program may pay by it. */
export function configApp(connection: Connection, published: Omit<SiteConfig, "version" | "deployment">): Hono {
  const readInForce = async () => (await readPrices(connection)).inForce;
  const pricesOf = lastKnown(readInForce, connection.deployment.parameters, PRICES_KEPT_MS);
  return new Hono().get("/config.json", async (context) => {
    // The record's relays may hold API keys, and /beacon stands in for them.
    const deployment = { ...atPrices(connection.deployment, await pricesOf()), relays: [] };
    const config = { version: 1, deployment: JSON.parse(stringifyDeployment(deployment)) as unknown, ...published };
    return context.json(config, 200, { "Cache-Control": "no-cache" });
  });
}
