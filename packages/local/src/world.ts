import { createClient, createTestClient, createWalletClient, type Hex, http, parseEther, type TestClient } from "viem";
import { privateKeyToAccount, privateKeyToAddress } from "viem/accounts";
import { hardhat } from "viem/chains";
import {
  arenaCall,
  type Connection,
  type Deployment,
  DEVELOPMENT_BEACON,
  LOCAL_PARAMETERS,
  send,
  type Terms,
  type Wallet,
} from "#client";
import { deployArena, developmentKey, LOCAL_ROLES } from "#node";
import { startBeacon } from "./beacon.ts";

const POLLING_MS = 100;
const HTTP_SETTINGS = { retryCount: 0, timeout: 60_000 };
const LOCAL_FUNDS = parseEther("10000");
const LOCAL_KEEPERS = [LOCAL_ROLES.keeper, LOCAL_ROLES.cronKeeper, LOCAL_ROLES.cheat];

export type Overrides = Partial<Terms>;

/** An arena on a local chain. Nothing in it acts by itself: time passes only as blocks are mined. */
interface LocalArena {
  readonly deployment: Deployment;
  readonly connection: Connection;
  /** The node's own controls: mining, time and balances. */
  readonly node: TestClient;
  readonly admin: Wallet;
  /** A wallet for this key, with plenty of ether. */
  readonly fundedWallet: (key: Hex) => Promise<Wallet>;
}

/** A local arena with its beacon. */
export interface World extends LocalArena {
  readonly rpcUrl: string;
  readonly beaconUrl: string;
  /** Stops the beacon. The chain belongs to whoever started it. */
  readonly close: () => Promise<void>;
}

/** Deploys to a Hardhat or anvil node that mines at once, with the keepers of `LOCAL_ROLES` admitted and bonded. */
export async function deployLocalArena(rpcUrl: string, relay: string, overrides: Overrides = {}): Promise<LocalArena> {
  const settings = { chain: hardhat, transport: http(rpcUrl, HTTP_SETTINGS), pollingInterval: POLLING_MS };
  const node = createTestClient({ ...settings, mode: "hardhat" });
  const fundedWallet = async (key: Hex): Promise<Wallet> => {
    const account = privateKeyToAccount(key);
    await node.setBalance({ address: account.address, value: LOCAL_FUNDS });
    return createWalletClient({ ...settings, account });
  };

  const parameters = { ...LOCAL_PARAMETERS, ...overrides };
  const keepers = LOCAL_KEEPERS.map((index) => privateKeyToAddress(developmentKey(index)));
  const admin = await fundedWallet(developmentKey(LOCAL_ROLES.admin));
  const deployment = await deployArena(admin, {
    parameters,
    drand: DEVELOPMENT_BEACON,
    relays: [relay],
    keepers,
  });
  for (const keeper of keepers) {
    await node.setBalance({ address: keeper, value: LOCAL_FUNDS });
    await send(admin, arenaCall(deployment, "postBond", [keeper], parameters.bond));
  }
  return { deployment, connection: { client: node, deployment }, node, admin, fundedWallet };
}

export async function createWorld(rpcUrl: string, overrides?: Overrides): Promise<World> {
  const { url, close } = await startBeacon(createClient({ transport: http(rpcUrl, HTTP_SETTINGS) }));
  try {
    return { ...(await deployLocalArena(rpcUrl, url, overrides)), rpcUrl, beaconUrl: url, close };
  } catch (error) {
    await close();
    throw error;
  }
}
