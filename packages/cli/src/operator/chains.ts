import type { Chain } from "viem";
import { LOCAL_CHAIN_ID } from "#client";

/** Names and explorers only: any other chain with EIP-2537 works too. Loading viem's whole list would slow every run. */
const KNOWN_CHAINS: Readonly<Record<number, readonly [name: string, explorer?: string]>> = {
  1: ["Ethereum", "https://etherscan.io"],
  10: ["OP Mainnet", "https://optimistic.etherscan.io"],
  8453: ["Base", "https://basescan.org"],
  42161: ["Arbitrum One", "https://arbiscan.io"],
  84532: ["Base Sepolia", "https://sepolia.basescan.org"],
  421614: ["Arbitrum Sepolia", "https://sepolia.arbiscan.io"],
  11155111: ["Sepolia", "https://sepolia.etherscan.io"],
  11155420: ["OP Sepolia", "https://sepolia-optimism.etherscan.io"],
  [LOCAL_CHAIN_ID]: ["Botarena local"],
};

/** It holds no RPC URL, so it is safe to log or publish. */
export function chainOf(id: number): Chain {
  const [name, explorer] = KNOWN_CHAINS[id] ?? [`Chain ${id}`];
  return {
    id,
    name,
    nativeCurrency: { name: "Ether", symbol: "ETH", decimals: 18 },
    rpcUrls: { default: { http: [] } },
    ...(explorer && { blockExplorers: { default: { name: "Explorer", url: explorer } } }),
  };
}
