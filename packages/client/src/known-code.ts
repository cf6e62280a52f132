import { type Address, type Client, getAddress, type Hex, keccak256, size, slice } from "viem";
import { getChainId, getCode, readContract } from "viem/actions";
import { leagueByRules } from "#rules";
import type { Connection } from "./connection.ts";
import type { CupsRecord, Deployment } from "./deployment.ts";
import { contractPublicKey } from "./drand/signature.ts";
import { cupsAbi } from "./generated/cups-abi.ts";
import { KNOWN_CODE } from "./generated/known-code.ts";
import { rulesOfReferee } from "./model/arena.ts";
import { versionOf } from "./versions/index.ts";

const WORD_BYTES = 32;
const ADDRESS_BYTES = 20;

/** Where a deployment fills in a contract's code: byte offsets, by the name of the immutable or linked library. */
export interface CodeSlots {
  readonly immutables: Readonly<Record<string, readonly number[]>>;
  readonly libraries: Readonly<Record<string, readonly number[]>>;
}

/** A contract or library as these releases compiled it. */
export interface KnownCode extends CodeSlots {
  readonly name: string;
  readonly releases: readonly number[];
  /** Of the runtime code with its slots blanked. */
  readonly hash: Hex;
}

/** The first release that has a contract's code and fits the arena, or why there is none. */
type Finding =
  { readonly release: number; readonly problem: null } | { readonly release: null; readonly problem: string };

/** It has `cups` and `names` where the record has. */
export type CodeReport = Readonly<
  Record<"arena" | "bots" | "beacon" | "lens", Finding> & Partial<Record<"cups" | "names", Finding>>
>;

export function blankedHash(code: Hex, { immutables, libraries }: CodeSlots): Hex {
  let digits = code.slice(2);
  const blank = (offset: number, bytes: number): void => {
    digits = digits.slice(0, 2 * offset) + "00".repeat(bytes) + digits.slice(2 * (offset + bytes));
  };
  for (const offset of Object.values(immutables).flat()) blank(offset, WORD_BYTES);
  for (const offset of Object.values(libraries).flat()) blank(offset, ADDRESS_BYTES);
  return keccak256(`0x${digits}`);
}

/** What each immutable must hold, by its name without a leading underscore. One that is not here never matches. */
export function immutablesOf(deployment: Deployment): Record<string, Hex | bigint | number> {
  const { contracts, parameters, predecessor, drand, cups } = deployment;
  const { genesisTime, period, chainHash } = drand;
  const values: Record<string, Hex | bigint | number> = { ...contracts, ...parameters, genesisTime, period };
  values.predecessor = predecessor?.arena ?? 0;
  if (cups) Object.assign(values, { runningFee: cups.runningFee, allowsStakes: Number(cups.allowsStakes) });
  values.chainHash = `0x${chainHash}`;
  try {
    const key = contractPublicKey(drand);
    for (let at = 0; at < size(key); at += WORD_BYTES)
      values[`key${at / WORD_BYTES}`] = slice(key, at, at + WORD_BYTES);
  } catch {
    // The record's key is no point of the curve, so no Beacon holds it.
  }
  return values;
}

/** It is a known Arena's code, and not of the record's version. Read as an older one, an arena would hide battles. */
export function isOfOtherVersion(code: Hex, deployment: Deployment, table: readonly KnownCode[] = KNOWN_CODE): boolean {
  const known = table.find((entry) => entry.name === "Arena" && blankedHash(code, entry) === entry.hash);
  return known !== undefined && !known.releases.includes(versionOf(deployment).release);
}

/** A Referee decides who takes a pot, so each league of Cups must have known code, and be the one that the record names. */
async function hasKnownLeagues(client: Client, { address, referees }: CupsRecord): Promise<boolean> {
  const leagues = await readContract(client, { address, abi: cupsAbi, functionName: "leagues" });
  const listed = leagues.map((league) => [rulesOfReferee(league.codeHash, "", league), league.referee]);
  return listed.join() === Object.entries(referees).join() && Object.keys(referees).every(leagueByRules);
}

