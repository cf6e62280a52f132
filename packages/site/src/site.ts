import { Hono } from "hono";
import { compress } from "hono/compress";
import { type Hidden, LOCAL_CHAIN_ID, type SiteConfig } from "#client";
import { type Indexer, type IndexerSettings, startIndexer } from "#indexer";
import { summaryOf } from "#node";
import { listen } from "#node/service";
import { pathFinder, prefixOf, rootFinder } from "./address.ts";
import { apiApp } from "./api/app.ts";
import { beaconApp } from "./beacon.ts";
import { clientFinder, type ClientOf, limitRequests, limitStreams } from "./clients.ts";
import { configApp } from "./config.ts";
import type { Metrics } from "./metrics.ts";
import { pageApp, securityHeaders } from "./page.ts";
import { Previews } from "./previews/previews.ts";
import { rpcApp } from "./rpc.ts";

/** What one client may hold: half of the store's connections, and enough streams for a room of players. */
const CLIENT_SHARE = { queries: 4, streams: 100 };
/** For a request to arrive whole. Node would let a slow one hold its connection for five minutes. */
const REQUEST_TIMEOUT_MS = 15_000;

interface Listening {
  readonly host: string;
  /** 0 takes any free one. */
  readonly port: number;
}

export interface SiteSettings extends IndexerSettings, Listening {
  /** Where players find the site, with any path that a proxy puts it under. Without it, each request tells. */
  readonly publicUrl?: URL | undefined;
  /** Where to serve /metrics. Without it, there are none. */
  readonly metrics?: Listening | undefined;
  readonly pageFolder: string;
  /** Where /beacon fetches its rounds. They stay private. */
  readonly relays: readonly string[];
  /** A public endpoint for the page's reads. Without it, /rpc passes them to `connection`, whose URL stays private. */
  readonly rpcUrl?: string | undefined;
  /** Published, for wallets. */
  readonly network: SiteConfig["network"];
  /** Nicknames and titles that this site does not show. */
  readonly hidden?: Hidden | undefined;
  /** Published, so that players can go between this arena and the ones before and after it. */
  readonly sites?: SiteConfig["sites"];
  /** How many proxies in front of this server add to X-Forwarded-For, by which clients are then told apart. */
  readonly proxies?: number;
}

export interface Site {
  readonly url: string;
  readonly metricsUrl: string | undefined;
  readonly close: () => Promise<void>;
}

interface Parts {
  readonly api: Hono;
  readonly previews: Previews;
  readonly metrics: Metrics | undefined;
  readonly clientOf: ClientOf;
}

async function askHealth(api: Hono): Promise<Response> {
  return api.request("/api/health");
}

/** Only `api` knows of the store, so the rest works while that is down. */
function siteApp(settings: SiteSettings, { api, previews, metrics, clientOf }: Parts): Hono {
  const { connection, relays, rpcUrl, publicUrl, network, sites, hidden, log } = settings;
  const rootPath = publicUrl && `${prefixOf(publicUrl)}/`;
  const limitQueries = limitRequests(clientOf, CLIENT_SHARE.queries);
  // On a local chain the page has a wallet of its own, which sends where any wallet does.
  const guestRpcUrl = connection.deployment.chainId === LOCAL_CHAIN_ID ? network.rpcUrl : undefined;
  const trustedReferees = connection.trust?.codeHashes;
  const app = new Hono({ getPath: pathFinder(publicUrl) });
  if (metrics) app.use(metrics.observe);
  app
    .use(securityHeaders([rpcUrl, guestRpcUrl]), compress())
    .use("/api/events", limitStreams(clientOf, CLIENT_SHARE.streams))
    .use("/api/*", limitQueries)
    .route("/", api)
    .get("/health", limitQueries, () => askHealth(api))
    .get("/metrics", (context) => context.text("Metrics have a port of their own. See --metrics-port.", 404))
    .route(
      "/",
      configApp(connection, {
        rpcUrl: rpcUrl ?? `${prefixOf(publicUrl)}/rpc`,
        network,
        sites,
        hidden,
        trustedReferees,
      }),
    )
    .route("/", beaconApp(connection.deployment.drand, relays, clientOf, log));
  if (!rpcUrl) app.route("/", rpcApp(connection, clientOf));
  return app
    .route("/", previews.app)
    .route("/", pageApp({ folder: settings.pageFolder, rootPath, headOf: (context) => previews.headOf(context) }))
    .onError((error, context) => {
      log.warn({ path: context.req.path }, summaryOf(error));
      return context.text("This request could not be served.", 503);
    });
}

async function partsOf(settings: SiteSettings, indexer: Indexer): Promise<Parts> {
  const { connection, publicUrl, hidden, proxies = 0, log } = settings;
  const api = apiApp(indexer.read, connection.deployment, log, indexer.problem, settings.hidden);
  const clientOf = clientFinder(proxies);
  const ask = async <Body>(path: string): Promise<Body | undefined> => {
    const answer = await api.request(`/api/${path}`);
    return answer.ok ? ((await answer.json()) as Body) : undefined;
  };
  const rootOf = rootFinder(publicUrl, proxies);
  const previews = new Previews({ connection: { ...connection, hidden }, ask, clientOf, rootOf, log });
  const metrics = settings.metrics && (await import("./metrics.ts")).createMetrics(() => askHealth(api));
  return { api, previews, metrics, clientOf };
}

/** The API, the page, its settings, a drand relay and an RPC endpoint, on one port. */
export async function startSite(settings: SiteSettings): Promise<Site> {
  const indexer = await startIndexer(settings);
  const closers = [indexer.close];
  const close = async (): Promise<void> => void (await Promise.all(closers.map((closer) => closer())));
  const serve = async (app: Hono, { host, port }: Listening, flags: string): Promise<string> => {
    const { server, url, close } = await listen(app, host, port, flags);
    server.headersTimeout = server.requestTimeout = REQUEST_TIMEOUT_MS;
    closers.push(close);
    return url;
  };
  try {
    const parts = await partsOf(settings, indexer);
    closers.push(() => parts.previews.close());
    const url = await serve(siteApp(settings, parts), settings, "--port or --host");
    const metricsUrl =
      parts.metrics &&
      settings.metrics &&
      (await serve(parts.metrics.app, settings.metrics, "--metrics-port or --metrics-host"));
    return { url, metricsUrl, close };
  } catch (error) {
    await close();
    throw error;
  }
}
