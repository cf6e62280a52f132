import { homedir } from "node:os";
import { join } from "node:path";
import type { Logger } from "pino";
import { createClient } from "viem";
import {
  chainOf,
  DEFAULT_RPC_URL,
  EXIT_PASSING_FAULT,
  explainFailure,
  failoverTransport,
  keepUrlSecret,
  loadRecord,
  NeedsPersonError,
  type Network,
  type NetworkOptions,
  openNetwork,
  relaysFor,
  relaysOf,
  rpcUrlsOf,
  urlsOf,
} from "#node";
import { LOCAL_CHAIN_ID, type SiteConfig } from "#client";
import { startSite } from "#site";
import { pageFolder } from "#node/package";
import { keepHeapSmall, openLog } from "#node/service";

/** A request that hangs need not be waited for: the store is whole at every instant. */
const GRACE_MS = 3000;

export interface ServeOptions extends NetworkOptions {
  readonly host: string;
  readonly port: number;
  readonly database?: string;
  readonly apiOnly?: boolean;
  readonly behindProxy?: number;
  readonly publicRpcUrl?: string;
  readonly walletRpcUrl?: string;
  readonly pollMs?: number;
  readonly logLevel: string;
  readonly json?: boolean;
}

/** With a record named, a node that is down is no reason to keep the page and the history from players. */
async function openSources(options: ServeOptions, log: Logger): Promise<Pick<Network, "connection" | "relays">> {
  try {
    return await openNetwork(options);
  } catch (error) {
    const { message, exitCode } = explainFailure(error);
    const urls = rpcUrlsOf(options);
    if (exitCode !== EXIT_PASSING_FAULT || !options.deployment || urls.length === 0) throw error;
    const { deployment } = await loadRecord(options.deployment);
    log.warn(`${message.split("\n")[0]} Serving meanwhile, with the record unchecked.`);
    const client = createClient({ transport: failoverTransport(urls), ccipRead: false });
    return { connection: { client, deployment }, relays: relaysFor(relaysOf(options), deployment.relays) };
  }
}

function publishedUrl(given: string | undefined, flag: string): string | undefined {
  if (given === undefined) return undefined;
  const [url, ...more] = urlsOf([given], flag);
  if (!url || more.length > 0 || new URL(url).username) {
    throw new NeedsPersonError(`${flag} takes one URL with no user name. Every visitor will see it.`);
  }
  return url;
}

function networkOf(chainId: number, walletRpcUrl: string | undefined, log: Logger): SiteConfig["network"] {
  const { name, blockExplorers } = chainOf(chainId);
  const rpcUrl = walletRpcUrl ?? (chainId === LOCAL_CHAIN_ID ? DEFAULT_RPC_URL : undefined);
  if (!rpcUrl) log.warn(`A wallet that lacks ${name} cannot add it from the page. Set --wallet-rpc-url for that.`);
  return { name, rpcUrl, explorerUrl: blockExplorers?.default.url };
}

/** No shell has expanded a `~` that comes from .env, a systemd unit or `--database=~/x`. */
function databaseOf({ database = process.env.DATABASE_URL?.trim() }: ServeOptions): string | undefined {
  if (database?.startsWith("~/")) return join(homedir(), database.slice(1));
  if (!database?.startsWith("~")) return database || undefined;
  throw new NeedsPersonError(`The database ${database} begins with ~, which works only as ~/. Give its whole path.`);
}

export async function serve(options: ServeOptions): Promise<void> {
  keepHeapSmall();
  const named = databaseOf(options);
  if (named?.includes("://")) keepUrlSecret(named);
  const rpcUrl = publishedUrl(options.publicRpcUrl, "--public-rpc-url");
  const walletRpcUrl = publishedUrl(options.walletRpcUrl, "--wallet-rpc-url") ?? rpcUrl;
  const log = await openLog({ level: options.logLevel, json: options.json });
  const { connection, relays } = await openSources(options, log);
  const { chainId, contracts } = connection.deployment;
  const { host, port, apiOnly, behindProxy: proxies, pollMs } = options;

  const site = await startSite({
    connection,
    database: named ?? `botarena-${chainId}.sqlite`,
    network: networkOf(chainId, walletRpcUrl, log),
    ...{ host, port, apiOnly, proxies, pollMs, pageFolder, relays, rpcUrl, log },
  });
  const stopped = new Promise<string>((resolve) => process.once("SIGTERM", resolve).once("SIGINT", resolve));
  log.info({ url: site.url, arena: contracts.arena, chainId }, `Serving the arena ${contracts.arena} at ${site.url}`);

  log.info(`Stopping on ${await stopped}`);
  setTimeout(() => process.exit(), GRACE_MS).unref();
  await site.close();
}
