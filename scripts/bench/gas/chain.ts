import { type Address, getAddress, type TransactionReceipt } from "viem";
import { deployOn, type HeldChain, type LocalArena, localNetwork, openHeldChain, unlock } from "#local";
import { hashWords } from "#rules";

const OPENING_TIME = 2_000_000_000;
export const HOUR = 3600;

/** An arena with the public parameters, on an osaka chain whose clock moves only when told to. */
export type BenchChain = LocalArena & HeldChain;

export async function startBenchChain(): Promise<BenchChain> {
  const { provider } = await (await localNetwork({ hardfork: "osaka", initialDate: "2030-01-01" })).create();
  const chain = await openHeldChain(provider, OPENING_TIME);
  return { ...chain, ...(await deployOn(chain, await chain.fundedWallet(hashWords(0)))) };
}

export function account(chain: BenchChain, number: number): Promise<Address> {
  return unlock(chain, getAddress(hashWords(number).slice(0, 42)));
}

export function gasOf(receipts: readonly TransactionReceipt[]): number {
  return receipts.reduce((sum, { gasUsed }) => sum + Number(gasUsed), 0);
}
