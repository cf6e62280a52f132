import { type Abi, type Address, type Hex, toEventSelector } from "viem";
import type { AnyLog, LogFilter } from "#client";

/** A log as `eth_getLogs` gives it. */
export interface RawLog extends AnyLog {
  readonly blockNumber: Hex;
  readonly blockHash: Hex;
  readonly logIndex: Hex;
}

export function filterOf(address: Address, abi: Abi): LogFilter {
  const selectors = abi.flatMap((item) => (item.type === "event" ? toEventSelector(item) : []));
  return { address: [address.toLowerCase() as Address], topics: [selectors] };
}

export function joinFilters(filters: readonly LogFilter[]): LogFilter {
  const address = [...new Set(filters.flatMap((filter) => filter.address))];
  return { address, topics: [[...new Set(filters.flatMap(({ topics }) => topics[0]))]] };
}

/** Those of these logs that a query with this filter would give. */
export function logsMatching<Log extends Pick<AnyLog, "address" | "topics">>(
  { address, topics: [selectors] }: LogFilter,
  logs: readonly Log[],
): Log[] {
  const wanted = new Set(selectors);
  return logs.filter(
    (log) => wanted.has(log.topics[0] ?? "0x") && address.includes(log.address.toLowerCase() as Address),
  );
}
