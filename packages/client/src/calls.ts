import {
  type Address,
  type ContractFunctionArgs,
  type ContractFunctionName,
  encodeFunctionData,
  type EncodeFunctionDataParameters,
  type Hex,
} from "viem";
import type { Four, Verdict } from "#rules";
import type { Deployment } from "./deployment.ts";
import type { SignedRound } from "./drand/signature.ts";
import { arenaAbi, botsAbi } from "./generated/abis.ts";

/** A transaction without its sender, nonce and fees, which any wallet or sender can take as it is. */
export interface Call {
  readonly to: Address;
  readonly data: Hex;
  readonly value: bigint;
}

type Writing = "nonpayable" | "payable";

/** Any function of the arena, with its arguments type-checked against the ABI. */
export function arenaCall<Name extends ContractFunctionName<typeof arenaAbi, Writing>>(
  deployment: Pick<Deployment, "contracts">,
  functionName: Name,
  args: ContractFunctionArgs<typeof arenaAbi, Writing, Name>,
  value = 0n,
): Call {
  const data = encodeFunctionData({ abi: arenaAbi, functionName, args } as EncodeFunctionDataParameters);
  return { to: deployment.contracts.arena, data, value };
}

export function buyCall(deployment: Deployment, count: number): Call {
  return arenaCall(deployment, "buyStarters", [BigInt(count)], BigInt(count) * deployment.parameters.starterPrice);
}

export interface Entry {
  readonly league: number;
  /** The center comes first. */
  readonly squad: readonly number[];
  readonly tactics?: number;
}

export function enterCall(deployment: Deployment, { league, squad, tactics = 0 }: Entry): Call {
  return arenaCall(deployment, "enter", [league, squad, tactics], deployment.parameters.entryFee);
}

export function transferCall(deployment: Deployment, from: Address, to: Address, id: number): Call {
  const data = encodeFunctionData({ abi: botsAbi, functionName: "transferFrom", args: [from, to, BigInt(id)] });
  return { to: deployment.contracts.bots, data, value: 0n };
}

export interface BatchResult {
  readonly battleId: number;
  readonly fingerprint: Hex;
  readonly verdict: Verdict;
}

export interface Batch {
  readonly rounds: readonly SignedRound[];
  readonly results: readonly BatchResult[];
  readonly foursomes: readonly Four<number>[];
}

/** The one transaction that settles these results and starts these foursomes. Either list may be empty. */
export function batchCall(deployment: Deployment, { rounds, results, foursomes }: Batch): Call {
  const signed = rounds.map(({ round, signature }) => ({ round: BigInt(round), signature }));
  if (results.length === 0) return arenaCall(deployment, "start", [foursomes]);
  if (foursomes.length === 0) return arenaCall(deployment, "settle", [signed, results]);
  return arenaCall(deployment, "settleAndStart", [signed, results, foursomes]);
}
