import { createHardhatRuntimeEnvironment } from "hardhat/hre";
import type { EdrNetworkUserConfig } from "hardhat/types/config";
import type { NetworkManager } from "hardhat/types/network";
import { createClient, http, type Transport } from "viem";
import { LOCAL_PARAMETERS, type Terms } from "#client";
import { developmentKey, LOCAL_ROLES, LOOPBACK } from "#node";
import { packageRoot } from "#node/package";
import { openParts } from "#node/service";
import { startBeacon } from "./beacon.ts";
import { deployOn, type LocalArena, openDevelopmentChain } from "./kit/arena.ts";

export type Overrides = Partial<Terms>;

export interface LocalChain {
  readonly url: string;
  readonly port: number;
  readonly close: () => Promise<void>;
}

/** A local arena that other programs can reach, with its beacon. */
export interface World extends LocalArena {
  readonly rpcUrl: string;
  readonly beaconUrl: string;
  readonly close: () => Promise<void>;
}

/** Hardhat in this process, whose default chain mines each transaction at once. */
export async function localNetwork(settings?: Partial<EdrNetworkUserConfig>): Promise<NetworkManager> {
  // Without equal timestamps, a burst of transactions would push the chain's clock ahead by a second each.
  const networks = { default: { type: "edr-simulated", allowBlocksWithSameTimestamp: true, ...settings } } as const;
  return (await createHardhatRuntimeEnvironment({ networks }, {}, packageRoot)).network;
}

/** Port 0 takes any free one. */
export async function startChain(port: number, settings?: Partial<EdrNetworkUserConfig>): Promise<LocalChain> {
  const server = await (await localNetwork(settings)).createServer("default", LOOPBACK, port);
  const address = await server.listen();
  return { url: `http://${LOOPBACK}:${address.port}`, port: address.port, close: () => server.close() };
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

/** Closing it stops the beacon. The chain belongs to whoever started it. */
export function createWorld(rpcUrl: string, overrides?: Overrides): Promise<World> {
  return openParts(async (keep) => {
    const { url } = keep(await startBeacon(createClient({ transport: localTransport(rpcUrl) })));
    return { ...(await deployLocalArena(rpcUrl, url, overrides)), rpcUrl, beaconUrl: url };
  });
}
