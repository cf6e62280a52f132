import { createClient, http, type Transport } from "viem";
import { LOCAL_PARAMETERS, type Terms } from "#client";
import { developmentKey, LOCAL_ROLES } from "#node";
import { startBeacon } from "./beacon.ts";
import { deployOn, type LocalArena, openDevelopmentChain } from "./kit/arena.ts";

export type Overrides = Partial<Terms>;

/** A local arena that other programs can reach, with its beacon. */
export interface World extends LocalArena {
  readonly rpcUrl: string;
  readonly beaconUrl: string;
  /** Stops the beacon. The chain belongs to whoever started it. */
  readonly close: () => Promise<void>;
}

export function localTransport(rpcUrl: string): Transport {
  return http(rpcUrl, { retryCount: 0, timeout: 60_000 });
}

/** Deploys to a Hardhat or anvil node, with times of a few seconds and the admin of `LOCAL_ROLES`. */
export async function deployLocalArena(rpcUrl: string, relay: string, overrides: Overrides = {}): Promise<LocalArena> {
  const chain = await openDevelopmentChain(localTransport(rpcUrl));
  const admin = await chain.fundedWallet(developmentKey(LOCAL_ROLES.admin));
  return deployOn(chain, admin, { parameters: { ...LOCAL_PARAMETERS, ...overrides }, relays: [relay] });
}

export async function createWorld(rpcUrl: string, overrides?: Overrides): Promise<World> {
  const { url, close } = await startBeacon(createClient({ transport: localTransport(rpcUrl) }));
  try {
    return { ...(await deployLocalArena(rpcUrl, url, overrides)), rpcUrl, beaconUrl: url, close };
  } catch (error) {
    await close();
    throw error;
  }
}
