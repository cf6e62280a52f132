import type { Logger } from "pino";
import { type Client, createClient } from "viem";
import {
  chainOf,
  EXIT_NEEDS_PERSON,
  explainFailure,
  failoverTransport,
  loadRecord,
  NeedsPersonError,
  type Network,
  openNetwork,
  relaysFor,
  relaysOf,
  rpcUrlsOf,
  trustOf,
  urlsOf,
} from "#node";
import { hiddenOf, LOCAL_CHAIN_ID, type SiteConfig } from "#client";
import { defaultDatabase } from "#indexer";
import { type SiteSettings, startSite } from "#site";
import { pageFolder } from "#node/package";
import { keepHeapSmall, onStopSignal, openLog, retryStart } from "#node/service";
import { type ReadingFlags, siteUrlOf } from "../../settings.ts";

const WITNESS_TIMEOUT_MS = 4000;

export interface ServeFlags extends ReadingFlags, Pick<SiteSettings, "host" | "port" | "apiOnly" | "pollMs"> {
  readonly database?: string;
  readonly behindProxy?: number;
  readonly publicUrl?: string;
  readonly successorSite?: string;
  readonly predecessorSite?: string;
  readonly metricsPort?: number;
  readonly metricsHost: string;
  readonly hideNames?: readonly string[];
  readonly hideCups?: readonly string[];
  readonly publicRpcUrl?: string;
  readonly walletRpcUrl?: string;
  readonly logLevel: string;
}

/** With a record named, a node that is down is no reason to keep the page and the history from players. */
async function openSources(
  flags: ServeFlags,
  log: Logger,
): Promise<Pick<Network, "connection" | "relays"> & { readonly rpcUrls: readonly string[] }> {
  try {
    return await openNetwork(flags);
  } catch (error) {
    const { message, exitCode } = explainFailure(error);
    const urls = rpcUrlsOf(flags);
    if (exitCode === EXIT_NEEDS_PERSON || !flags.deployment || urls.length === 0) throw error;
    const { deployment } = await loadRecord(flags.deployment);
    log.warn(`${message.split("\n")[0]} Serving meanwhile, with the record unchecked.`);
    const client = createClient({ transport: failoverTransport(urls), ccipRead: false });
    const connection = { client, deployment, trust: await trustOf(flags) };
    return { connection, rpcUrls: urls, relays: relaysFor(relaysOf(flags), deployment.relays) };
  }
}

/** A client that prefers each endpoint after the first. One that hangs must not hold the indexer up for long. */
function witnessesOf(urls: readonly string[]): Client[] {
  return urls.slice(1).map((_, place) => {
    const inOrder = [...urls.slice(place + 1), ...urls.slice(0, place + 1)];
    return createClient({ transport: failoverTransport(inOrder, { timeoutMs: WITNESS_TIMEOUT_MS }), ccipRead: false });
  });
}

function publishedUrl(given: string | undefined, flag: string): string | undefined {
  if (given === undefined) return undefined;
  const [url, ...more] = urlsOf([given], flag);
  if (!url || more.length > 0 || new URL(url).username) {
    throw new NeedsPersonError(`${flag} takes one URL with no user name. Every visitor will see it.`);
  }
  return url;
}

function sitesOf({ predecessorSite, successorSite }: ServeFlags): SiteConfig["sites"] {
  const predecessor = predecessorSite && siteUrlOf(predecessorSite, "--predecessor-site");
  const successor = successorSite && siteUrlOf(successorSite, "--successor-site");
  return predecessor || successor ? { predecessor, successor } : undefined;
}

/**
 * The operator's node is private, unless it is a development chain on this machine. Its address then leads a visitor
 * nowhere but to their own machine, and with no path, query or user name it holds no API key.
 */
function developmentUrl(chainId: number, [first = ""]: readonly string[]): string | undefined {
  const url = URL.parse(first);
  const isLoopback = url && /^(localhost|127(\.\d+){3}|\[::1\])$/.test(url.hostname);
  return chainId === LOCAL_CHAIN_ID && isLoopback && url.href === `${url.origin}/` ? url.origin : undefined;
}

function networkOf(chainId: number, rpcUrl: string | undefined, log: Logger): SiteConfig["network"] {
  const { name, blockExplorers } = chainOf(chainId);
  if (!rpcUrl) log.warn(`A wallet that lacks ${name} cannot add it from the page. Set --wallet-rpc-url for that.`);
  return { name, rpcUrl, explorerUrl: blockExplorers?.default.url };
}

export async function serve(flags: ServeFlags): Promise<void> {
  keepHeapSmall();
  const rpcUrl = publishedUrl(flags.publicRpcUrl, "--public-rpc-url");
  const walletRpcUrl = publishedUrl(flags.walletRpcUrl, "--wallet-rpc-url") ?? rpcUrl;
  const publicUrl = flags.publicUrl ? new URL(siteUrlOf(flags.publicUrl, "--public-url")) : undefined;
  const sites = sitesOf(flags);
  const log = await openLog({ level: flags.logLevel, json: flags.json });
  // Until the site is up, a signal ends the process by itself.
  const sources = await retryStart({ log, signal: new AbortController().signal }, () => openSources(flags, log));
  if (!sources) return;
  const { connection, relays } = sources;
  const { chainId, contracts } = connection.deployment;
  const { behindProxy: proxies, metricsHost, metricsPort, hideNames, hideCups } = flags;

  const site = await startSite({
    ...flags,
    connection,
    database: (flags.database ?? process.env.DATABASE_URL?.trim()) || defaultDatabase(connection.deployment),
    witnesses: witnessesOf(rpcUrlsOf(flags)),
    network: networkOf(chainId, walletRpcUrl ?? developmentUrl(chainId, sources.rpcUrls), log),
    metrics: metricsPort === undefined ? undefined : { host: metricsHost, port: metricsPort },
    hidden: (hideNames ?? hideCups) && hiddenOf(hideNames ?? [], hideCups?.map(Number) ?? []),
    publicUrl,
    sites,
    proxies,
    pageFolder,
    relays,
    rpcUrl,
    log,
  });
  const stopped = new Promise<string>((resolve) => onStopSignal(0, resolve));
  log.info({ url: site.url, arena: contracts.arena, chainId }, `Serving the arena ${contracts.arena} at ${site.url}`);
  if (site.metricsUrl) log.info({ metricsUrl: site.metricsUrl }, `Serving /metrics and /health at ${site.metricsUrl}`);

  log.info(`Stopping on ${await stopped}`);
  await site.close();
}
