import type {
  Abi,
  Address,
  Client,
  ContractFunctionArgs,
  ContractFunctionName,
  ContractFunctionReturnType,
} from "viem";
import { getBlockNumber, readContract } from "viem/actions";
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

/** For a read that needs no arena. */
export type Reader = Pick<Connection, "client" | "blockNumber">;

/** A connection whose reads all see one block: a node that lags then fails, instead of mixing in an older state. */
export async function pinned(connection: Connection): Promise<Connection & { readonly blockNumber: bigint }> {
  const blockNumber = connection.blockNumber ?? (await getBlockNumber(connection.client, { cacheTime: 0 }));
  return { ...connection, blockNumber };
}

/** The part of a viem call that names a contract, and the connection's block. */
export interface Target<Of> {
  readonly address: Address;
  readonly abi: Of;
  readonly blockNumber: bigint | undefined;
}

export function targetOf<Of>(name: keyof Deployment["contracts"], abi: Of, at: Connection): Target<Of> {
  return { address: at.deployment.contracts[name], abi, blockNumber: at.blockNumber };
}

type Reading = "view" | "pure";
export type Views<Of extends Abi, At = Connection> = <Name extends ContractFunctionName<Of, Reading>>(
  functionName: Name,
) => (
  at: At,
  ...args: Extract<ContractFunctionArgs<Of, Reading, Name>, readonly unknown[]>
) => Promise<ContractFunctionReturnType<Of, Reading, Name>>;

/** A contract's views by name, as functions of a connection and the view's own arguments. */
/* @__NO_SIDE_EFFECTS__ */
export function viewsOf<Of extends Abi, At extends Reader = Connection>(on: (at: At) => Target<Of>): Views<Of, At> {
  return (functionName) =>
    (at, ...args) =>
      readContract(at.client, { ...on(at), functionName, args });
}
