import { formatEther } from "viem";

/** An exact amount, as a person reads it. */
export function ether(wei: bigint): string {
  return `${formatEther(wei)} ETH`;
}
