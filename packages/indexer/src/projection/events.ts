import {
  type Abi,
  type AbiEvent,
  type Address,
  decodeAbiParameters,
  type DecodeEventLogReturnType,
  type Hex,
  toEventSelector,
} from "viem";
import { arenaAbi, beaconAbi, botsAbi, type Deployment, type ExtraParameters } from "#client";
import type { CooldownTimes } from "#rules";

const FOLLOWED = [
  ...["LeagueAdded", "PricesAnnounced", "RoundRecorded"],
  ...["StarterBought", "BotForged", "BotBroughtOver", "Transfer"],
  ...["Entered", "PatienceSet", "Left", "EnteredNow", "NowTicketLeft"],
  ...["BattleStarted", "BattleSettled", "BattleOverturned", "BattleVoided"],
  ...["EchoBattleStarted", "EchoBattleSettled", "EchoBattleOverturned", "EchoBattleVoided"],
] as const;

type Followed = (typeof FOLLOWED)[number];
type Decoded = DecodeEventLogReturnType<[...typeof arenaAbi, ...typeof botsAbi, ...typeof beaconAbi]>;

export type ArenaEvent = Extract<Decoded, { eventName: Followed }> & { readonly block: number };
export type ArgsOf<Name extends Followed> = Extract<ArenaEvent, { eventName: Name }>["args"];

/** What the events leave unsaid, since it is fixed at deployment. */
export type FixedTerms = CooldownTimes & Pick<ExtraParameters, "poolFloor" | "priceNotice">;

/** A log as `eth_getLogs` gives it. */
export interface RawLog {
  readonly address: Address;
  readonly topics: readonly Hex[];
  readonly data: Hex;
  readonly blockNumber: Hex;
  readonly blockHash: Hex;
  readonly logIndex: Hex;
}

const EVENTS = new Map(
  ([...arenaAbi, ...botsAbi, ...beaconAbi] as Abi)
    .filter((item): item is AbiEvent => item.type === "event" && FOLLOWED.includes(item.name as Followed))
    .map((event) => {
      const indexed = event.inputs.filter((input) => input.indexed);
      const plain = event.inputs.filter((input) => !input.indexed);
      return [toEventSelector(event), { name: event.name, indexed, plain }];
    }),
);

export interface LogFilter {
  readonly address: Address[];
  readonly topics: [Hex[]];
}

/** The logs that the store is made from. */
export function logFilter({ contracts }: Deployment): LogFilter {
  const address = [contracts.arena, contracts.bots, contracts.beacon].map((each) => each.toLowerCase() as Address);
  return { address, topics: [[...EVENTS.keys()]] };
}

/** As viem's `decodeEventLog`, which would hash the events' signatures again for every log. */
export function decodeLog({ topics: [selector = "0x", ...topics], data, blockNumber }: RawLog): ArenaEvent {
  const event = EVENTS.get(selector);
  if (!event) throw new Error(`The node sent a log that was not asked for, with topic ${selector}.`);
  const args: Record<string, unknown> = {};
  const read = (inputs: AbiEvent["inputs"], words: string): void => {
    if (inputs.length === 0) return;
    // viem would parse the hex itself, digit by digit.
    const values = decodeAbiParameters(inputs, Buffer.from(words, "hex"));
    values.forEach((value, place) => (args[inputs[place]?.name ?? place] = value));
  };
  read(event.indexed, topics.map((topic) => topic.slice(2)).join(""));
  read(event.plain, data.slice(2));
  return { eventName: event.name, args, block: Number(blockNumber) } as ArenaEvent;
}
