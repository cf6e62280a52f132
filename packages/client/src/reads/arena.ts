import { type Address, type Hex, zeroAddress } from "viem";
import { readContract } from "viem/actions";
import { type League, leagueByRules } from "#rules";
import type { Connection } from "../connection.ts";
import type { Deployment } from "../deployment.ts";
import { KNOWN_REFEREES } from "../generated/referees.ts";
import type { Prices } from "../parameters.ts";
import { onArena, onLens } from "./contracts.ts";

export interface LeagueListing {
  readonly id: number;
  /**
   * Such as "classic/1", for `leagueByRules`. A Referee whose code this version does not know, or that was
   * listed with other limits than its rules have, has "unverified " put before the name that it gives itself, so that
   * no keeper or page mistakes it for the real one.
   */
  readonly rules: string;
  readonly referee: Address;
  readonly squadSize: number;
  readonly tacticsCount: number;
  readonly open: boolean;
}

export interface Overview {
  /** The time of the block that was read. */
  readonly time: number;
  readonly admin: Address;
  readonly paused: boolean;
  readonly botCount: number;
  readonly battleCount: number;
  /** Of live battles. */
  readonly openBattleCount: number;
  readonly earnings: bigint;
  readonly leagues: readonly LeagueListing[];
}

export interface KeeperStanding {
  readonly admitted: boolean;
  readonly bond: bigint;
  readonly bondLockedUntil: number;
}

/**
 * Any contract can claim any rules, so a Referee is known by its code. Once it is listed, the limits that the arena
 * stored count too: they may be the answers of other code that was at its address then.
 */
export function rulesOfReferee(
  codeHash: Hex,
  claimed: string,
  stored?: Pick<League, "squadSize" | "tacticsCount">,
): string {
  const known = leagueByRules(KNOWN_REFEREES[codeHash] ?? "");
  const fits = !stored || (stored.squadSize === known?.squadSize && stored.tacticsCount === known.tacticsCount);
  return known && fits ? known.rules : `unverified ${claimed}`;
}

export async function readOverview(connection: Connection): Promise<Overview> {
  const overview = await readContract(connection.client, { ...onLens(connection), functionName: "overview" });
  const leagues = overview.leagues.map(({ league, rules, codeHash }, id) => {
    const { referee, squadSize, tacticsCount, open } = league;
    return { id, rules: rulesOfReferee(codeHash, rules, league), referee, squadSize, tacticsCount, open };
  });
  return { ...overview, leagues };
}

export function readKeeper(connection: Connection, keeper: Address): Promise<KeeperStanding> {
  return readContract(connection.client, { ...onArena(connection), functionName: "keeperOf", args: [keeper] });
}

export interface Pulse {
  readonly time: number;
  /** Within one chain it changes with every start and result, the leagues, and the account's standing and money. */
  readonly digest: Hex;
}

/** Tells in one call whether a release-2 arena has anything new for a keeper (`withQueue`) or a watcher. */
export async function readPulse(
  connection: Connection,
  { account, withQueue }: { readonly account: Address; readonly withQueue: boolean },
): Promise<Pulse> {
  const call = { ...onLens(connection), functionName: "pulse", args: [account, withQueue] } as const;
  const [time, digest] = await readContract(connection.client, call);
  return { time, digest };
}

/** What an account can withdraw. */
export function readCredit(connection: Connection, account: Address): Promise<bigint> {
  return readContract(connection.client, { ...onArena(connection), functionName: "creditOf", args: [account] });
}

/** Who has been offered the admin role, and has yet to accept it. */
export async function readPendingAdmin(connection: Connection): Promise<Address | undefined> {
  const offered = await readContract(connection.client, { ...onArena(connection), functionName: "pendingOwner" });
  return offered === zeroAddress ? undefined : offered;
}

export interface PriceSchedule {
  readonly inForce: Prices;
  /** Announced, and waiting out their notice. */
  readonly coming: (Prices & { readonly from: number }) | undefined;
}

/** A release-1 arena is not asked: its prices are its record's for ever, and it has no Forge. */
export async function readPrices(connection: Connection): Promise<PriceSchedule> {
  const { client, deployment } = connection;
  const { entryFee, starterPrice, keeperShare } = deployment.parameters;
  if (!deployment.extras)
    return { inForce: { entryFee, starterPrice, keeperShare, forgePrice: 0n }, coming: undefined };
  const [inForce, newest, from] = await readContract(client, { ...onArena(connection), functionName: "prices" });
  return { inForce, coming: from === 0 ? undefined : { ...newest, from } };
}

/** The record at other prices, for the calls that pay. */
export function atPrices(
  deployment: Deployment,
  { entryFee, starterPrice, keeperShare, forgePrice }: Prices,
): Deployment {
  const { parameters, extras } = deployment;
  const repriced = { ...deployment, parameters: { ...parameters, entryFee, starterPrice, keeperShare } };
  return extras ? { ...repriced, extras: { ...extras, forgePrice } } : repriced;
}
