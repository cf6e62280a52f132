// Arenas of earlier releases, from the files in releases/. Nothing here uses today's contracts or their ABIs.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { type Abi, type Address, getAddress, type Hex, zeroAddress } from "viem";
import { privateKeyToAddress } from "viem/accounts";
import { deployContract, getChainId, readContract, writeContract } from "viem/actions";
import { confirmed, contractPublicKey, parseDeployment, refereeNameOf, type Wallet } from "#client";
import { developmentKey, LOCAL_ROLES } from "#node";
import { packageRoot } from "#node/package";
import { leagueByRules } from "#rules";
import {
  arenaOn,
  localTransport,
  openDevelopmentChain,
  type Overrides,
  startBeacon,
  startChain,
  type World,
} from "#local";
import { creationCodeOf } from "../../scripts/generate/artifacts.ts";

export const RELEASES = [1, 2] as const;
export type Release = (typeof RELEASES)[number];

const KEEPERS = [LOCAL_ROLES.keeper, LOCAL_ROLES.cronKeeper, LOCAL_ROLES.cheat];
/** Enough for any contract. Estimating would take longer than deploying. */
const CREATION_GAS = 16_000_000n;

export function frozenPath(release: Release, name: string) {
  return join(packageRoot, "releases", String(release), name);
}

export function frozenJson(release: Release, name: string) {
  return JSON.parse(readFileSync(frozenPath(release, name), "utf8"));
}

export function frozenContract(release: Release, name: string): { abi: Abi; bytecode: Hex; deployedBytecode: Hex } {
  return frozenJson(release, `contracts/${name}.json`);
}

/** The names of the Referees that an arena of this release opens with, by their rules. */
function frozenReferees(release: Release): Record<string, string> {
  const played = Object.keys(frozenJson(release, "deployment.json").referees);
  return Object.fromEntries(played.map((rules) => [rules, refereeNameOf(leagueByRules(rules)!)]));
}

function linkedCode(release: Release, name: string, libraries: Record<string, Address>) {
  const code = creationCodeOf({ linkReferences: {}, ...frozenContract(release, name) });
  return code.replace(/<(\w+)>/g, (_, library) => libraries[library]!.slice(2)) as Hex;
}

/** A record's terms, with amounts as decimal strings. An override of a term that the release lacks is ignored. */
function overridden(terms: Record<string, string | number>, overrides: Record<string, any> = {}) {
  const entries = Object.entries(terms).map(([name, value]) => [name, overrides[name] ?? value]);
  return Object.fromEntries(entries.map(([name, value]) => [name, typeof value === "bigint" ? String(value) : value]));
}

/**
 * Deploys as the release did, with the keepers of `LOCAL_ROLES` admitted and bonded. The local admin's first
 * deployment on a chain gets the frozen record's addresses.
 */
export async function deployRelease(release: Release, admin: Wallet, relay: string, overrides: Overrides = {}) {
  const record = frozenJson(release, "deployment.json");
  const parameters = overridden(record.parameters, overrides);
  const extras = record.extras && overridden(record.extras, overrides);
  const { chainHash, genesisTime, period } = record.drand;
  const deployer = admin.account.address;
  const libraries: Record<string, Address> = {};
  async function create(name: string, ...args: unknown[]) {
    const creation = { abi: frozenContract(release, name).abi, bytecode: linkedCode(release, name, libraries), args };
    const hash = await deployContract(admin, { ...creation, gas: CREATION_GAS, chain: admin.chain });
    return getAddress((await confirmed(admin, hash)).contractAddress!);
  }

  const beacon = await create("Beacon", `0x${chainHash}`, contractPublicKey(record.drand), genesisTime, period);
  const artwork = await create("Artwork");
  for (const name of Object.keys(record.libraries ?? {})) libraries[name] = await create(name);
  const arenaArguments = {
    1: [parameters, beacon, artwork, deployer],
    2: [parameters, extras, beacon, artwork, deployer, zeroAddress],
  };
  const arena = await create("Arena", ...arenaArguments[release]);
  const referees: Record<string, Address> = {};
  for (const [rules, name] of Object.entries(frozenReferees(release))) referees[rules] = await create(name);
  const lens = await create("Lens", arena);

  const onArena = { address: arena, abi: frozenContract(release, "Arena").abi, chain: admin.chain };
  for (const referee of Object.values(referees)) {
    await writeContract(admin, { ...onArena, functionName: "addLeague", args: [referee] });
  }
  for (const keeper of KEEPERS.map((role) => privateKeyToAddress(developmentKey(role)))) {
    const value = BigInt(parameters.bond);
    await writeContract(admin, { ...onArena, functionName: "admitKeeper", args: [keeper] });
    await writeContract(admin, { ...onArena, functionName: "postBond", args: [keeper], value });
  }
  const bots = await readContract(admin, { ...onArena, functionName: "bots" });
  return parseDeployment({
    ...record,
    chainId: await getChainId(admin),
    deployer,
    contracts: { arena, bots, beacon, artwork, lens },
    ...(record.libraries && { libraries }),
    referees,
    parameters,
    ...(extras && { extras }),
    relays: [relay],
  });
}

/** `startWorld`, with a new arena of this release. The terms default to the frozen record's. */
export async function startReleaseWorld(release: Release, overrides?: Overrides): Promise<World> {
  const chain = await startChain(0);
  const controls = await openDevelopmentChain(localTransport(chain.url));
  const admin = await controls.fundedWallet(developmentKey(LOCAL_ROLES.admin));
  const beacon = await startBeacon(controls.node);
  const close = () => beacon.close().then(() => chain.close());
  try {
    const deployment = await deployRelease(release, admin, beacon.url, overrides);
    return { ...arenaOn(controls, deployment, admin), rpcUrl: chain.url, beaconUrl: beacon.url, close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** An arena on which the release's history has been played again: the one that its frozen store describes. */
export async function startPlayedWorld(release: Release): Promise<World> {
  const world = await startReleaseWorld(release);
  for (const { time, ...transaction } of frozenJson(release, "history.json")) {
    await world.node.setNextBlockTimestamp({ timestamp: BigInt(time) });
    await world.node.request({ method: "eth_sendTransaction", params: [transaction] } as any);
  }
  return world;
}
