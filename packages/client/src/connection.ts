import type { Address, Client } from "viem";
import { getBlockNumber } from "viem/actions";
import type { Deployment } from "./deployment.ts";
import type { Hidden } from "./hidden.ts";
import type { Trust } from "./trust.ts";

/** What every read needs: any viem client, and the arena to read. */
export interface Connection {
  readonly client: Client;
  readonly deployment: Deployment;
  /** The block to read. Without it, each call reads the latest. */
  readonly blockNumber?: bigint;
  /** Nicknames and cups' titles that are read as if there were none: a site's `hidden`. */
  readonly hidden?: Hidden | undefined;
  /** The Referees of an operator's own that this reader serves. */
  readonly trust?: Trust | undefined;
}

/** A connection whose reads all see one block: a node that lags then fails, instead of mixing in an older state. */
export async function pinned(connection: Connection): Promise<Connection & { readonly blockNumber: bigint }> {
  const blockNumber = connection.blockNumber ?? (await getBlockNumber(connection.client, { cacheTime: 0 }));
  return { ...connection, blockNumber };
}

/** The part of a viem call that names a contract, and the connection's block. */
export interface Target<Abi> {
  readonly address: Address;
  readonly abi: Abi;
  readonly blockNumber: bigint | undefined;
}

export function targetOf<Abi>(name: keyof Deployment["contracts"], abi: Abi, at: Connection): Target<Abi> {
  return { address: at.deployment.contracts[name], abi, blockNumber: at.blockNumber };
}
