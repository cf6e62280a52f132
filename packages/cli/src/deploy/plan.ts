import { type Address, type Client, numberToHex, pad, size } from "viem";
import { call, estimateFeesPerGas, getBalance, getBlock, getCode, getGasPrice } from "viem/actions";
import {
  ARENA_LIBRARIES,
  type ArenaParameters,
  DEVELOPMENT_BEACON,
  ether,
  PUBLIC_PARAMETERS,
  QUICKNET,
  QUICKNET_RELAYS,
} from "#client";
import {
  addressOf,
  arenaCreation,
  ARTWORK_CREATION,
  beaconCreation,
  creationData,
  type DeployPlan,
  type DeployProgress,
  type KeyOptions,
  lensCreation,
  NeedsPersonError,
  type NetworkOptions,
  refereeCreation,
  relaysOf,
  type Rpc,
} from "#client/node";
import { LEAGUES } from "#rules";
import { flagOf, type Row } from "../terminal.ts";

export interface DeployFlags extends NetworkOptions, KeyOptions, Partial<ArenaParameters> {
  readonly keeper?: readonly string[];
  readonly admin?: string;
  readonly beacon: "quicknet" | "development";
  readonly dryRun?: boolean;
  readonly yes?: boolean;
}

export interface Plan extends DeployPlan {
  readonly keepers: readonly Address[];
}

const TICKETS_A_BATTLE = 4n;

const LEAST_PUBLIC_SECONDS = [
  ["margin", 15, "a block's time can be a 12-second slot old, and the keeper could then see a seed before it starts"],
  ["disputeWindow", 600, "a wrong result could be final before a watcher's dispute is mined"],
  ["gracePeriod", 60, "strangers would pick foursomes before a keeper on cron has had its turn"],
] as const;

/** The contract refuses these too, but only after the contracts before it have been paid for. */
function unsoundness({ entryFee, keeperShare, starterPrice, slash, bond }: ArenaParameters): string | undefined {
  if (TICKETS_A_BATTLE * entryFee <= keeperShare + starterPrice) {
    return "four wallets could win bots for less than a starter costs.\nFour times --entry-fee must exceed --keeper-share plus --starter-price.";
  }
  if (slash === 0n || slash > bond) return "a lie could go unpunished.\n--slash must be above 0 and at most --bond.";
  return undefined;
}

function publicDanger(parameters: ArenaParameters): string | undefined {
  const fees = TICKETS_A_BATTLE * parameters.entryFee;
  if (parameters.slash < fees) {
    return `a lie would cost less than its battle is worth.\nRaise --slash to at least four fees, ${ether(fees)}.`;
  }
  const short = LEAST_PUBLIC_SECONDS.find(([name, least]) => parameters[name] < least);
  return short && `${short[2]}.\nRaise ${flagOf(short[0])} to at least ${short[1]}.`;
}

function parametersOf(flags: DeployFlags, isLocal: boolean): ArenaParameters {
  const names = Object.keys(PUBLIC_PARAMETERS) as (keyof ArenaParameters)[];
  const given = names.filter((name) => flags[name] !== undefined).map((name) => [name, flags[name]] as const);
  const parameters = { ...PUBLIC_PARAMETERS, ...Object.fromEntries(given) };
  const danger = unsoundness(parameters) ?? (isLocal ? undefined : publicDanger(parameters));
  if (danger) throw new NeedsPersonError(`These parameters are unsafe: ${danger}`);
  return parameters;
}

/** A record is public, so it takes only relays whose URL has no room for an API key. */
function recordedRelays(flags: DeployFlags): readonly string[] {
  const bare = relaysOf(flags).filter((relay) => new URL(relay).href === `${new URL(relay).origin}/`);
  if (bare.length > 0) return bare;
  if (flags.beacon === "quicknet") return QUICKNET_RELAYS;
  throw new NeedsPersonError("No public relay serves the development beacon. Name a local one with --relay.");
}

/** What the flags ask for, unless it is unsafe. */
export function planOf(flags: DeployFlags, isLocal: boolean): Plan {
  if (flags.beacon === "development" && !isLocal) {
    throw new NeedsPersonError(
      "Anyone can foresee the development beacon's rounds, so it is for the local chain only. Leave out --beacon.",
    );
  }
  return {
    parameters: parametersOf(flags, isLocal),
    drand: flags.beacon === "quicknet" ? QUICKNET : DEVELOPMENT_BEACON,
    relays: recordedRelays(flags),
    keepers: [...new Set(flags.keeper?.map(addressOf))],
    admin: flags.admin === undefined ? undefined : addressOf(flags.admin),
  };
}

export function parameterRows(parameters: ArenaParameters): Row[] {
  return (Object.entries(parameters) as [string, bigint | number][]).map(([name, value]) => [
    name.charAt(0).toUpperCase() + flagOf(name).slice(3).replace("-", " "),
    typeof value === "bigint" ? ether(value) : `${value} s`,
  ]);
}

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
