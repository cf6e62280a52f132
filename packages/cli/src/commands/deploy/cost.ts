import { type Address, type Client, formatGwei, type Hex, size } from "viem";
import { estimateFeesPerGas, estimateGas, getBalance, getGasPrice } from "viem/actions";
import { ARENA_LIBRARIES, ether, withHeadroom } from "#client";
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
  rollupFeeOf,
} from "#node";
import { type League, NEWEST_LEAGUES } from "#rules";
import { figure } from "../../terminal.ts";

/** A call, such as one that admits a keeper, costs about as much as this many bytes of code. */
const BYTES_A_CALL = 300;

export interface Cost {
  readonly gas: bigint;
  readonly gasPrice: bigint;
  /** What an OP Stack chain charges beside the gas. */
  readonly rollupFees: bigint;
  /** What the deployer must hold: nodes want each transaction covered at its fee cap. */
  readonly needed: bigint;
  readonly balance: bigint;
}

const sum = (values: readonly bigint[]): bigint => values.reduce((total, value) => total + value, 0n);

interface Steps {
  /** Contracts that can be created alone. There is at least one. */
  readonly alone: readonly Creation[];
  /** Those that read contracts which do not exist yet. Only their sizes count, so any address stands in. */
  readonly dependent: readonly Creation[];
  readonly calls: number;
}

interface Transaction {
  readonly data: Hex;
  readonly gas: bigint;
}

/** The node estimates each contract that it can. The others go by their size, at the node's price for a byte of the first. */
async function transactionsLeft(
  client: Client,
  deployer: Address,
  { alone, dependent, calls }: Steps,
  attempted: readonly string[],
): Promise<Transaction[]> {
  const isLeft = ({ name }: Creation): boolean => !attempted.includes(`deploy ${name}`);
  const estimated: (Creation & Transaction)[] = [];
  for (const creation of alone) {
    const data = creationData(creation);
    estimated.push({ ...creation, data, gas: await estimateGas(client, { data, account: deployer, prepare: false }) });
  }

  const gasOfBytes = (bytes: number): bigint =>
    (BigInt(bytes) * sum(estimated.map(({ gas }) => gas))) / sum(estimated.map(({ data }) => BigInt(size(data))));
  const sized = dependent.filter(isLeft).map((creation) => creationData(creation));
  const callsLeft = calls - attempted.filter((step) => !step.startsWith("deploy ")).length;
  return [
    ...estimated.filter(isLeft),
    ...sized.map((data) => ({ data, gas: gasOfBytes(size(data)) })),
    ...Array.from({ length: callsLeft }, () => ({ data: deployer, gas: gasOfBytes(BYTES_A_CALL) })),
  ];
}

/** The cost of the steps that no earlier run has sent. */
async function costOfSteps(client: Client, deployer: Address, steps: Steps, progress?: DeployProgress): Promise<Cost> {
  const [transactions, gasPrice, { maxFeePerGas }, balance] = await Promise.all([
    transactionsLeft(client, deployer, steps, Object.keys(progress?.attempts ?? {})),
    getGasPrice(client),
    estimateFeesPerGas(client),
    getBalance(client, { address: deployer }),
  ]);
  let rollupFees = 0n;
  for (const { data, gas } of transactions) rollupFees += await rollupFeeOf({ client }, { data }, gas);
  const gas = sum(transactions.map((transaction) => transaction.gas));
  return { gas, gasPrice, rollupFees, needed: gas * maxFeePerGas + withHeadroom(rollupFees), balance };
}

function standInReferees(standIn: Address): Record<string, Address> {
  return Object.fromEntries(NEWEST_LEAGUES.map(({ rules }) => [rules, standIn]));
}

function standInCups(standIn: Address): Creation {
  return cupsCreation(standIn, { ...PUBLIC_CUPS, referees: standInReferees(standIn) });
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
  const arena = arenaCreation(
    { ...plan, deployer, libraries, referees: standInReferees(deployer) },
    deployer,
    deployer,
  );
  const dependent = [arena, lensCreation(deployer), standInCups(deployer)];
  const calls = (plan.keepers?.length ?? 0) + (plan.admin ? 1 : 0);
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

export function describeCost({ gas, gasPrice, rollupFees }: Cost): string {
  const price = `${figure(Number(gas))} gas at ${formatGwei(gasPrice)} gwei`;
  const more = rollupFees > 0n ? `, and ${ether(rollupFees)} for the rollup's data and its operator` : "";
  return `about ${ether(gas * gasPrice + rollupFees)}: ${price}${more}`;
}

export function requireFunds(deployer: Address, { balance, needed }: Cost): void {
  if (balance >= needed) return;
  throw new NeedsPersonError(
    `${deployer} holds ${ether(balance)}, and needs ${ether(needed)}. Send it more, with room for fees to rise.`,
  );
}
