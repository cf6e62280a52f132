import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Client } from "viem";
import { getBlock, getCode, readContract } from "viem/actions";
import {
  abilitiesOf,
  atPrices,
  beaconAbi,
  type Connection,
  contractPublicKey,
  type Deployment,
  DeploymentFormatError,
  isOfOtherVersion,
  lensAbi,
  LOCAL_CHAIN_ID,
  onArena,
  parseDeployment,
  readCodeReport,
  readParameters,
  resolveRpcUrl,
  stringifyDeployment,
  unknownCodeWarning,
} from "#client";
import { isPassing, NeedsPersonError, PassingFaultError } from "./faults.ts";
import { readJsonFile, writeWhole } from "./files.ts";
import { DEFAULT_PAGE_PORT, DEFAULT_RPC_URL, LOOPBACK } from "./ports.ts";
import { hostOf, urlsOf } from "./secrets.ts";
import { wordsOf } from "./sender/backend.ts";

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
/** A node whose latest block is older than this has not caught up. */
const SYNCING_AFTER_SECONDS = 3600;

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
  // While a site is down, its proxy may answer with any status, or with a page of its own.
  const config = (await response.json().catch(() => null)) as Record<string, unknown> | null;
  if (!response.ok || !config) {
    const answer = response.ok ? "sent no JSON" : `answered HTTP ${response.status}`;
    throw new PassingFaultError(`No record came from ${source}, which ${answer}.\n${remedy}`);
  }
  const { version, rpcUrl } = config;
  if (version !== 1 || typeof rpcUrl !== "string" || !URL.canParse(rpcUrl, url.href)) {
    throw new NeedsPersonError(`What ${source} sent is no config.json that this version of Botarena reads.\n${remedy}`);
  }
  const site = { rpcUrl: resolveRpcUrl(rpcUrl, url.href), relay: new URL("beacon", url).href };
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

function compared<Values extends object>(section: string, recorded: Values, onChain: Values): Comparison[] {
  const names = Object.keys(recorded) as (keyof Values & string)[];
  return names.map((name) => [`${section}.${name}`, recorded[name], onChain[name]]);
}

/** Owners are asked to approve the arena on `predecessor.bots`, so a record must not name another collection. */
async function predecessorComparisons(client: Client, deployment: Deployment): Promise<Comparison[]> {
  const { predecessor } = deployment;
  if (!predecessor) return [];
  const ours = onArena({ client, deployment });
  const [arena, bots, lens] = await Promise.all([
    readContract(client, { ...ours, functionName: "predecessor" }),
    readContract(client, { ...ours, address: predecessor.arena, functionName: "bots" }),
    readContract(client, { address: predecessor.lens, abi: lensAbi, functionName: "arena" }),
  ]);
  const recorded = { arena: predecessor.arena, bots: predecessor.bots, lens: predecessor.arena };
  return compared("predecessor", recorded, { arena, bots, lens });
}

async function comparisons(client: Client, deployment: Deployment): Promise<Comparison[]> {
  const { contracts, drand } = deployment;
  const arena = onArena({ client, deployment });
  const beacon = { address: contracts.beacon, abi: beaconAbi };
  const [parameters, bots, itsBeacon, lensArena, publicKey, chainHash, genesisTime, period] = await Promise.all([
    readParameters({ client, deployment }),
    readContract(client, { ...arena, functionName: "bots" }),
    readContract(client, { ...arena, functionName: "beacon" }),
    readContract(client, { address: contracts.lens, abi: lensAbi, functionName: "arena" }),
    readContract(client, { ...beacon, functionName: "publicKey" }),
    readContract(client, { ...beacon, functionName: "chainHash" }),
    readContract(client, { ...beacon, functionName: "genesisTime" }),
    readContract(client, { ...beacon, functionName: "period" }),
  ]);
  const canReprice = abilitiesOf(deployment).changePrices;
  return [
    ["contracts.bots", contracts.bots, bots],
    ["contracts.beacon", contracts.beacon, itsBeacon],
    ["contracts.lens", contracts.arena, lensArena],
    // A record keeps the prices that its arena began with, and the admin may have changed them since.
    ...compared(
      "parameters",
      canReprice ? atPrices(deployment, parameters).parameters : deployment.parameters,
      parameters,
    ),
    ...(await predecessorComparisons(client, deployment)),
    ["drand.publicKey", contractPublicKey(drand), publicKey],
    ["drand.chainHash", `0x${drand.chainHash}`, chainHash],
    ["drand.genesisTime", drand.genesisTime, Number(genesisTime)],
    ["drand.period", drand.period, Number(period)],
  ];
}

/** A node that is still syncing lacks the contracts of a record that is right. */
async function requireSynced(client: Client, { firstBlock }: Deployment): Promise<void> {
  const { number, timestamp } = await getBlock(client);
  if (number >= firstBlock && Date.now() / 1000 - Number(timestamp) < SYNCING_AFTER_SECONDS) return;
  throw new PassingFaultError(`The node is at block ${number}, and has no such arena yet. It may still be syncing.`);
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
  if (missing && chainId !== LOCAL_CHAIN_ID) await requireSynced(client, deployment);
  if (missing) throw mismatch(`there is no ${missing[0]} contract at ${missing[1]}`);
  if (codes.some((code) => code && isOfOtherVersion(code, deployment))) {
    throw mismatch("the arena is of another version than its parameters and extras say");
  }

  const fields = await comparisons(client, deployment).catch((cause: unknown) => {
    if (isPassing(cause)) throw cause;
    // Only the contracts' own answers count against the record.
    const words = wordsOf(cause);
    if (words !== undefined && !/revert|opcode/i.test(words)) {
      throw new PassingFaultError(`The record could not be checked: the node says "${words}".`, { cause });
    }
    throw mismatch("its addresses or its beacon key are not an arena's", cause);
  });
  const differing = fields.filter(([, recorded, onChain]) => recorded !== onChain).map(([field]) => field);
  if (differing.length > 0) throw mismatch(`it has the wrong ${differing.join(", ")}`);
}

/** Nothing is believed of, or paid to, code that is not a release's. */
export async function requireKnownCode(connection: Connection, refusal = ""): Promise<void> {
  const warning = unknownCodeWarning(await readCodeReport(connection));
  if (warning) throw new NeedsPersonError(`${refusal} ${warning}`.trim());
}
