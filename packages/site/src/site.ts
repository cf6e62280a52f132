import { Hono } from "hono";
import { type Hidden, LOCAL_CHAIN_ID, readOverview, type SiteConfig } from "#client";
import { type Indexer, type IndexerSettings, startIndexer } from "#indexer";
import { summaryOf } from "#node";
import { listen, openParts } from "#node/service";
import { pathFinder, prefixOf, rootFinder } from "./address.ts";
import { apiApp } from "./api/app.ts";
import { beaconApp } from "./beacon.ts";
import { clientFinder, limitRequests, limitStreams } from "./clients.ts";
import { compress } from "./compress.ts";
import type { Metrics } from "./metrics.ts";
import { lastKnown } from "./last-known.ts";
import { configApp, pageApp, securityHeaders } from "./page.ts";
import { paint } from "./previews/painter.ts";
import { Previews } from "./previews/previews.ts";
import { HOME_PREVIEW } from "./previews/subjects/subject.ts";
import { rpcApp } from "./rpc.ts";

/** What one client may hold: half of the store's connections, and enough streams for a room of players. */
const CLIENT_SHARE = { queries: 4, streams: 100 };
/** For a request to arrive whole. Node would let a slow one hold its connection for five minutes. */
const REQUEST_TIMEOUT_MS = 15_000;
const LEAGUES_KEPT_MS = 10_000;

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

async function askHealth(api: Hono): Promise<Response> {
  return api.request("/api/health");
}

function apiOf({ connection, hidden, log }: SiteSettings, indexer: Indexer): Hono {
  const readLeagues = async () => (await readOverview(connection)).leagues;
  const leaguesOf = connection.trust && lastKnown(readLeagues, [], LEAGUES_KEPT_MS);
  return apiApp(indexer.read, connection.deployment, log, { problemOf: indexer.problem, hidden, leaguesOf });
}

/** Only `api` knows of the store, so the rest works while that is down. */
function siteApp(settings: SiteSettings, api: Hono, metrics: Metrics | undefined): Hono {
  const { connection, relays, rpcUrl, publicUrl, network, sites, hidden, proxies = 0, log } = settings;
  const clientOf = clientFinder(proxies);
  const ask = async <Body>(path: string): Promise<Body | undefined> => {
    const answer = await api.request(`/api/${path}`);
    return answer.ok ? ((await answer.json()) as Body) : undefined;
  };
  const rootOf = rootFinder(publicUrl, proxies);
  const previews = new Previews({ connection: { ...connection, hidden }, ask, clientOf, rootOf, log });
  const rootPath = publicUrl && `${prefixOf(publicUrl)}/`;
  const limitQueries = limitRequests(clientOf, CLIENT_SHARE.queries);
  // On a local chain the page has a wallet of its own, which sends where any wallet does.
  const guestRpcUrl = connection.deployment.chainId === LOCAL_CHAIN_ID ? network.rpcUrl : undefined;
  const trustedReferees = connection.trust?.codeHashes;
  const published = { rpcUrl: rpcUrl ?? `${prefixOf(publicUrl)}/rpc`, network, sites, hidden, trustedReferees };
  const app = new Hono({ getPath: pathFinder(publicUrl) });
  if (metrics) app.use(metrics.observe);
  app
    .use(securityHeaders([rpcUrl, guestRpcUrl]), compress())
    .use("/api/events", limitStreams(clientOf, CLIENT_SHARE.streams))
    .use("/api/*", limitQueries)
    .route("/", api)
    .get("/health", limitQueries, () => askHealth(api))
    .get("/metrics", (context) => context.text("Metrics have a port of their own. See --metrics-port.", 404))
    .route("/", configApp(connection, published))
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

/** The API, the page, its settings, a drand relay and an RPC endpoint, on one port. */
export function startSite(settings: SiteSettings): Promise<Site> {
  return openParts(async (keep) => {
    const serve = async (app: Hono, { host, port }: Listening, flags: string): Promise<string> => {
      const { server, url } = keep(await listen(app, host, port, flags));
      server.headersTimeout = server.requestTimeout = REQUEST_TIMEOUT_MS;
      return url;
    };
    const api = apiOf(settings, keep(await startIndexer(settings)));
    // A process's first picture loads the renderer, and no visitor should wait for that.
    await paint(HOME_PREVIEW.card).catch((error: unknown) => {
      settings.log.warn(`Links will have no pictures: ${summaryOf(error)}`);
    });
    const metrics = settings.metrics && (await import("./metrics.ts")).createMetrics(() => askHealth(api));
    const url = await serve(siteApp(settings, api, metrics), settings, "--port or --host");
    const metricsUrl =
      metrics && settings.metrics && (await serve(metrics.app, settings.metrics, "--metrics-port or --metrics-host"));
    return { url, metricsUrl };
  });
}
