import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import {
  type Deployment,
  DeploymentFormatError,
  LOCAL_CHAIN_ID,
  parseDeployment,
  stringifyDeployment,
} from "../deployment.ts";
import { NeedsPersonError, PassingFaultError } from "./faults.ts";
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
