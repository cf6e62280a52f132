import { type Address, encodeFunctionData } from "viem";
import { readContract } from "viem/actions";
import { arenaCall, type Call } from "./calls.ts";
import type { Connection } from "./connection.ts";
import type { Deployment } from "./deployment.ts";
import { botsAbi } from "./generated/abis.ts";
import { onBots } from "./reads/contracts.ts";

function formerContracts({ contracts, predecessor }: Deployment): Deployment["contracts"] {
  if (!predecessor) throw new Error("This arena succeeds no other, so no bots can be brought over.");
  return { ...contracts, ...predecessor };
}

/** For reading bots, and nothing else, in the arena that this one succeeds. */
export function inPredecessor(connection: Connection): Connection {
  const { deployment } = connection;
  return { ...connection, deployment: { ...deployment, contracts: formerContracts(deployment) } };
}

/** The one approval that an owner gives. The arena can use it only when that owner calls `bringOver`. */
export function allowSuccessorCall(deployment: Deployment): Call {
  const args = [deployment.contracts.arena, true] as const;
  const data = encodeFunctionData({ abi: botsAbi, functionName: "setApprovalForAll", args });
  return { to: formerContracts(deployment).bots, data, value: 0n };
}

export function readMayBringOver(connection: Connection, owner: Address): Promise<boolean> {
  const args = [owner, connection.deployment.contracts.arena] as const;
  return readContract(connection.client, {
    ...onBots(inPredecessor(connection)),
    functionName: "isApprovedForAll",
    args,
  });
}

/** Up to `MAX_BROUGHT_OVER` free bots, by their ids in the old arena. */
export function bringOverCall(deployment: Deployment, formerIds: readonly number[]): Call {
  return arenaCall(deployment, "bringOver", [formerIds]);
}
