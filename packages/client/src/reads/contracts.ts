import type { Address } from "viem";
import type { Connection } from "../connection.ts";
import { arenaAbi, botsAbi, lensAbi } from "../generated/abis.ts";

interface Target<Abi> {
  readonly address: Address;
  readonly abi: Abi;
  readonly blockNumber: bigint | undefined;
}

export function onArena({ deployment, blockNumber }: Connection): Target<typeof arenaAbi> {
  return { address: deployment.contracts.arena, abi: arenaAbi, blockNumber };
}

export function onBots({ deployment, blockNumber }: Connection): Target<typeof botsAbi> {
  return { address: deployment.contracts.bots, abi: botsAbi, blockNumber };
}

export function onLens({ deployment, blockNumber }: Connection): Target<typeof lensAbi> {
  return { address: deployment.contracts.lens, abi: lensAbi, blockNumber };
}
