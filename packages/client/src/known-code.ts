import { type Address, type Client, getAddress, type Hex, keccak256, size, slice } from "viem";
import { getChainId, getCode } from "viem/actions";
import { leagueByRules } from "#rules";
import type { Connection } from "./connection.ts";
import { cupsView } from "./cups/reads.ts";
import type { CupsRecord, Deployment } from "./deployment.ts";
import { contractPublicKey } from "./drand/signature.ts";
import { KNOWN_CODE } from "./generated/known-code.ts";
import { rulesOfReferee } from "./model/arena.ts";

const WORD_BYTES = 32;
const ADDRESS_BYTES = 20;

/** Where a deployment fills in a contract's code: byte offsets, by the name of the immutable or linked library. */
export interface CodeSlots {
  readonly immutables: Readonly<Record<string, readonly number[]>>;
  readonly libraries: Readonly<Record<string, readonly number[]>>;
}

/** A contract or library as these versions of the contracts have it. */
export interface KnownCode extends CodeSlots {
  readonly name: string;
  readonly versions: readonly number[];
  /** Of the runtime code with its slots blanked. */
  readonly hash: Hex;
}

/** A contract is not there, or is a release's but not as the record says, or is no release's. */
interface Flaw {
  readonly kind: "missing" | "misfit" | "unknown";
  readonly problem: string;
}

/**
 * The first version that has a contract's code and fits the arena, or why there is none. The version is under the key
 * `release`, by which programs know it from `arena status --json`.
 */
type Finding =
  { readonly release: number; readonly kind?: never; readonly problem: null } | ({ readonly release: null } & Flaw);

const misfit = (problem: string): Flaw => ({ kind: "misfit", problem });
const unknown = (problem: string): Flaw => ({ kind: "unknown", problem });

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

/** A Referee decides who takes a pot, so each league of Cups must have known code, and be the one that the record names. */
async function hasKnownLeagues(connection: Connection, { referees }: CupsRecord): Promise<boolean> {
  const leagues = await cupsView("leagues")(connection);
  const listed = leagues.map((league) => [rulesOfReferee(league.codeHash, "", league), league.referee]);
  return listed.join() === Object.entries(referees).join() && Object.keys(referees).every(leagueByRules);
}

/** Holds the code of each contract against a table of known code, and its immutables against the record. */
export async function compareCode(connection: Connection, table: readonly KnownCode[]): Promise<CodeReport> {
  const { client, deployment, blockNumber } = connection;
  const recorded = immutablesOf(deployment);

  /** The versions among `allowed` that have this code, or why there is none. */
  async function identify(name: string, address: Address, allowed?: readonly number[]): Promise<number[] | Flaw> {
    const code = await getCode(client, { address, blockNumber });
    if (!code) return { kind: "missing", problem: "has no code" };
    const known = table.find((entry) => entry.name === name && blankedHash(code, entry) === entry.hash);
    if (!known) return unknown("has code that no known release has");
    // Read as an older one, an arena would hide battles.
    if (name === "Arena" && !known.versions.includes(deployment.parameters.version))
      return misfit("is of another version than the record");
    // An older Lens would overlook what a newer Arena has added.
    const versions = known.versions.filter((version) => allowed?.includes(version) ?? true);
    if (versions.length === 0) return misfit("is of another version than the Arena");

    const expected: typeof recorded = { ...recorded, library_deploy_address: address };
    for (const [immutable, offsets] of Object.entries(known.immutables)) {
      const value = expected[immutable];
      if (value === undefined || offsets.some((at) => BigInt(slice(code, at, at + WORD_BYTES)) !== BigInt(value)))
        return misfit(`holds another ${immutable.replace(/\d$/, "")} than the record`);
    }
    for (const [library, offsets] of Object.entries(known.libraries)) {
      const [linked, other] = new Set(offsets.map((at) => getAddress(slice(code, at, at + ADDRESS_BYTES))));
      if (!linked || other) return unknown(`links ${library} at more than one address`);
      const found = await identify(library, linked, versions);
      if (!Array.isArray(found)) return unknown(`links ${library} at ${linked}, which ${found.problem}`);
    }
    return versions;
  }

  const { contracts, chainId, cups, names } = deployment;
  const findingOf = (name: string, address: Address, found: number[] | Flaw): Finding =>
    Array.isArray(found)
      ? { release: Math.min(...found), problem: null }
      : { release: null, kind: found.kind, problem: `The ${name} at ${address} ${found.problem}.` };
  // Seeds depend on the chain's id.
  const isOnChain = (await getChainId(client)) === chainId;
  const itsVersions = isOnChain
    ? await identify("Arena", contracts.arena)
    : misfit("is on another chain than the record");
  const allowed = Array.isArray(itsVersions) ? itsVersions : undefined;
  const check = async (name: string, address: Address): Promise<Finding> =>
    findingOf(name, address, await identify(name, address, allowed));
  // Cups and Names stand beside an arena of any version.
  const checkCups = async (record: CupsRecord): Promise<Finding> => {
    let found = await identify("Cups", record.address);
    if (Array.isArray(found) && !(await hasKnownLeagues(connection, record)))
      found = unknown("has a Referee that is unknown, or not the record's");
    return findingOf("Cups", record.address, found);
  };
  const [bots, beacon, lens, ofCups, ofNames] = await Promise.all([
    check("Bots", contracts.bots),
    check("Beacon", contracts.beacon),
    check("Lens", contracts.lens),
    cups && checkCups(cups),
    names && identify("Names", names).then((found) => findingOf("Names", names, found)),
  ]);
  const arena = findingOf("Arena", contracts.arena, itsVersions);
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
 * Which version each contract of the record is of. Known code cannot change, so that answer is remembered. Any other is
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
