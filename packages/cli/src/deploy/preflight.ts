import { type Address, type Client, numberToHex, pad, size } from "viem";
import { call, estimateFeesPerGas, getBalance, getBlock, getCode, getGasPrice } from "viem/actions";
import { LEAGUES } from "#rules";
import { ARENA_LIBRARIES } from "#client";
import {
  arenaCreation,
  ARTWORK_CREATION,
  beaconCreation,
  creationData,
  type DeployProgress,
  lensCreation,
  NeedsPersonError,
  refereeCreation,
  type Rpc,
} from "#client/node";
import type { Plan } from "./plan.ts";

/** The precompiles of EIP-2537 that the Beacon uses, with the sizes of an input and its output. Zeros are valid input. */
const PRECOMPILES = [
  { address: 0x0b, input: 256, output: 128 },
  { address: 0x0f, input: 384, output: 32 },
  { address: 0x10, input: 64, output: 128 },
];

// A node cannot estimate a contract whose constructor reads one that does not exist yet, so gas goes by code size.
const CREATION_GAS = 70_000;
const GAS_A_CODE_BYTE = 216;
const SETUP_CALL_GAS = 65_000;

export interface Cost {
  readonly gas: bigint;
  readonly gasPrice: bigint;
  /** What the deployer must hold: nodes want each transaction covered at its fee cap. */
  readonly needed: bigint;
  readonly balance: bigint;
}

/** A call to an address with no precompile succeeds, and returns nothing. */
export async function requirePrecompiles({ client, chain }: Rpc): Promise<void> {
  for (const { address, input, output } of PRECOMPILES) {
    const { data = "0x" } = await call(client, {
      to: numberToHex(address, { size: 20 }),
      data: pad("0x", { size: input }),
    });
    if (size(data) !== output) {
      throw new NeedsPersonError(
        `Chain ${chain.id} lacks the BLS12-381 precompiles of EIP-2537, so no drand round could be verified on it.\n` +
          "Choose a chain that has them, such as Base, OP Mainnet, Arbitrum One or Sepolia.",
      );
    }
  }
}

function gasLeft(deployer: Address, plan: Plan, progress?: DeployProgress): bigint {
  // Only the sizes count, so any address stands in for those that do not exist yet.
  const libraries = Object.fromEntries(ARENA_LIBRARIES.map((name) => [name, deployer]));
  const creations = [
    beaconCreation(plan.drand),
    ARTWORK_CREATION,
    ...ARENA_LIBRARIES.map((name) => ({ name })),
    arenaCreation({ ...plan, deployer, libraries }, deployer, deployer),
    ...LEAGUES.map(refereeCreation),
    lensCreation(deployer),
  ];
  const calls = LEAGUES.length + plan.keepers.length + (plan.admin ? 1 : 0);
  const steps = [
    ...creations.map((creation) => CREATION_GAS + GAS_A_CODE_BYTE * size(creationData(creation))),
    ...Array<number>(calls).fill(SETUP_CALL_GAS),
  ];
  const attempted = Object.keys(progress?.attempts ?? {}).length;
  return BigInt(steps.slice(attempted).reduce((sum, gas) => sum + gas, 0));
}

/** The cost of the steps that no earlier run has sent. */
export async function costOf(client: Client, deployer: Address, plan: Plan, progress?: DeployProgress): Promise<Cost> {
  const gas = gasLeft(deployer, plan, progress);
  const [gasPrice, { maxFeePerGas }, balance] = await Promise.all([
    getGasPrice(client),
    estimateFeesPerGas(client),
    getBalance(client, { address: deployer }),
  ]);
  return { gas, gasPrice, needed: gas * maxFeePerGas, balance };
}

/** What is allowed, but seldom meant. */
export async function doubtsAbout({ client, isLocal }: Rpc, deployer: Address, plan: Plan): Promise<string[]> {
  const doubts: string[] = [];
  const lag = Math.floor(Date.now() / 1000) - Number((await getBlock(client)).timestamp);
  if (!isLocal && lag >= plan.parameters.margin) {
    doubts.push(
      `The newest block is ${lag} s old. If this chain's clock lags so far when it is busy, seeds can be foreseen: raise --margin.`,
    );
  }
  if (plan.admin && !(await getCode(client, { address: plan.admin }))) {
    doubts.push(`${plan.admin} is no contract on this chain. If it is meant to be a multisig, check its network.`);
  }
  if (!isLocal && plan.keepers.includes(deployer)) {
    doubts.push("The admin's key is also a keeper's, and so will sit on a server. Give the keeper a key of its own.");
  }
  return doubts;
}
