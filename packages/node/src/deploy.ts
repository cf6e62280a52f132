import {
  type Abi,
  type Address,
  type Client,
  encodeDeployData,
  getAddress,
  type Hex,
  keccak256,
  parseEther,
  type TransactionReceipt,
  zeroAddress,
} from "viem";
import { getBlockNumber, getChainId, getCode, readContract } from "viem/actions";
import { type League, leagueByRules, NEWEST_LEAGUES } from "#rules";
import {
  ARENA_LIBRARIES,
  arenaAbi,
  arenaCall,
  type ArenaParameters,
  beaconAbi,
  contractPublicKey,
  cupsAbi,
  type CupSettings,
  type CupsRecord,
  type Deployment,
  DEPLOYMENT_VERSION,
  type DrandChain,
  lensAbi,
  refereeAbi,
  refereeNameOf,
  rulesOfReferee,
  type Wallet,
  withParameters,
} from "#client";
import { BYTECODE } from "./generated/bytecode.ts";
import { NeedsPersonError } from "./faults.ts";
import type { Request } from "./sender/backend.ts";
import { type Attempts, type StepRunner, stepRunner } from "./steps.ts";

/** A challenge then pays what a live battle does. */
export const PUBLIC_CUPS: CupSettings = { runningFee: parseEther("0.0002"), allowsStakes: true };

/** What a deployment has attempted, from which a later run finds what became of it. */
export interface DeployProgress {
  readonly firstBlock: number;
  /** The names of the steps are part of the journal that `arena deploy` stores. */
  readonly attempts: Attempts;
}

export interface DeployPlan {
  readonly parameters: ArenaParameters;
  readonly predecessor?: Deployment["predecessor"];
  /** `PUBLIC_CUPS` unless given. */
  readonly cups?: CupSettings | undefined;
  /** The predecessor's Names contract, so that players keep their names. Without it, a new one is deployed. */
  readonly names?: Address | undefined;
  readonly namesFirstBlock?: number | undefined;
  readonly drand: DrandChain;
  readonly relays: readonly string[];
  readonly keepers?: readonly Address[];
  /** Who is offered the admin role at the end. The deployer keeps it until the offer is accepted. */
  readonly admin?: Address;
}

export interface RunOptions {
  /** From an interrupted run with the same wallet and plan, which this one then finishes. */
  readonly progress?: DeployProgress;
  /** Called before each transaction is sent, so that what it stores is never behind the chain. */
  readonly onProgress?: (progress: DeployProgress) => void;
  readonly onStep?: (step: string) => void;
  /** Creation code by contract name, for another build than the one that this package ships. */
  readonly build?: typeof BYTECODE;
  /** Sends each step, in place of the runner that outlives stuck transactions and interruptions. */
  readonly run?: StepRunner;
  /** Hears of each step, and nothing is sent. `STAND_IN` is then the address of every new contract. */
  readonly rehearse?: (name: string, request: Request) => void;
}

export const STAND_IN: Address = "0x5858585858585858585858585858585858585858";

export type DeployOptions = DeployPlan & RunOptions;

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

export function arenaCreation(
  plan: Pick<Deployment, "parameters" | "predecessor" | "deployer" | "libraries" | "referees">,
  beacon: Address,
  artwork: Address,
): Creation {
  const { parameters, predecessor, deployer, libraries, referees } = plan;
  // The constructor takes the terms in two structs, and each is filled by its own names.
  const args = [
    parameters,
    parameters,
    beacon,
    artwork,
    deployer,
    predecessor?.arena ?? zeroAddress,
    Object.values(referees),
  ];
  return { name: "Arena", abi: arenaAbi, args, libraries };
}

export function lensCreation(arena: Address): Creation {
  return { name: "Lens", abi: lensAbi, args: [arena] };
}

export function refereeCreation(league: League): Creation {
  return { name: refereeNameOf(league) };
}

export function cupsCreation(arena: Address, cups: CupSettings & Pick<CupsRecord, "referees">): Creation {
  return {
    name: "Cups",
    abi: cupsAbi,
    args: [arena, Object.values(cups.referees), cups.runningFee, cups.allowsStakes],
  };
}

