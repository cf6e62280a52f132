import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "chai";
import {
  type Abi,
  type Address,
  createTestClient,
  createWalletClient,
  getAddress,
  type Hex,
  http,
  parseEther,
} from "viem";
import { privateKeyToAccount, privateKeyToAddress } from "viem/accounts";
import { deployContract, readContract, writeContract } from "viem/actions";
import { hardhat } from "viem/chains";
import {
  type ArenaParameters,
  confirmed,
  contractPublicKey,
  type Deployment,
  parseDeployment,
  type Wallet,
} from "#client";
import { developmentKey, LOCAL_ROLES } from "#node";
import { startBeacon, startChain, type World } from "#local";
import { arenaAbi } from "../release-1/frozen/abis.ts";
import { runBare } from "./operator.ts";

export const REFEREES = { "classic/1": "ClassicReferee", "gauntlet/1": "GauntletReferee", "war/1": "WarReferee" };

const KEEPERS = [LOCAL_ROLES.keeper, LOCAL_ROLES.cronKeeper, LOCAL_ROLES.cheat];
const FUNDS = parseEther("10000");

export function frozenPath(name: string) {
  return join(import.meta.dirname, "../../releases/1", name);
}

export function frozenJson(name: string) {
  return JSON.parse(readFileSync(frozenPath(name), "utf8"));
}

export function frozenContract(name: string): { abi: Abi; bytecode: Hex; deployedBytecode: Hex } {
  return frozenJson(`contracts/${name}.json`);
}

/** Release 1's own steps in its own order, which gives the frozen record's addresses. `deployArena` makes today's. */
export async function deployRelease1(
  admin: Wallet,
  overrides: Partial<ArenaParameters>,
  relay: string,
): Promise<Deployment> {
  const record = parseDeployment(frozenJson("deployment.json"));
  const parameters = { ...record.parameters, ...overrides };
  const { chainHash, genesisTime, period } = record.drand;
  const create = async (name: string, ...args: unknown[]) => {
    const hash = await deployContract(admin, { ...frozenContract(name), args, chain: admin.chain });
    return getAddress((await confirmed(admin, hash)).contractAddress!);
  };

  const beacon = await create("Beacon", `0x${chainHash}`, contractPublicKey(record.drand), genesisTime, period);
  const artwork = await create("Artwork");
  const arena = await create("Arena", parameters, beacon, artwork, admin.account.address);
  const referees: Record<string, Address> = {};
  for (const [rules, name] of Object.entries(REFEREES)) referees[rules] = await create(name);
  const lens = await create("Lens", arena);

  const onArena = { address: arena, abi: arenaAbi, chain: admin.chain };
  for (const referee of Object.values(referees)) {
    await writeContract(admin, { ...onArena, functionName: "addLeague", args: [referee] });
  }
  for (const keeper of KEEPERS.map((role) => privateKeyToAddress(developmentKey(role)))) {
    await writeContract(admin, { ...onArena, functionName: "admitKeeper", args: [keeper] });
    await writeContract(admin, { ...onArena, functionName: "postBond", args: [keeper], value: parameters.bond });
  }
  const bots = await readContract(admin, { ...onArena, functionName: "bots" });
  return { ...record, contracts: { arena, bots, beacon, artwork, lens }, referees, parameters, relays: [relay] };
}

/** `startWorld`, with an arena of release 1's bytecode. The parameters default to the frozen record's. */
export async function startRelease1World(parameters: Partial<ArenaParameters> = {}): Promise<World> {
  const chain = await startChain(0);
  const transport = http(chain.url, { retryCount: 0, timeout: 60_000 });
  const settings = { chain: hardhat, transport, pollingInterval: 100 };
  const node = createTestClient({ ...settings, mode: "hardhat" });
  const fundedWallet = async (key: Hex) => {
    const account = privateKeyToAccount(key);
    await node.setBalance({ address: account.address, value: FUNDS });
    return createWalletClient({ ...settings, account });
  };
  const admin = await fundedWallet(developmentKey(LOCAL_ROLES.admin));
  const beacon = await startBeacon(node);
  const close = () => beacon.close().then(() => chain.close());
  try {
    const deployment = await deployRelease1(admin, parameters, beacon.url);
    const connection = { client: node, deployment };
    return { rpcUrl: chain.url, beaconUrl: beacon.url, deployment, connection, node, admin, fundedWallet, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** A release-1 arena on which the frozen history has been played again: the one that the frozen store describes. */
export async function startPlayedRelease1World(): Promise<World> {
  const world = await startRelease1World();
  for (const { time, ...transaction } of frozenJson("history.json")) {
    await world.node.setNextBlockTimestamp({ timestamp: BigInt(time) });
    await world.node.request({ method: "eth_sendTransaction", params: [transaction] } as any);
  }
  return world;
}

/** Runs a command with the frozen record. It must succeed. */
export async function runOnRelease1(world: World, folder: string, line: string, role?: keyof typeof LOCAL_ROLES) {
  const { code, stdout, stderr } = await runBare("bin/arena.js", line, folder, {
    ARENA_DEPLOYMENT: frozenPath("deployment.json"),
    ARENA_RPC_URL: world.rpcUrl,
    ARENA_RELAY: world.beaconUrl,
    ARENA_LOCK_DIR: folder,
    ...(role && { ARENA_PRIVATE_KEY: developmentKey(LOCAL_ROLES[role]) }),
  });
  expect(code, `arena ${line}\n${stdout}${stderr}`).to.equal(0);
  return stdout;
}