/** Holds the code of each contract against a table of known code, and its immutables against the record. */
export async function compareCode(
  { client, deployment }: Connection,
  table: readonly KnownCode[],
): Promise<CodeReport> {
  const recorded = immutablesOf(deployment);

  /** The releases among `allowed` that have this code, or why there is none. */
  async function identify(name: string, address: Address, allowed?: readonly number[]): Promise<number[] | string> {
    const code = await getCode(client, { address });
    if (!code) return "has no code";
    const known = table.find((entry) => entry.name === name && blankedHash(code, entry) === entry.hash);
    if (!known) return "has code that no known release has";
    if (name === "Arena" && isOfOtherVersion(code, deployment, table)) return "is of another version than the record";
    // An older Lens would overlook what a newer Arena has added.
    const releases = known.releases.filter((release) => allowed?.includes(release) ?? true);
    if (releases.length === 0) return "is of another release than the Arena";

    const expected: typeof recorded = { ...recorded, library_deploy_address: address };
    for (const [immutable, offsets] of Object.entries(known.immutables)) {
      const value = expected[immutable];
      if (value === undefined || offsets.some((at) => BigInt(slice(code, at, at + WORD_BYTES)) !== BigInt(value)))
        return `holds another ${immutable.replace(/\d$/, "")} than the record`;
    }
    for (const [library, offsets] of Object.entries(known.libraries)) {
      const [linked, other] = new Set(offsets.map((at) => getAddress(slice(code, at, at + ADDRESS_BYTES))));
      if (!linked || other) return `links ${library} at more than one address`;
      const found = await identify(library, linked, releases);
      if (typeof found === "string") return `links ${library} at ${linked}, which ${found}`;
    }
    return releases;
  }

  const { contracts, chainId, cups, names } = deployment;
  const findingOf = (name: string, address: Address, found: number[] | string): Finding =>
    typeof found === "string"
      ? { release: null, problem: `The ${name} at ${address} ${found}.` }
      : { release: Math.min(...found), problem: null };
  // Seeds depend on the chain's id.
  const isOnChain = (await getChainId(client)) === chainId;
  const itsReleases = isOnChain ? await identify("Arena", contracts.arena) : "is on another chain than the record";
  const allowed = typeof itsReleases === "string" ? undefined : itsReleases;
  const check = async (name: string, address: Address): Promise<Finding> =>
    findingOf(name, address, await identify(name, address, allowed));
  // Cups and Names stand beside an arena of any release.
  const checkCups = async (record: CupsRecord): Promise<Finding> => {
    const releases = await identify("Cups", record.address);
    const fits = typeof releases === "string" || (await hasKnownLeagues(client, record));
    return findingOf("Cups", record.address, fits ? releases : "has a Referee that is unknown, or not the record's");
  };
  const [bots, beacon, lens, ofCups, ofNames] = await Promise.all([
    check("Bots", contracts.bots),
    check("Beacon", contracts.beacon),
    check("Lens", contracts.lens),
    cups && checkCups(cups),
    names && identify("Names", names).then((releases) => findingOf("Names", names, releases)),
  ]);
  const arena = findingOf("Arena", contracts.arena, itsReleases);
  return { arena, bots, beacon, lens, ...(ofCups && { cups: ofCups }), ...(ofNames && { names: ofNames }) };
}

/** Why nothing that is read from this arena can be vouched for, with the remedy. Nothing, if all its code is known. */
export function unknownCodeWarning(report: CodeReport): string | undefined {
  const problems = Object.values(report).flatMap(({ problem }) => problem ?? []);
  if (problems.length === 0) return undefined;
  return `${problems.join(" ")} So no result can be checked. If the arena is newer than this version, upgrade Botarena. Otherwise get its record from a source that you trust.`;
}

const verified = new WeakMap<Client, { readonly deployment: Deployment; readonly report: CodeReport }>();

/**
 * Which release each contract of the record is. Known code cannot change, so that answer is remembered. Any other is
 * asked for again, because a node that lags may lack the code.
 */
export async function readCodeReport(connection: Connection): Promise<CodeReport> {
  const { client, deployment } = connection;
  const remembered = verified.get(client);
  if (remembered?.deployment === deployment) return remembered.report;
  const report = await compareCode(connection, KNOWN_CODE);
  if (!unknownCodeWarning(report)) verified.set(client, { deployment, report });
  return report;
}
