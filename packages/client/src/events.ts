import {
  type Abi,
  type AbiEvent,
  type Address,
  decodeAbiParameters,
  type Hex,
  hexToBytes,
  toEventSelector,
} from "viem";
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
  readonly indexed: AbiEvent["inputs"];
  readonly plain: AbiEvent["inputs"];
}

/** Nothing of ours follows these. */
const UNHEARD = [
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
    if (item.type !== "event" || UNHEARD.includes(item.name)) continue;
    const [indexed, plain] = [item.inputs.filter((it) => it.indexed), item.inputs.filter((it) => !it.indexed)];
    layouts.set(toEventSelector(item), { name: item.name, indexed, plain });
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
 * @param bytesOf Node's own parser of hex is much quicker than viem's.
 */
export function eventsIn(
  logs: readonly AnyLog[],
  deployment: Deployment,
  bytesOf: (hex: Hex) => Uint8Array = hexToBytes,
): ArenaEvent[] {
  const version = versionOf(deployment);
  const [layouts, emitters] = [layoutsOf(version), logFilterOf(deployment).address];
  const emitted = logs.flatMap(
    ({ address, topics: [selector = "0x", ...topics], data, blockNumber, transactionHash }) => {
      const layout = layouts.get(selector);
      if (!layout || !emitters.includes(address.toLowerCase() as Address)) return [];
      const args: Record<string, unknown> = {};
      const read = (inputs: AbiEvent["inputs"], words: Hex): void => {
        if (inputs.length === 0) return;
        decodeAbiParameters(inputs, bytesOf(words)).forEach((value, at) => (args[inputs[at]?.name ?? at] = value));
      };
      read(layout.indexed, `0x${topics.map((topic) => topic.slice(2)).join("")}`);
      read(layout.plain, data);
      return [{ eventName: layout.name, args, block: Number(blockNumber), transactionHash }];
    },
  );
  return version.eventsOf(emitted as never[], deployment.parameters);
}
