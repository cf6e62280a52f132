import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Address, Client } from "viem";
import { getCode, readContract } from "viem/actions";
import {
  arenaAbi,
  atPrices,
  beaconAbi,
  contractPublicKey,
  type Deployment,
  DeploymentFormatError,
  type ExtraParameters,
  lensAbi,
  LOCAL_CHAIN_ID,
  parseDeployment,
  stringifyDeployment,
} from "#client";
import { isPassing, NeedsPersonError, ownFailure, PassingFaultError } from "./faults.ts";
import { readJsonFile, writeWhole } from "./files.ts";
import { DEFAULT_PAGE_PORT, DEFAULT_RPC_URL, LOOPBACK } from "./ports.ts";
import { hostOf, urlsOf } from "./secrets.ts";

const RECORDS_FOLDER = "deployments";

export function recordPath(chainId: number): string {
  return join(RECORDS_FOLDER, `chain-${chainId}.json`);
}

/** All local chains share one chain id, so their records go by port. */
export function localRecordPath(rpcPort: number): string {
  return join(RECORDS_FOLDER, `local-${rpcPort}.json`);
}

/** Fails if the file exists, unless told to replace it: a record is the only note of where an arena lives. */
export function writeRecord(path: string, deployment: Deployment, options: { readonly replace?: boolean } = {}): void {
  if (!options.replace && existsSync(path)) throw new Error(`${path} exists, and a record is never overwritten.`);
  writeWhole(path, stringifyDeployment(deployment));
}

const DEMO_CONFIG_URL = `http://${LOOPBACK}:${DEFAULT_PAGE_PORT}/config.json`;
const SITE_TIMEOUT_MS = 8000;

export interface FoundRecord {
  readonly deployment: Deployment;
  /** The file or the site, for messages. */
  readonly source: string;
  /** What a site offers besides its record. */
  readonly site?: { readonly rpcUrl: string; readonly relay: string };
}

function checked(json: unknown, source: string): Deployment {
  try {
    return parseDeployment(json);
  } catch (cause) {
    if (!(cause instanceof DeploymentFormatError)) throw cause;
    throw new NeedsPersonError(`${source}: ${cause.message}`, { cause });
  }
}

async function fetchSiteRecord(given: string): Promise<FoundRecord> {
  const [text = given] = urlsOf([given], "--deployment");
  const url = new URL(text);
  if (url.pathname.endsWith("/")) url.pathname += "config.json";
  const source = `the site at ${hostOf(text)}`;
  const remedy = "Check --deployment, which takes a record's path or the URL of a site's config.json.";
  const response = await fetch(url, { signal: AbortSignal.timeout(SITE_TIMEOUT_MS) }).catch((cause: unknown) => {
    throw new PassingFaultError(`No record came from ${source}, which does not answer.\n${remedy}`, { cause });
  });
  if (!response.ok) {
    const Fault = response.status >= 500 || response.status === 429 ? PassingFaultError : NeedsPersonError;
    throw new Fault(`No record came from ${source}, which answered HTTP ${response.status}.\n${remedy}`);
  }
  const config = (await response.json().catch(() => null)) as Record<string, unknown> | null;
  const rpcUrl = typeof config?.rpcUrl === "string" ? URL.parse(config.rpcUrl, url.href) : null;
  if (config?.version !== 1 || !rpcUrl) {
    throw new NeedsPersonError(`What ${source} sent is no config.json that this version of Botarena reads.\n${remedy}`);
  }
  const site = { rpcUrl: rpcUrl.href, relay: new URL("beacon", url).href };
  return { deployment: checked(config.deployment, source), source, site };
}

/** Reads a record from a file, or from a site's config.json. */
export async function loadRecord(place: string): Promise<FoundRecord> {
  if (place.includes("://")) return fetchSiteRecord(place);
  return { deployment: checked(readJsonFile(place, "The deployment record"), place), source: place };
}

/** Where the record may be when nobody has named one, in order of preference. */
export function defaultRecordPlaces(chainId: number, rpcUrl: string): [string, ...string[]] {
  const { port, href } = new URL(rpcUrl);
  const isLocal = chainId === LOCAL_CHAIN_ID;
  const files = [...(isLocal && port ? [localRecordPath(Number(port))] : []), recordPath(chainId)];
  const [file, ...more] = files.filter((path) => existsSync(path));
  if (file) return [file, ...more];
  if (isLocal && href === new URL(DEFAULT_RPC_URL).href) return [DEMO_CONFIG_URL];
  throw new NeedsPersonError(
    `There is no record of an arena on chain ${chainId} at ${resolve(recordPath(chainId))}.\n` +
      "Name one with --deployment or ARENA_DEPLOYMENT, or make one with `arena deploy`.",
  );
}

