import { type Address, type Client, formatGwei, size } from "viem";
import { estimateFeesPerGas, estimateGas, getBalance, getGasPrice } from "viem/actions";
import { ARENA_LIBRARIES, ether } from "#client";
import {
  arenaCreation,
  ARTWORK_CREATION,
  beaconCreation,
  type Creation,
  creationData,
  cupsCreation,
  type DeployPlan,
  type DeployProgress,
  lensCreation,
  NAMES_CREATION,
  NeedsPersonError,
  PUBLIC_CUPS,
  refereeCreation,
} from "#node";
import { type League, NEWEST_LEAGUES } from "#rules";
import { figure } from "../../terminal.ts";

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

interface Steps {
  /** Contracts that can be created alone. There is at least one. */
  readonly alone: readonly Creation[];
  /** Those that read contracts which do not exist yet. Only their sizes count, so any address stands in. */
  readonly dependent: readonly Creation[];
  readonly calls: number;
}

/** The node estimates each contract that it can. The others go by their size, at the node's price for a byte of the first. */
async function gasLeft(
  client: Client,
  deployer: Address,
  { alone, dependent, calls }: Steps,
  attempted: readonly string[],
): Promise<bigint> {
  const isLeft = ({ name }: Creation): boolean => !attempted.includes(`deploy ${name}`);
  const estimates: number[] = [];
  for (const creation of alone) {
    estimates.push(
      Number(await estimateGas(client, { data: creationData(creation), account: deployer, prepare: false })),
    );
  }

  const callsDone = attempted.filter((step) => !step.startsWith("deploy ")).length;
  const bytes = bytesOf(dependent.filter(isLeft)) + BYTES_A_CALL * (calls - callsDone);
  const estimated = sum(alone.map((creation, at) => (isLeft(creation) ? (estimates[at] ?? 0) : 0)));
  return BigInt(Math.round(estimated + (bytes * sum(estimates)) / bytesOf(alone)));
}

/** The cost of the steps that no earlier run has sent. */
async function costOfSteps(client: Client, deployer: Address, steps: Steps, progress?: DeployProgress): Promise<Cost> {
  const [gas, gasPrice, { maxFeePerGas }, balance] = await Promise.all([
    gasLeft(client, deployer, steps, Object.keys(progress?.attempts ?? {})),
    getGasPrice(client),
    estimateFeesPerGas(client),
    getBalance(client, { address: deployer }),
  ]);
  return { gas, gasPrice, needed: gas * maxFeePerGas, balance };
}

function standInCups(standIn: Address): Creation {
  const referees = Object.fromEntries(NEWEST_LEAGUES.map(({ rules }) => [rules, standIn]));
  return cupsCreation(standIn, { ...PUBLIC_CUPS, referees });
}

export function costOf(client: Client, deployer: Address, plan: DeployPlan, progress?: DeployProgress): Promise<Cost> {
  const libraries = Object.fromEntries(ARENA_LIBRARIES.map((name) => [name, deployer]));
  const alone = [
    beaconCreation(plan.drand),
    ARTWORK_CREATION,
    ...ARENA_LIBRARIES.map((name) => ({ name })),
    ...NEWEST_LEAGUES.map(refereeCreation),
    ...(plan.names ? [] : [NAMES_CREATION]),
  ];
  const arena = arenaCreation({ ...plan, deployer, libraries }, deployer, deployer);
  const dependent = [arena, lensCreation(deployer), standInCups(deployer)];
  const calls = NEWEST_LEAGUES.length + (plan.keepers?.length ?? 0) + (plan.admin ? 1 : 0);
  return costOfSteps(client, deployer, { alone, dependent, calls }, progress);
}

/** These leagues need a Referee. */
export function costOfAddingCups(
  client: Client,
  deployer: Address,
  leagues: readonly League[],
  progress?: DeployProgress,
): Promise<Cost> {
  const alone = [...leagues.map(refereeCreation), NAMES_CREATION];
  return costOfSteps(client, deployer, { alone, dependent: [standInCups(deployer)], calls: 0 }, progress);
}

export function describeCost({ gas, gasPrice }: Cost): string {
  const price = `${figure(Number(gas))} gas at ${formatGwei(gasPrice)} gwei`;
  return `about ${ether(gas * gasPrice)}: ${price}, plus any fee of a rollup for its data`;
}

export function requireFunds(deployer: Address, { balance, needed }: Cost): void {
  if (balance >= needed) return;
  throw new NeedsPersonError(
    `${deployer} holds ${ether(balance)}, and needs ${ether(needed)}. Send it more, with room for fees to rise.`,
  );
}
