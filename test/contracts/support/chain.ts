import { globalOptions, network } from "hardhat";
import { openHeldChain, passTime } from "#local";

const BEGINNING = 1_800_000_000;
// A fixed limit saves an estimate for every transaction. Instrumented code needs more gas than a real chain allows.
const GAS = (globalOptions.coverage ? 100n : 1n) * 2n ** 24n;

/** Its clock moves only when a test moves it, so every run has the same rounds, seeds and winners on any machine. */
export async function createChain() {
  const connection = await network.create({ override: { gas: GAS, initialDate: new Date((BEGINNING - 3600) * 1000) } });
  const { ethers, provider, networkHelpers } = connection;
  return { ethers, provider, networkHelpers, chain: await openHeldChain(provider, BEGINNING, GAS) };
}

export const { ethers, provider, networkHelpers, chain } = await createChain();
export const { now, checkpoint, tryOut } = chain;

export function wait(seconds: number) {
  return passTime(chain, seconds);
}

/** A moment that has passed is an error. */
export function waitUntil(moment: number) {
  return wait(moment - now());
}

export async function gasOf(sent: Promise<{ wait(): Promise<{ gasUsed: bigint } | null> }>) {
  return (await (await sent).wait())!.gasUsed;
}
