import {
  type Abi,
  type Address,
  encodeDeployData,
  getAddress,
  type Hex,
  type TransactionReceipt,
  zeroAddress,
} from "viem";
import { getBlockNumber, getChainId, readContract } from "viem/actions";
import { type League, NEWEST_LEAGUES } from "#rules";
import {
  ARENA_LIBRARIES,
  arenaAbi,
  arenaCall,
  type ArenaParameters,
  beaconAbi,
  contractPublicKey,
  type Deployment,
  DEPLOYMENT_VERSION,
  type DrandChain,
  lensAbi,
  readOverview,
  refereeAbi,
  refereeNameOf,
  type Wallet,
  withParameters,
} from "#client";
import { BYTECODE } from "./generated/bytecode.ts";
import { NeedsPersonError } from "./faults.ts";
import { type Attempts, type StepRunner, stepRunner } from "./steps.ts";

/** What a deployment has attempted, from which a later run finds what became of it. */
export interface DeployProgress {
  readonly firstBlock: number;
  /** The names of the steps are part of the journal that `arena deploy` stores. */
  readonly attempts: Attempts;
}

export interface DeployPlan {
  readonly parameters: ArenaParameters;
  readonly predecessor?: Deployment["predecessor"];
  readonly drand: DrandChain;
  readonly relays: readonly string[];
  readonly keepers?: readonly Address[];
  /** Who is offered the admin role at the end. The deployer keeps it until the offer is accepted. */
  readonly admin?: Address;
}

export interface DeployOptions extends DeployPlan {
  /** From an interrupted run with the same wallet and plan, which this one then finishes. */
  readonly progress?: DeployProgress;
  /** Called before each transaction is sent, so that what it stores is never behind the chain. */
  readonly onProgress?: (progress: DeployProgress) => void;
  readonly onStep?: (step: string) => void;
  /** Creation code by contract name, for another build than the one that this package ships. */
  readonly build?: typeof BYTECODE;
}

/** A contract and what its constructor takes. */
export interface Creation {
  readonly name: string;
  readonly abi?: Abi;
  readonly args?: readonly unknown[];
  readonly libraries?: Deployment["libraries"];
}

export function beaconCreation(drand: DrandChain): Creation {
  const args = [`0x${drand.chainHash}`, contractPublicKey(drand), BigInt(drand.genesisTime), BigInt(drand.period)];
  return { name: "Beacon", abi: beaconAbi, args };
}

export const ARTWORK_CREATION: Creation = { name: "Artwork" };

export function arenaCreation(
  plan: Pick<Deployment, "parameters" | "predecessor" | "deployer" | "libraries">,
  beacon: Address,
  artwork: Address,
): Creation {
  const { parameters, predecessor, deployer, libraries } = plan;
  // The constructor takes the terms in two structs, and each is filled by its own names.
  const args = [parameters, parameters, beacon, artwork, deployer, predecessor?.arena ?? zeroAddress];
  return { name: "Arena", abi: arenaAbi, args, libraries };
}

export function lensCreation(arena: Address): Creation {
  return { name: "Lens", abi: lensAbi, args: [arena] };
}

export function refereeCreation(league: League): Creation {
  return { name: refereeNameOf(league) };
}

/** A league cannot be changed once it is added, so its new Referee is first asked what it plays. */
export async function checkReferee(
  wallet: Wallet,
  address: Address,
  rules: string,
  blockNumber?: bigint,
): Promise<void> {
  const played = await readContract(wallet, { address, abi: refereeAbi, functionName: "rules", blockNumber });
  if (played === rules) return;
  throw new NeedsPersonError(
    `The Referee at ${address} was deployed for ${rules}, but plays ${played}. Correct its contract's rules(), and build again.`,
  );
}

export function creationData({ name, abi = [], args = [], libraries }: Creation, build = BYTECODE): Hex {
  const bytecode = build[name]?.replace(/<(\w+)>/g, (_, library: string) => {
    const address = libraries?.[library];
    if (!address) throw new Error(`${name} needs the address of ${library}.`);
    return address.slice(2);
  });
  if (!bytecode) throw new Error(`This build has no contract named ${name}.`);
  return encodeDeployData({ abi, bytecode: bytecode as Hex, args });
}

export function createdAddress({ contractAddress, transactionHash }: TransactionReceipt): Address {
  if (!contractAddress) throw new Error(`Transaction ${transactionHash} created no contract.`);
  return getAddress(contractAddress);
}

async function configure(wallet: Wallet, run: StepRunner, deployment: Deployment, plan: DeployPlan): Promise<void> {
  const { keepers = [], admin } = plan;
  // A league cannot be removed, so the chain is asked too: a wallet may have sped up the step under another hash.
  const { leagues } = await readOverview({ client: wallet, deployment });
  for (const [rules, referee] of Object.entries(deployment.referees)) {
    if (leagues.some((league) => league.referee === referee)) continue;
    await run(`add the league ${rules}`, arenaCall(deployment, "addLeague", [referee]));
  }
  for (const keeper of keepers) await run(`admit the keeper ${keeper}`, arenaCall(deployment, "admitKeeper", [keeper]));
  if (admin) await run(`offer the admin role to ${admin}`, arenaCall(deployment, "transferOwnership", [admin]));
}

/** The one way in which an arena is deployed: by the demo, the tests and `arena deploy`. The wallet is its admin. */
export async function deployArena(wallet: Wallet, options: DeployOptions): Promise<Deployment> {
  const { parameters, predecessor, drand, relays, progress, onProgress, onStep } = options;
  const deployer = wallet.account.address;
  const firstBlock = Math.min(Number(await getBlockNumber(wallet, { cacheTime: 0 })), progress?.firstBlock ?? Infinity);
  const run = stepRunner(wallet, progress?.attempts ?? {}, {
    onAttempts: (attempts) => onProgress?.({ firstBlock, attempts }),
    onStep,
  });
  const create = async (creation: Creation): Promise<Address> =>
    createdAddress(await run(`deploy ${creation.name}`, { data: creationData(creation, options.build) }));

  const beacon = await create(beaconCreation(drand));
  const artwork = await create(ARTWORK_CREATION);
  const libraries: Record<string, Address> = {};
  for (const name of ARENA_LIBRARIES) libraries[name] = await create({ name });
  const arena = await create(arenaCreation({ parameters, predecessor, deployer, libraries }, beacon, artwork));
  const referees: Record<string, Address> = {};
  for (const league of NEWEST_LEAGUES) referees[league.rules] = await create(refereeCreation(league));
  // Last, because its constructor reads the arena, which by now even a node that lags will have.
  const lens = await create(lensCreation(arena));
  const bots = await readContract(wallet, { address: arena, abi: arenaAbi, functionName: "bots" });
  for (const [rules, referee] of Object.entries(referees)) await checkReferee(wallet, referee, rules);

  const record: Omit<Deployment, "parameters"> = {
    version: DEPLOYMENT_VERSION,
    chainId: await getChainId(wallet),
    firstBlock,
    deployer,
    contracts: { arena, bots, beacon, artwork, lens },
    libraries,
    referees,
    ...(predecessor && { predecessor }),
    drand,
    relays,
  };
  const deployment = withParameters(record, parameters);
  await configure(wallet, run, deployment, options);
  return deployment;
}
