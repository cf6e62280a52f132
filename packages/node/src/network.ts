import { type Chain, type Client, createClient, type Transport } from "viem";
import { getChainId } from "viem/actions";
import { type Connection, type Deployment, LOCAL_CHAIN_ID } from "#client";
import { isPassing, NeedsPersonError, PassingFaultError } from "./faults.ts";
import { DEFAULT_RPC_URL } from "./ports.ts";
import { checkRecord, defaultRecordPlaces, type FoundRecord, loadRecord } from "./records.ts";
import { failoverTransport } from "./rpc/failover.ts";
import { urlsOf } from "./secrets.ts";
import { trustOf, type TrustOptions } from "./trust.ts";

/** Names and explorers only: any other chain with EIP-2537 works too. Loading viem's whole list would slow every run. */
const KNOWN_CHAINS: Readonly<Record<number, readonly [name: string, explorer?: string]>> = {
  1: ["Ethereum", "https://etherscan.io"],
  10: ["OP Mainnet", "https://optimistic.etherscan.io"],
  8453: ["Base", "https://basescan.org"],
  42161: ["Arbitrum One", "https://arbiscan.io"],
  84532: ["Base Sepolia", "https://sepolia.basescan.org"],
  421614: ["Arbitrum Sepolia", "https://sepolia.arbiscan.io"],
  11155111: ["Sepolia", "https://sepolia.etherscan.io"],
  11155420: ["OP Sepolia", "https://sepolia-optimism.etherscan.io"],
  [LOCAL_CHAIN_ID]: ["Botarena local"],
};

/** It holds no RPC URL, so it is safe to log or publish. */
export function chainOf(id: number): Chain {
  const [name, explorer] = KNOWN_CHAINS[id] ?? [`Chain ${id}`];
  return {
    id,
    name,
    nativeCurrency: { name: "Ether", symbol: "ETH", decimals: 18 },
    rpcUrls: { default: { http: [] } },
    ...(explorer && { blockExplorers: { default: { name: "Explorer", url: explorer } } }),
  };
}

const POLLING_MS = { local: 100, public: 1000 };

export interface NetworkOptions extends TrustOptions {
  /** Each may hold several URLs, between commas or spaces. */
  readonly rpcUrl?: readonly string[];
  readonly relay?: readonly string[];
  readonly deployment?: string;
}

/** A chain, with or without an arena on it. */
export interface Rpc {
  readonly client: Client;
  /** It retries and fails over by itself, and then throws with a `PassingFaultError` among the causes. */
  readonly transport: Transport;
  readonly chain: Chain;
  readonly isLocal: boolean;
  /** These may hold API keys. */
  readonly rpcUrls: readonly [string, ...string[]];
}

export interface Network extends Rpc {
  readonly connection: Connection;
  readonly deployment: Deployment;
  /** Where to fetch the beacon's rounds, in order of preference. These may hold API keys. */
  readonly relays: readonly string[];
}

export function rpcUrlsOf(options: NetworkOptions): string[] {
  return urlsOf(options.rpcUrl, "ARENA_RPC_URL or --rpc-url");
}

export function relaysOf(options: NetworkOptions): string[] {
  const relays = urlsOf(options.relay, "ARENA_RELAY or --relay");
  if (relays.some((relay) => new URL(relay).username)) {
    throw new NeedsPersonError("A relay's URL cannot hold a user name. Put its API key in the path or the query.");
  }
  return relays;
}

export function relaysFor(own: readonly string[], recorded: readonly string[]): readonly string[] {
  return own.length > 0 ? own : urlsOf(recorded, "the record's relays");
}

/** With no URL, it looks for a demo on the default port. */
export async function openRpc(urls: readonly string[]): Promise<Rpc> {
  const [first = DEFAULT_RPC_URL, ...fallbacks] = urls;
  const rpcUrls = [first, ...fallbacks] as const;
  const transport = failoverTransport(rpcUrls);
  const chainId = await getChainId(createClient({ transport })).catch((cause: unknown) => {
    if (urls.length > 0 || !isPassing(cause)) throw cause;
    throw new PassingFaultError(
      `No chain answers at ${DEFAULT_RPC_URL}.\nStart \`arena demo\`, or name an RPC endpoint in ARENA_RPC_URL or --rpc-url.`,
      { cause },
    );
  });
  const [chain, isLocal] = [chainOf(chainId), chainId === LOCAL_CHAIN_ID];
  const pollingInterval = isLocal ? POLLING_MS.local : POLLING_MS.public;
  // With CCIP-Read, a contract's revert could have this process fetch any URL.
  const client = createClient({ chain, transport, pollingInterval, ccipRead: false });
  return { client, transport, chain, isLocal, rpcUrls };
}

/** A demo that has ended leaves its record behind, so one that does not fit the chain gives way to the next. */
async function firstFitting(rpc: Rpc, [place, next, ...more]: readonly [string, ...string[]]): Promise<FoundRecord> {
  try {
    const record = await loadRecord(place);
    await checkRecord(rpc.client, rpc.chain.id, record);
    return record;
  } catch (error) {
    if (next === undefined || !(error instanceof NeedsPersonError)) throw error;
    return firstFitting(rpc, [next, ...more]);
  }
}

async function recordOn(rpc: Rpc, named: FoundRecord | undefined): Promise<FoundRecord> {
  const { client, chain, rpcUrls } = rpc;
  try {
    if (!named) return await firstFitting(rpc, defaultRecordPlaces(chain.id, rpcUrls[0]));
    await checkRecord(client, chain.id, named);
    return named;
  } catch (error) {
    // While the first endpoint is down, a fallback on another chain says nothing against the record.
    const isChainInDoubt = rpcUrls.length > 1 && named?.deployment.chainId !== chain.id;
    if (error instanceof NeedsPersonError && isChainInDoubt) await openRpc([rpcUrls[0]]);
    throw error;
  }
}

/** Finds the chain and the arena that the options of `addNetworkOptions` name, and checks that they fit together. */
export async function openNetwork(options: NetworkOptions): Promise<Network> {
  const [urls, ownRelays, trust] = [rpcUrlsOf(options), relaysOf(options), await trustOf(options)];
  const named = options.deployment ? await loadRecord(options.deployment) : undefined;
  const rpc = await openRpc(urls.length === 0 && named?.site ? [named.site.rpcUrl] : urls);
  const { deployment, site } = await recordOn(rpc, named);
  const relays = relaysFor(ownRelays, [...deployment.relays, ...(site ? [site.relay] : [])]);
  return { ...rpc, connection: { client: rpc.client, deployment, trust }, deployment, relays };
}
