import { type Address, zeroAddress } from "viem";
import { oldestFirst } from "#rules";
import type { Connection } from "../connection.ts";
import { readPulseThroughCups } from "../cups/reads.ts";
import type { Keeper, Overview, Pulse, PulseQuery } from "../model/arena.ts";
import type { QueuedTicket } from "../model/ticket.ts";
import { readPages } from "../paging.ts";
import type { Prices } from "../parameters.ts";
import { withTrust } from "../trust.ts";
import { abilitiesOf, arenaView, versionOf } from "../versions/index.ts";

export async function readOverview(connection: Connection): Promise<Overview> {
  const overview = await versionOf(connection.deployment).readOverview(connection);
  return { ...overview, leagues: overview.leagues.map((listing) => withTrust(listing, connection.trust)) };
}

/** The waiting tickets of every mode, oldest first. */
export async function readQueue(connection: Connection): Promise<QueuedTicket[]> {
  return (await readPages(connection, versionOf(connection.deployment).readQueuePage)).sort(oldestFirst);
}

export function readKeeper(connection: Connection, keeper: Address): Promise<Keeper> {
  return arenaView("keeperOf")(connection, keeper);
}

/** Tells in one call whether there is anything new for a keeper or a watcher, in cups too. Nothing, if the arena cannot tell. */
export async function readPulse(connection: Connection, query: PulseQuery): Promise<Pulse | undefined> {
  const { readPulse: read } = versionOf(connection.deployment);
  if (!read || !connection.deployment.cups) return read?.(connection, query);
  return readPulseThroughCups(connection, query.account, (through) => read(through, query));
}

/** What an account can withdraw. */
export function readCredit(connection: Connection, account: Address): Promise<bigint> {
  return arenaView("creditOf")(connection, account);
}

/** Who has been offered the admin role, and has yet to accept it. */
export async function readPendingAdmin(connection: Connection): Promise<Address | undefined> {
  const offered = await arenaView("pendingOwner")(connection);
  return offered === zeroAddress ? undefined : offered;
}

export interface PriceSchedule {
  readonly inForce: Prices;
  /** Announced, and waiting out their notice. */
  readonly coming: (Prices & { readonly from: number }) | undefined;
}

/** An arena whose prices cannot change is not asked. */
export async function readPrices(connection: Connection): Promise<PriceSchedule> {
  const { deployment } = connection;
  if (!abilitiesOf(deployment).changePrices) {
    const { entryFee, starterPrice, forgePrice, keeperShare } = deployment.parameters;
    return { inForce: { entryFee, starterPrice, forgePrice, keeperShare }, coming: undefined };
  }
  const [inForce, newest, from] = await arenaView("prices")(connection);
  return { inForce, coming: from === 0 ? undefined : { ...newest, from } };
}
