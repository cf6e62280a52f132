import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Client } from "viem";
import { getBlock, readContract } from "viem/actions";
import {
  type Connection,
  type Deployment,
  DeploymentFormatError,
  lensAbi,
  LOCAL_CHAIN_ID,
  onArena,
  parseDeployment,
  readCodeReport,
  readOverview,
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
/** No live chain's newest block is this old, so the node has stopped following it, or the chain has halted. */
export const STALLED_SECONDS = 120;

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
  // While a site is down, its proxy may answer with any status, and with a page or JSON of its own.
  const config = (await response.json().catch(() => null)) as Record<string, unknown> | null;
  if (!response.ok || config?.version === undefined) {
    const answer = response.ok ? "sent no config.json" : `answered HTTP ${response.status}`;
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

/** Owners are asked to approve the arena on `predecessor.bots`, so a record must not name another collection. */
async function wrongFieldsOfPredecessor(connection: Connection): Promise<string[]> {
  const { client, deployment, blockNumber } = connection;
  const { predecessor } = deployment;
  if (!predecessor) return [];
  const [bots, arenaOfLens] = await Promise.all([
    readContract(client, { ...onArena(connection), address: predecessor.arena, functionName: "bots" }),
    readContract(client, { address: predecessor.lens, abi: lensAbi, functionName: "arena", blockNumber }),
  ]);
  return [
    ...(bots === predecessor.bots ? [] : ["predecessor.bots"]),
    ...(arenaOfLens === predecessor.arena ? [] : ["predecessor.lens"]),
  ];
}

/** Fails unless the chain holds the arena that the record describes. Code that no release has need only answer as one. */
export async function checkRecord(client: Client, chainId: number, { deployment, source }: FoundRecord): Promise<void> {
  const mismatch = (problem: string, cause?: unknown): Error =>
    new NeedsPersonError(
      `The record from ${source} does not fit the chain. ${problem}\nCheck ARENA_RPC_URL and ARENA_DEPLOYMENT, or their flags.`,
      { cause },
    );
  if (deployment.chainId !== chainId) {
    throw mismatch(`It is for chain ${deployment.chainId}, and the RPC endpoint serves chain ${chainId}.`);
  }

  // In one block, so that behind a balancer a node that lacks the contracts fails instead of answering.
  const { number, timestamp } = await getBlock(client);
  const connection = { client, deployment, blockNumber: number };
  const flaws = Object.values(await readCodeReport(connection)).filter((finding) => finding.problem !== null);
  const missing = flaws.find(({ kind }) => kind === "missing");
  const isBehind = number < deployment.firstBlock || Date.now() / 1000 - Number(timestamp) > STALLED_SECONDS;
  if (missing && isBehind && chainId !== LOCAL_CHAIN_ID) {
    throw new PassingFaultError(`${missing.problem} The node is at block ${number}, and may still be syncing.`);
  }
  const misfit = missing ?? flaws.find(({ kind }) => kind === "misfit");
  if (misfit) throw mismatch(misfit.problem);

  const overview = flaws.length > 0 ? readOverview(connection) : undefined;
  const [wrongFields] = await Promise.all([wrongFieldsOfPredecessor(connection), overview]).catch((cause: unknown) => {
    if (isPassing(cause)) throw cause;
    // Only the contracts' own answers count against the record.
    const words = wordsOf(cause);
    if (words !== undefined && !/revert|opcode/i.test(words)) {
      throw new PassingFaultError(`The record could not be checked: the node says "${words}".`, { cause });
    }
    throw mismatch("Its addresses are not an arena's.", cause);
  });
  if (wrongFields.length > 0) throw mismatch(`It has the wrong ${wrongFields.join(", ")}.`);
}

/** Nothing is believed of, or paid to, code that is not a release's. */
export async function requireKnownCode(connection: Connection, refusal = ""): Promise<void> {
  const warning = unknownCodeWarning(await readCodeReport(connection));
  if (warning) throw new NeedsPersonError(`${refusal} ${warning}`.trim());
}
