import type { Hex } from "viem";
import type { Deployment } from "./deployment.ts";
import type { Hidden } from "./hidden.ts";

/**
 * What the page learns from `GET /config.json`, so that one build serves any deployment. On the wire, `deployment` is
 * the stored record, for `parseDeployment`. The same server relays drand's HTTP API under `/beacon`.
 */
export interface SiteConfig {
  readonly version: 1;
  readonly deployment: Deployment;
  /** Where the page reads the chain. It may be a path: see `resolveRpcUrl`. */
  readonly rpcUrl: string;
  /** What a wallet needs to add the network. */
  readonly network: {
    readonly name: string;
    /** An endpoint that takes transactions. Without one, players must add the network themselves. */
    readonly rpcUrl?: string;
    readonly explorerUrl?: string;
  };
  /** The sites of this arena's predecessor and successor, with no final slash, if the operator has named them. */
  readonly sites?: { readonly predecessor?: string | undefined; readonly successor?: string | undefined };
  /** Left out if nothing is hidden. */
  readonly hidden?: Hidden;
  /** The code hashes of the operator's own Referees, whose leagues the page offers. Left out if there are none. */
  readonly trustedReferees?: readonly Hex[];
}

/** A site need not know that a proxy has put it under a path, so "/rpc" means the endpoint beside its config.json. */
export function resolveRpcUrl(rpcUrl: string, configUrl: string): string {
  return new URL(rpcUrl === "/rpc" ? "rpc" : rpcUrl, configUrl).href;
}
