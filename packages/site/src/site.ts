import { once } from "node:events";
import { isIPv6 } from "node:net";
import { Hono } from "hono";
import { compress } from "hono/compress";
import type { Hidden, SiteConfig } from "#client";
import { type IndexerSettings, startIndexer } from "#indexer";
import { summaryOf } from "#node";
import { listen } from "#node/service";
import { apiApp } from "./api/app.ts";
import { beaconApp } from "./beacon.ts";
import { configApp } from "./config.ts";
import { pageApp, securityHeaders } from "./page.ts";
import { clientFinder, limitRequests, limitStreams } from "./clients.ts";
import { rpcApp } from "./rpc.ts";

/** What one client may hold: half of the store's connections, and enough streams for a room of players. */
const CLIENT_SHARE = { queries: 4, streams: 100 };
/** For a request to arrive whole. Node would let a slow one hold its connection for five minutes. */
const REQUEST_TIMEOUT_MS = 15_000;

export interface SiteSettings extends IndexerSettings {
  readonly host: string;
  /** 0 takes any free one. */
  readonly port: number;
  readonly pageFolder: string;
  /** Where /beacon fetches its rounds. They stay private. */
  readonly relays: readonly string[];
  /** A public endpoint for the page's reads. Without it, /rpc passes them to `connection`, whose URL stays private. */
  readonly rpcUrl?: string | undefined;
  /** Published, for wallets. */
  readonly network: SiteConfig["network"];
  /** Nicknames and titles that this site does not show. */
  readonly hidden?: Hidden | undefined;
  /** How many proxies in front of this server add to X-Forwarded-For, by which clients are then told apart. */
  readonly proxies?: number;
}

export interface Site {
  readonly url: string;
  readonly close: () => Promise<void>;
}

/** Only `api` knows of the store, so the rest works while that is down. */
function siteApp(settings: SiteSettings, api: Hono): Hono {
  const { connection, relays, rpcUrl, network, hidden, log } = settings;
  const clientOf = clientFinder(settings.proxies ?? 0);
  const app = new Hono()
    .use(securityHeaders(rpcUrl), compress())
    .use("/api/events", limitStreams(clientOf, CLIENT_SHARE.streams))
    .use("/api/*", limitRequests(clientOf, CLIENT_SHARE.queries))
    .route("/", api)
    .route("/", configApp(connection, { rpcUrl: rpcUrl ?? "/rpc", network, hidden }))
    .route("/", beaconApp(connection.deployment.drand, relays, clientOf, log));
  if (!rpcUrl) app.route("/", rpcApp(connection, clientOf));
  return app.route("/", pageApp(settings.pageFolder)).onError((error, context) => {
    log.warn({ path: context.req.path }, summaryOf(error));
    return context.text("This request could not be served.", 503);
  });
}

/** The API, the page, its settings, a drand relay and an RPC endpoint, on one port. */
export async function startSite(settings: SiteSettings): Promise<Site> {
  const { host } = settings;
  const indexer = await startIndexer(settings);
  try {
    const api = apiApp(indexer.read, settings.connection.deployment, settings.log, indexer.problem);
    const { server, port } = await listen(siteApp(settings, api), host, settings.port, "--port or --host");
    server.headersTimeout = server.requestTimeout = REQUEST_TIMEOUT_MS;
    return {
      url: `http://${isIPv6(host) ? `[${host}]` : host}:${port}`,
      async close() {
        server.close().closeAllConnections();
        await Promise.all([once(server, "close"), indexer.close()]);
      },
    };
  } catch (error) {
    await indexer.close();
    throw error;
  }
}
