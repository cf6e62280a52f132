import { type Address, type Client, size } from "viem";
import { estimateFeesPerGas, estimateGas, getBalance, getGasPrice } from "viem/actions";
import { ARENA_LIBRARIES } from "#client";
import {
  arenaCreation,
  ARTWORK_CREATION,
  beaconCreation,
  type Creation,
  creationData,
  type DeployPlan,
  type DeployProgress,
  lensCreation,
  refereeCreation,
} from "#node";
import { NEWEST_LEAGUES } from "#rules";

/** A call that adds a league or a keeper costs about as much as this many bytes of code. */
const BYTES_A_CALL = 300;

export interface Cost {
  readonly gas: bigint;
  readonly gasPrice: bigint;
  /** What the deployer must hold: nodes want each transaction covered at its fee cap. */
  readonly needed: bigint;
  readonly balance: bigint;
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
const bytesOf = (creations: readonly Creation[]): number => sum(creations.map((each) => size(creationData(each))));

/**
 * The node estimates each contract that can be created alone. The others read contracts that do not exist yet, so they
 * go by their size, at the node's price for a byte of the first.
 */
async function gasLeft(
  client: Client,
  deployer: Address,
  plan: DeployPlan,
  progress?: DeployProgress,
): Promise<bigint> {
  const attempted = Object.keys(progress?.attempts ?? {});
  const isLeft = ({ name }: Creation): boolean => !attempted.includes(`deploy ${name}`);
  const libraries = ARENA_LIBRARIES.map((name) => ({ name }));
  const alone = [beaconCreation(plan.drand), ARTWORK_CREATION, ...libraries, ...NEWEST_LEAGUES.map(refereeCreation)];
  const estimates: number[] = [];
  for (const creation of alone) {
    estimates.push(
      Number(await estimateGas(client, { data: creationData(creation), account: deployer, prepare: false })),
    );
  }

  // Only the sizes count, so any address stands in.
  const linked = Object.fromEntries(ARENA_LIBRARIES.map((name) => [name, deployer]));
  const dependent = [
    arenaCreation({ ...plan, deployer, libraries: linked }, deployer, deployer),
    lensCreation(deployer),
  ];
  const calls = NEWEST_LEAGUES.length + (plan.keepers?.length ?? 0) + (plan.admin ? 1 : 0);
  const callsDone = attempted.filter((step) => !step.startsWith("deploy ")).length;
  const bytes = bytesOf(dependent.filter(isLeft)) + BYTES_A_CALL * (calls - callsDone);
  const estimated = sum(alone.map((creation, at) => (isLeft(creation) ? (estimates[at] ?? 0) : 0)));
  return BigInt(Math.round(estimated + (bytes * sum(estimates)) / bytesOf(alone)));
}

/** The cost of the steps that no earlier run has sent. */
export async function costOf(
  client: Client,
  deployer: Address,
  plan: DeployPlan,
  progress?: DeployProgress,
): Promise<Cost> {
  const [gas, gasPrice, { maxFeePerGas }, balance] = await Promise.all([
    gasLeft(client, deployer, plan, progress),
    getGasPrice(client),
    estimateFeesPerGas(client),
    getBalance(client, { address: deployer }),
  ]);
  return { gas, gasPrice, needed: gas * maxFeePerGas, balance };
}