type Comparison = readonly [field: string, recorded: unknown, onChain: unknown];

/** A release-1 arena has no such function. A record that hid a later arena's would blind its reader to echo battles. */
function extrasOf(client: Client, address: Address): Promise<ExtraParameters | undefined> {
  return readContract(client, { address, abi: arenaAbi, functionName: "extraParameters" }).catch((error: unknown) => {
    if (ownFailure(error)) throw error;
    return undefined;
  });
}

function compared<Values extends object>(section: string, recorded: Values, onChain: Values | undefined): Comparison[] {
  const names = Object.keys(recorded) as (keyof Values & string)[];
  return names.map((name) => [`${section}.${name}`, recorded[name], onChain?.[name]]);
}

/** Owners are asked to approve the arena on `predecessor.bots`, so a record must not name another collection. */
async function predecessorComparisons(client: Client, { contracts, predecessor }: Deployment): Promise<Comparison[]> {
  if (!predecessor) return [];
  const [arena, bots, lensArena] = await Promise.all([
    readContract(client, { address: contracts.arena, abi: arenaAbi, functionName: "predecessor" }),
    readContract(client, { address: predecessor.arena, abi: arenaAbi, functionName: "bots" }),
    readContract(client, { address: predecessor.lens, abi: lensAbi, functionName: "arena" }),
  ]);
  return compared("predecessor", { ...predecessor, lens: predecessor.arena }, { arena, bots, lens: lensArena });
}

async function comparisons(client: Client, deployment: Deployment): Promise<Comparison[]> {
  const { contracts, drand } = deployment;
  const arena = { address: contracts.arena, abi: arenaAbi };
  const beacon = { address: contracts.beacon, abi: beaconAbi };
  const [terms, itsExtras, bots, itsBeacon, lensArena, publicKey, chainHash, genesisTime, period] = await Promise.all([
    readContract(client, { ...arena, functionName: "parameters" }),
    extrasOf(client, contracts.arena),
    readContract(client, { ...arena, functionName: "bots" }),
    readContract(client, { ...arena, functionName: "beacon" }),
    readContract(client, { address: contracts.lens, abi: lensAbi, functionName: "arena" }),
    readContract(client, { ...beacon, functionName: "publicKey" }),
    readContract(client, { ...beacon, functionName: "chainHash" }),
    readContract(client, { ...beacon, functionName: "genesisTime" }),
    readContract(client, { ...beacon, functionName: "period" }),
  ]);
  // A record keeps the prices that its arena began with, and the admin may have changed them since.
  const { parameters, extras } = itsExtras ? atPrices(deployment, { ...terms, ...itsExtras }) : deployment;
  return [
    ["contracts.bots", contracts.bots, bots],
    ["contracts.beacon", contracts.beacon, itsBeacon],
    ["contracts.lens", contracts.arena, lensArena],
    ...compared("parameters", parameters, terms),
    ...(extras ? compared("extras", extras, itsExtras) : [["extras", extras, itsExtras] as const]),
    ...(await predecessorComparisons(client, deployment)),
    ["drand.publicKey", contractPublicKey(drand), publicKey],
    ["drand.chainHash", `0x${drand.chainHash}`, chainHash],
    ["drand.genesisTime", drand.genesisTime, Number(genesisTime)],
    ["drand.period", drand.period, Number(period)],
  ];
}

/** Fails unless the chain holds the very arena that the record describes. */
export async function checkRecord(client: Client, chainId: number, { deployment, source }: FoundRecord): Promise<void> {
  const mismatch = (problem: string, cause?: unknown): Error =>
    new NeedsPersonError(
      `The record from ${source} does not fit the chain: ${problem}.\nCheck ARENA_RPC_URL and ARENA_DEPLOYMENT, or their flags.`,
      { cause },
    );
  if (deployment.chainId !== chainId) {
    throw mismatch(`it is for chain ${deployment.chainId}, and the RPC endpoint serves chain ${chainId}`);
  }
  const contracts = Object.entries(deployment.contracts);
  const codes = await Promise.all(contracts.map(([, address]) => getCode(client, { address })));
  const missing = contracts.find((_, index) => !codes[index]);
  if (missing) throw mismatch(`there is no ${missing[0]} contract at ${missing[1]}`);

  const fields = await comparisons(client, deployment).catch((cause: unknown) => {
    throw isPassing(cause) ? cause : mismatch("its addresses or its beacon key are not an arena's", cause);
  });
  const differing = fields.filter(([, recorded, onChain]) => recorded !== onChain).map(([field]) => field);
  if (differing.length > 0) throw mismatch(`it has the wrong ${differing.join(", ")}`);
}
