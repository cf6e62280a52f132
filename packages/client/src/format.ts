import { formatEther } from "viem";
import type { ApiSeason } from "./api/types.ts";

const MONTH = new Intl.DateTimeFormat("en", { month: "long", year: "numeric", timeZone: "UTC" });

/** An exact amount, as a person reads it. */
export function ether(wei: bigint): string {
  return `${formatEther(wei)} ETH`;
}

/** A time of the chain, for a message. */
export function moment(seconds: bigint | number): string {
  return `${new Date(Number(seconds) * 1000).toISOString().slice(0, 19).replace("T", " ")} UTC`;
}

/** Such as "December 2026". */
export function seasonName({ startsAt }: ApiSeason): string {
  return MONTH.format(startsAt * 1000);
}

/** For a chart or a metric. Sums are made in wei. */
export function inEther(wei: string | bigint): number {
  return Number(formatEther(BigInt(wei)));
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

export function shortAddress(address: string): string {
  return `${address.slice(0, 6)}…${address.slice(-4)}`;
}
