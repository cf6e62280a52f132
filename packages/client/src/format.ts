import { formatEther } from "viem";

/** An exact amount, as a person reads it. */
export function ether(wei: bigint): string {
  return `${formatEther(wei)} ETH`;
}

/** A time of the chain, for a message. */
export function moment(seconds: bigint | number): string {
  return `${new Date(Number(seconds) * 1000).toISOString().slice(0, 19).replace("T", " ")} UTC`;
}
