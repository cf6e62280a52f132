import type { Client } from "viem";
import { getCode, readContract } from "viem/actions";
import type { Deployment } from "../deployment.ts";
import { contractPublicKey } from "../drand/signature.ts";
import { arenaAbi, beaconAbi, lensAbi } from "../generated/abis.ts";
import { causesOf, NeedsPersonError, PassingFaultError } from "./faults.ts";
import type { FoundRecord } from "./records.ts";

type Comparison = readonly [field: string, recorded: unknown, onChain: unknown];

async function comparisons(client: Client, { contracts, parameters, drand }: Deployment): Promise<Comparison[]> {
  const arena = { address: contracts.arena, abi: arenaAbi };
  const beacon = { address: contracts.beacon, abi: beaconAbi };
  const [terms, bots, itsBeacon, lensArena, publicKey, chainHash, genesisTime, period] = await Promise.all([
    readContract(client, { ...arena, functionName: "parameters" }),
    readContract(client, { ...arena, functionName: "bots" }),
    readContract(client, { ...arena, functionName: "beacon" }),
    readContract(client, { address: contracts.lens, abi: lensAbi, functionName: "arena" }),
    readContract(client, { ...beacon, functionName: "publicKey" }),
    readContract(client, { ...beacon, functionName: "chainHash" }),
    readContract(client, { ...beacon, functionName: "genesisTime" }),
    readContract(client, { ...beacon, functionName: "period" }),
  ]);
  const names = Object.keys(parameters) as (keyof typeof parameters)[];
  return [
    ["contracts.bots", contracts.bots, bots],
    ["contracts.beacon", contracts.beacon, itsBeacon],
    ["contracts.lens", contracts.arena, lensArena],
    ...names.map((name): Comparison => [`parameters.${name}`, parameters[name], terms[name]]),
    ["drand.publicKey", contractPublicKey(drand), publicKey],
    ["drand.chainHash", `0x${drand.chainHash}`, chainHash],
    ["drand.genesisTime", drand.genesisTime, Number(genesisTime)],
    ["drand.period", drand.period, Number(period)],
  ];
}

/** Fails unless the chain holds the very arena that the record describes. */
export async function checkRecord(client: Client, chainId: number, { deployment, source }: FoundRecord): Promise<void> {
  const mismatch = (problem: string, cause?: unknown): Error =>
    new NeedsPersonError(
      `The record from ${source} does not fit the chain: ${problem}.\nCheck ARENA_RPC_URL and ARENA_DEPLOYMENT, or their flags.`,
      { cause },
    );
  if (deployment.chainId !== chainId) {
    throw mismatch(`it is for chain ${deployment.chainId}, and the RPC endpoint serves chain ${chainId}`);
  }
  const contracts = Object.entries(deployment.contracts);
  const codes = await Promise.all(contracts.map(([, address]) => getCode(client, { address })));
  const missing = contracts.find((_, index) => !codes[index]);
  if (missing) throw mismatch(`there is no ${missing[0]} contract at ${missing[1]}`);

  const compared = await comparisons(client, deployment).catch((cause: unknown) => {
    const isOutage = causesOf(cause).some((given) => given instanceof PassingFaultError);
    throw isOutage ? cause : mismatch("its addresses or its beacon key are not an arena's", cause);
  });
  const differing = compared.filter(([, recorded, onChain]) => recorded !== onChain).map(([field]) => field);
  if (differing.length > 0) throw mismatch(`it has the wrong ${differing.join(", ")}`);
}
