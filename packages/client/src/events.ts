import { type Abi, type Address, type Hex, toEventSelector } from "viem";
import { type Decoder, decoderOf } from "./decoder.ts";
import type { Deployment } from "./deployment.ts";
import { beaconAbi, botsAbi } from "./generated/abis.ts";
import type { ArenaEvent } from "./model/events.ts";
import { versionOf } from "./versions/index.ts";
import type { Version } from "./versions/version.ts";

/** A log as viem gives it, or as the node does. */
export interface AnyLog {
  readonly address: Address;
  readonly topics: readonly Hex[];
  readonly data: Hex;
  readonly blockNumber: bigint | Hex | null;
  readonly transactionHash: Hex | null;
}

interface EventLayout {
  readonly name: string;
  readonly decode: Decoder;
}

/** No part of Botarena needs these events. */
const IGNORED_EVENTS = [
  ...["Approval", "ApprovalForAll", "MetadataUpdate", "BatchMetadataUpdate"],
  ...["OwnershipTransferStarted", "OwnershipTransferred"],
];

/** viem's own decoder would hash every event's signature again for each log. */
const LAYOUTS = new Map<Version, ReadonlyMap<Hex, EventLayout>>();

function layoutsOf(version: Version): ReadonlyMap<Hex, EventLayout> {
  const known = LAYOUTS.get(version);
  if (known) return known;
  const layouts = new Map<Hex, EventLayout>();
  for (const item of [...version.arenaAbi, ...botsAbi, ...beaconAbi] as Abi) {
    if (item.type !== "event" || IGNORED_EVENTS.includes(item.name)) continue;
    layouts.set(toEventSelector(item), { name: item.name, decode: decoderOf(item) });
  }
  LAYOUTS.set(version, layouts);
  return layouts;
}

export interface LogFilter {
  readonly address: Address[];
  readonly topics: [Hex[]];
}

/** For `eth_getLogs`: every log that makes an event. */
export function logFilterOf(deployment: Deployment): LogFilter {
  const { arena, bots, beacon } = deployment.contracts;
  const address = [arena, bots, beacon].map((each) => each.toLowerCase() as Address);
  return { address, topics: [[...layoutsOf(versionOf(deployment)).keys()]] };
}

/**
 * What the logs of whole transactions tell, in their order. Those of other contracts are left out: a receipt also holds
 * the logs of a player's own, which may look like ours.
 */
export function eventsIn(logs: readonly AnyLog[], deployment: Deployment): ArenaEvent[] {
  const version = versionOf(deployment);
  const [layouts, emitters] = [layoutsOf(version), logFilterOf(deployment).address];
  const emitted = [];
  for (const log of logs) {
    const { address, topics, blockNumber, transactionHash } = log;
    const layout = layouts.get(topics[0] ?? "0x");
    if (!layout || !emitters.includes(address.toLowerCase() as Address)) continue;
    emitted.push({ eventName: layout.name, args: layout.decode(log), block: Number(blockNumber), transactionHash });
  }
  return version.eventsOf(emitted as never[], deployment.parameters);
}
