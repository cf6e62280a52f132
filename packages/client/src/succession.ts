import { type Address, encodeFunctionData } from "viem";
import { readContract } from "viem/actions";
import { arenaCall, type Call } from "./calls.ts";
import type { Connection } from "./connection.ts";
import { type Deployment, type Predecessor, withParameters } from "./deployment.ts";
import { botsAbi } from "./generated/abis.ts";

/** How a successor's record names this arena. */
export function asPredecessor({ contracts: { arena, bots, lens }, parameters }: Deployment): Predecessor {
  return { arena, bots, lens, version: parameters.version };
}

function formerDeployment(deployment: Deployment): Deployment {
  const { contracts, parameters, predecessor } = deployment;
  if (!predecessor) throw new Error("This arena succeeds no other, so no bots can be brought over.");
  const { version = 1, ...former } = predecessor;
  return withParameters({ ...deployment, contracts: { ...contracts, ...former } }, { ...parameters, version });
}

/** For reading the arena that this one succeeds, through its own version. The record does not have its terms. */
export function inPredecessor(connection: Connection): Connection {
  return { ...connection, deployment: formerDeployment(connection.deployment) };
}

/** The one approval that an owner gives. The arena can use it only when that owner calls `bringOver`. */
export function allowSuccessorCall(deployment: Deployment): Call {
  const args = [deployment.contracts.arena, true] as const;
  const data = encodeFunctionData({ abi: botsAbi, functionName: "setApprovalForAll", args });
  return { to: formerDeployment(deployment).contracts.bots, data, value: 0n };
}

export function readMayBringOver({ client, deployment, blockNumber }: Connection, owner: Address): Promise<boolean> {
  const token = { address: formerDeployment(deployment).contracts.bots, abi: botsAbi, blockNumber };
  const args = [owner, deployment.contracts.arena] as const;
  return readContract(client, { ...token, functionName: "isApprovedForAll", args });
}

/** Up to `MAX_BROUGHT_OVER` free bots, by their ids in the old arena. */
export function bringOverCall(deployment: Deployment, formerIds: readonly number[]): Call {
  return arenaCall(deployment, "bringOver", [formerIds]);
}
