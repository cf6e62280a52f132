import { type Address, encodeFunctionData, size, slice, zeroAddress } from "viem";
import { getCode } from "viem/actions";
import { arenaCall, type Call } from "./calls.ts";
import type { Connection } from "./connection.ts";
import { type Deployment, type Predecessor, withParameters } from "./deployment.ts";
import { botsAbi } from "./generated/abis.ts";
import { KNOWN_CODE } from "./generated/known-code.ts";
import type { KnownCode } from "./known-code.ts";
import { evenSample } from "./paging.ts";
import { readOverview } from "./reads/arena.ts";
import { readBots, tokenView } from "./reads/bots.ts";

const WORD_BYTES = 32;
const SAMPLED_BOTS = 500;
const HOLDERS_ASKED = 5;

/** How a successor's record names this arena. */
export function asPredecessor({ contracts: { arena, bots, lens }, parameters, cups }: Deployment): Predecessor {
  return { arena, bots, lens, ...(cups && { cups: cups.address }), version: parameters.version };
}

function formerDeployment(deployment: Deployment): Deployment {
  const { contracts, parameters, predecessor } = deployment;
  if (!predecessor) throw new Error("This arena succeeds no other, so no bots can be brought over.");
  const { version = 1, cups: address, ...former } = predecessor;
  const cups = address && deployment.cups && { ...deployment.cups, address };
  return withParameters({ ...deployment, cups, contracts: { ...contracts, ...former } }, { ...parameters, version });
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

export function readMayBringOver(connection: Connection, owner: Address): Promise<boolean> {
  return tokenView("isApprovedForAll")(inPredecessor(connection), owner, connection.deployment.contracts.arena);
}

/** Up to `MAX_BROUGHT_OVER` free bots, by their ids in the old arena. */
export function bringOverCall(deployment: Deployment, formerIds: readonly number[]): Call {
  return arenaCall(deployment, "bringOver", [formerIds]);
}

/** Whether an address is an arena that takes in this one's bots. Anybody can deploy one, so it need not be the admin's. */
export async function isSuccessor({ client, deployment }: Connection, address: Address): Promise<boolean> {
  const code = (await getCode(client, { address })) ?? "0x";
  const namesArena = (at: number): boolean =>
    at + WORD_BYTES <= size(code) && BigInt(slice(code, at, at + WORD_BYTES)) === BigInt(deployment.contracts.arena);
  return (KNOWN_CODE as readonly KnownCode[]).some(
    ({ name, immutables }) => name === "Arena" && immutables.predecessor?.every(namesArena),
  );
}

/**
 * An arena does not know its successor, but that holds the bots that have moved. So it is sought among those who hold
 * the most of an even sample of the bots. Nothing, until some have moved.
 */
export async function findSuccessor(connection: Connection): Promise<Address | undefined> {
  const { botCount } = await readOverview(connection);
  const ids = evenSample(botCount, SAMPLED_BOTS).map((place) => place + 1);
  const held = new Map<Address, number>();
  for (const { owner } of await readBots(connection, ids)) held.set(owner, (held.get(owner) ?? 0) + 1);
  held.delete(zeroAddress);
  for (const [holder] of [...held].sort(([, a], [, b]) => b - a).slice(0, HOLDERS_ASKED)) {
    if (await isSuccessor(connection, holder)) return holder;
  }
  return undefined;
}
