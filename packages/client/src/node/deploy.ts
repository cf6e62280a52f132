import { type Abi, type Address, encodeDeployData, getContractAddress, type Hex } from "viem";
import { getBlockNumber, getChainId, getCode, getTransactionCount, readContract, sendTransaction } from "viem/actions";
import { type League, LEAGUES } from "#rules";
import { arenaCall } from "../calls.ts";
import type { Connection } from "../connection.ts";
import { type Deployment, DEPLOYMENT_VERSION } from "../deployment.ts";
import type { DrandChain } from "../drand/chain.ts";
import { contractPublicKey } from "../drand/signature.ts";
import { arenaAbi, beaconAbi, lensAbi } from "../generated/abis.ts";
import { BYTECODE } from "../generated/bytecode.ts";
import type { ArenaParameters } from "../parameters.ts";
import { readKeeper, readOverview } from "../reads/arena.ts";
import { confirmed, send, type Wallet } from "../send.ts";

/** What a deployment has attempted. An address follows from its nonce, so this finds whatever an earlier run created. */
export interface DeployProgress {
  readonly firstBlock: number;
  /** By contract name. */
  readonly nonces: Readonly<Record<string, number>>;
}

export interface DeployOptions {
  readonly parameters: ArenaParameters;
  readonly drand: DrandChain;
  readonly relays: readonly string[];
  readonly keepers?: readonly Address[];
  /** From an interrupted run with the same wallet and options, which this one then finishes. */
  readonly progress?: DeployProgress;
  /** Called before each contract is sent, so that what it stores is never behind the chain. */
  readonly onProgress?: (progress: DeployProgress) => void;
  readonly onStep?: (step: string) => void;
}

type Create = (name: string, abi?: Abi, args?: readonly unknown[]) => Promise<Address>;

export function refereeNameOf(league: League): string {
  return `${league.name}Referee`;
}

export function creationData(name: string, abi: Abi = [], args: readonly unknown[] = []): Hex {
  const bytecode = BYTECODE[name];
  if (!bytecode) throw new Error(`This build has no contract named ${name}.`);
  return encodeDeployData({ abi, bytecode, args });
}

function creator(wallet: Wallet, options: DeployOptions, begun: DeployProgress): Create {
  const from = wallet.account.address;
  const addressAt = (nonce: number): Address => getContractAddress({ from, nonce: BigInt(nonce) });
  let progress = begun;
  return async (name, abi, args) => {
    const tried = progress.nonces[name];
    if (tried !== undefined && (await getCode(wallet, { address: addressAt(tried) }))) return addressAt(tried);

    const nonce = await getTransactionCount(wallet, { address: from });
    progress = { ...progress, nonces: { ...progress.nonces, [name]: nonce } };
    options.onProgress?.(progress);
    options.onStep?.(`Deploying ${name}`);
    const data = creationData(name, abi, args);
    await confirmed(wallet, await sendTransaction(wallet, { data, nonce, chain: wallet.chain ?? null }));
    return addressAt(nonce);
  };
}

/** Each step looks at the chain first, so that it is safe to repeat. */
async function configure(wallet: Wallet, deployment: Deployment, options: DeployOptions): Promise<void> {
  const connection: Connection = { client: wallet, deployment };
  const { leagues } = await readOverview(connection);
  for (const [rules, referee] of Object.entries(deployment.referees)) {
    if (leagues.some((league) => league.referee === referee)) continue;
    options.onStep?.(`Adding the league ${rules}`);
    await send(wallet, arenaCall(deployment, "addLeague", [referee]));
  }
  for (const keeper of options.keepers ?? []) {
    if ((await readKeeper(connection, keeper)).admitted) continue;
    options.onStep?.(`Admitting the keeper ${keeper}`);
    await send(wallet, arenaCall(deployment, "admitKeeper", [keeper]));
  }
}

/** The one way in which an arena is deployed: by the demo, the tests and `arena deploy`. The wallet is its admin. */
export async function deployArena(wallet: Wallet, options: DeployOptions): Promise<Deployment> {
  const { parameters, drand, relays } = options;
  const deployer = wallet.account.address;
  const progress = options.progress ?? {
    firstBlock: Number(await getBlockNumber(wallet, { cacheTime: 0 })),
    nonces: {},
  };
  const create = creator(wallet, options, progress);

  const beaconArgs = [
    `0x${drand.chainHash}`,
    contractPublicKey(drand),
    BigInt(drand.genesisTime),
    BigInt(drand.period),
  ];
  const beacon = await create("Beacon", beaconAbi, beaconArgs);
  const artwork = await create("Artwork");
  const arena = await create("Arena", arenaAbi, [parameters, beacon, artwork, deployer]);
  const lens = await create("Lens", lensAbi, [arena]);
  const referees: Record<string, Address> = {};
  for (const league of LEAGUES) referees[league.rules] = await create(refereeNameOf(league));
  const bots = await readContract(wallet, { address: arena, abi: arenaAbi, functionName: "bots" });

  const deployment: Deployment = {
    version: DEPLOYMENT_VERSION,
    chainId: await getChainId(wallet),
    firstBlock: progress.firstBlock,
    deployer,
    contracts: { arena, bots, beacon, artwork, lens },
    referees,
    parameters,
    drand,
    relays,
  };
  await configure(wallet, deployment, options);
  return deployment;
}