/** A league cannot be changed once it is added, so its new Referee is first asked what it plays. */
export async function requireRules(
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

interface Run {
  readonly firstBlock: number;
  readonly run: (name: string, request: Request) => unknown;
  readonly create: (creation: Creation) => Promise<Address>;
}

async function beginRun(wallet: Wallet, options: RunOptions): Promise<Run> {
  const { progress, onProgress, onStep, build, rehearse } = options;
  const firstBlock = Math.min(Number(await getBlockNumber(wallet, { cacheTime: 0 })), progress?.firstBlock ?? Infinity);
  const run =
    options.run ??
    stepRunner(wallet, progress?.attempts ?? {}, {
      onAttempts: (attempts) => onProgress?.({ firstBlock, attempts }),
      onStep,
    });
  async function create(creation: Creation): Promise<Address> {
    const step = [`deploy ${creation.name}`, { data: creationData(creation, build) }] as const;
    rehearse?.(...step);
    return rehearse ? STAND_IN : createdAddress(await run(...step));
  }
  return { firstBlock, run: rehearse ?? run, create };
}

/** Names comes first, so that a node that lags has had time to get the Referees, which Cups' constructor reads. */
async function createCompanions(
  { firstBlock, create }: Run,
  arena: Address,
  referees: CupsRecord["referees"],
  plan: Pick<DeployPlan, "cups" | "names" | "namesFirstBlock">,
): Promise<Pick<Deployment, "cups" | "names" | "namesFirstBlock">> {
  const { runningFee, allowsStakes } = plan.cups ?? PUBLIC_CUPS;
  const names = plan.names ?? (await create({ name: "Names" }));
  const address = await create(cupsCreation(arena, { runningFee, allowsStakes, referees }));
  const namesFirstBlock = plan.names ? (plan.namesFirstBlock ?? 0) : firstBlock;
  return { cups: { address, firstBlock, runningFee, allowsStakes, referees }, names, namesFirstBlock };
}

/** The rules of a Referee whose code this version knows. */
export async function releasedRulesAt(client: Client, address: Address): Promise<string | undefined> {
  const code = (await getCode(client, { address })) ?? "0x";
  return leagueByRules(rulesOfReferee(keccak256(code), ""))?.rules;
}

/** Cups play the newest rules. These are the leagues for which the arena's record has no Referee of known code. */
export async function cupLeaguesToDeploy(client: Client, { referees }: Deployment): Promise<League[]> {
  const missing: League[] = [];
  for (const league of NEWEST_LEAGUES) {
    const address = referees[league.rules];
    if (!address || (await releasedRulesAt(client, address)) !== league.rules) missing.push(league);
  }
  return missing;
}

/** Gives an arena of any version its Cups and Names, unless it has them. Any wallet can, since neither has an admin. */
export async function addCups(
  wallet: Wallet,
  deployment: Deployment,
  options: RunOptions & Pick<DeployPlan, "cups"> = {},
): Promise<Deployment> {
  if (deployment.cups) return deployment;
  const run = await beginRun(wallet, options);
  const missing = await cupLeaguesToDeploy(wallet, deployment);
  const referees: Record<string, Address> = {};
  for (const league of NEWEST_LEAGUES) {
    const existing = missing.includes(league) ? undefined : deployment.referees[league.rules];
    referees[league.rules] = existing ?? (await run.create(refereeCreation(league)));
  }
  const plan = { cups: options.cups, names: deployment.names, namesFirstBlock: deployment.namesFirstBlock };
  return { ...deployment, ...(await createCompanions(run, deployment.contracts.arena, referees, plan)) };
}

/** The one way in which an arena is deployed: by the demo, the tests and `arena deploy`. The wallet is its admin. */
export async function deployArena(wallet: Wallet, options: DeployOptions): Promise<Deployment> {
  const { parameters, predecessor, drand, relays, keepers = [], admin, rehearse } = options;
  const deployer = wallet.account.address;
  const begun = await beginRun(wallet, options);
  const { firstBlock, run, create } = begun;

  const beacon = await create(beaconCreation(drand));
  const artwork = await create({ name: "Artwork" });
  const referees: Record<string, Address> = {};
  for (const league of NEWEST_LEAGUES) referees[league.rules] = await create(refereeCreation(league));
  const libraries: Record<string, Address> = {};
  for (const name of ARENA_LIBRARIES) libraries[name] = await create({ name });
  // After the libraries, so that by now even a node that lags has the Referees.
  if (!rehearse) for (const [rules, referee] of Object.entries(referees)) await requireRules(wallet, referee, rules);
  const plan = { parameters, predecessor, deployer, libraries, referees };
  const arena = await create(arenaCreation(plan, beacon, artwork));
  const lens = await create(lensCreation(arena));
  const bots = rehearse
    ? STAND_IN
    : await readContract(wallet, { address: arena, abi: arenaAbi, functionName: "bots" });

  const record: Omit<Deployment, "parameters"> = {
    version: DEPLOYMENT_VERSION,
    chainId: await getChainId(wallet),
    firstBlock,
    deployer,
    contracts: { arena, bots, beacon, artwork, lens },
    libraries,
    referees,
    ...(predecessor && { predecessor }),
    ...(await createCompanions(begun, arena, referees, options)),
    drand,
    relays,
  };
  const deployment = withParameters(record, parameters);
  for (const keeper of keepers) await run(`admit the keeper ${keeper}`, arenaCall(deployment, "admitKeeper", [keeper]));
  if (admin) await run(`offer the admin role to ${admin}`, arenaCall(deployment, "transferOwnership", [admin]));
  return deployment;
}
