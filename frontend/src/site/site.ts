import { createContext, use } from "react";
import { type Chain, type Client, createClient, http, type Transport } from "viem";
import {
  type Abilities,
  abilitiesOf,
  type Connection,
  LOCAL_CHAIN_ID,
  parseDeployment,
  resolveRpcUrl,
  type SiteConfig,
} from "#client";

/** The deployment that this page serves, and the way to its chain. */
export interface Site extends Connection {
  readonly client: Client<Transport, Chain>;
  readonly can: Abilities;
  readonly network: SiteConfig["network"];
  readonly sites: NonNullable<SiteConfig["sites"]>;
  /** The chain is a throw-away one that the page can send to, so its ether is free. */
  readonly local: boolean;
  /** How often to ask the chain for news, in milliseconds. */
  readonly pollMs: number;
}

/** Where the site is, with any path that a proxy puts it under. This script is in assets/, or unbuilt in src/site/. */
export const SITE_URL = import.meta.url.replace(/(assets|src\/site)\/[^/]*$/, "");

/** @param url Relative to the site, so with no slash before it: "beacon", or "battles/7". */
export function absoluteUrl(url: string): string {
  return new URL(url, SITE_URL).href;
}

export async function loadSite(): Promise<Site> {
  const configUrl = absoluteUrl("config.json");
  const response = await fetch(configUrl);
  if (!response.ok) throw new Error(`The server answered HTTP ${response.status} for its configuration.`);
  const config = (await response.json()) as SiteConfig;
  const deployment = parseDeployment(config.deployment);
  const local = deployment.chainId === LOCAL_CHAIN_ID;
  const chain: Chain = {
    id: deployment.chainId,
    name: config.network.name,
    nativeCurrency: { name: "Ether", symbol: "ETH", decimals: 18 },
    // Offered to wallets, so never the site's own endpoint, which only reads.
    rpcUrls: { default: { http: config.network.rpcUrl ? [config.network.rpcUrl] : [] } },
  };
  // Queries retry by themselves, and a contract must not be able to send the page to another host.
  const transport = http(resolveRpcUrl(config.rpcUrl, configUrl), { retryCount: 0, timeout: 30_000 });
  const client = createClient({ chain, transport, ccipRead: false });
  return {
    client,
    deployment,
    hidden: config.hidden,
    trust: config.trustedReferees && { codeHashes: config.trustedReferees },
    can: abilitiesOf(deployment),
    network: config.network,
    sites: config.sites ?? {},
    local: local && config.network.rpcUrl !== undefined,
    pollMs: local ? 1000 : 4000,
  };
}

export const SiteContext = createContext<Site | undefined>(undefined);

export function useSite(): Site {
  const site = use(SiteContext);
  if (!site) throw new Error("The site's configuration has not been provided.");
  return site;
}
