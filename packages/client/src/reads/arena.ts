import { type Address, zeroAddress } from "viem";
import { readContract } from "viem/actions";
import type { Connection } from "../connection.ts";
import { onArena, onLens } from "./contracts.ts";

export interface LeagueListing {
  readonly id: number;
  /** Such as "classic/1". `leagueByRules` finds the rules themselves. */
  readonly rules: string;
  readonly referee: Address;
  readonly squadSize: number;
  readonly open: boolean;
}

export interface Overview {
  /** The time of the block that was read. */
  readonly time: number;
  readonly admin: Address;
  readonly paused: boolean;
  readonly botCount: number;
  readonly battleCount: number;
  readonly openBattleCount: number;
  readonly earnings: bigint;
  readonly leagues: readonly LeagueListing[];
}

export interface KeeperStanding {
  readonly admitted: boolean;
  readonly bond: bigint;
  readonly bondLockedUntil: number;
}

export async function readOverview(connection: Connection): Promise<Overview> {
  const overview = await readContract(connection.client, { ...onLens(connection), functionName: "overview" });
  const leagues = overview.leagues.map(({ league: { referee, squadSize, open }, rules }, id) => ({
    id,
    rules,
    referee,
    squadSize,
    open,
  }));
  return { ...overview, leagues };
}

export function readKeeper(connection: Connection, keeper: Address): Promise<KeeperStanding> {
  return readContract(connection.client, { ...onArena(connection), functionName: "keeperOf", args: [keeper] });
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
