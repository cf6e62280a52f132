// An arena on a development chain: the guard, the accounts and the deployment.
import {
  type Address,
  createTestClient,
  createWalletClient,
  type Hex,
  parseEther,
  type TestClient,
  type Transport,
} from "viem";
import { privateKeyToAccount, privateKeyToAddress } from "viem/accounts";
import { call, getBlock, getChainId, sendTransaction, waitForTransactionReceipt } from "viem/actions";
import { hardhat } from "viem/chains";
import {
  arenaCall,
  type Connection,
  type Deployment,
  DEVELOPMENT_BEACON,
  LOCAL_CHAIN_ID,
  readKeeper,
  send,
  TransactionRevertedError,
  type Wallet,
} from "#client";
import { deployArena, type DeployPlan } from "#node/deploy";
import { developmentKey, LOCAL_ROLES } from "#node/keys/development";
import { least, TRANSACTION_GAS_CAP } from "#node/sender/fees";
import type { StepRunner } from "#node/steps";

/** anvil may answer a moment before it has mined. */
const POLLING_MS = 20;
const LOCAL_FUNDS = parseEther("10000");
const KEEPER_ROLES = ["keeper", "cronKeeper", "cheat"] as const;
export type KeeperRole = (typeof KEEPER_ROLES)[number];

export interface DevelopmentChain {
  /** The node's own controls: mining, time and balances. */
  readonly node: TestClient;
  /** A wallet for this key, with plenty of ether. */
  readonly fundedWallet: (key: Hex) => Promise<Wallet>;
  /** A wallet for an account whose key the node holds. */
  readonly walletOf: (account: Address) => Wallet;
}

/** Nothing in it acts by itself: time passes only as blocks are mined. */
export interface LocalArena extends Pick<DevelopmentChain, "node" | "fundedWallet"> {
  readonly deployment: Deployment;
  readonly connection: Connection;
  readonly admin: Wallet;
}

/** The one way to a chain for all that follows, since it signs with published keys and a beacon that anyone can foresee. */
export async function openDevelopmentChain(transport: Transport): Promise<DevelopmentChain> {
  const settings = { chain: hardhat, transport, pollingInterval: POLLING_MS, cacheTime: 0 };
  const node = createTestClient({ ...settings, mode: "hardhat" });
  const chainId = await getChainId(node);
  const refusal = `This works only on a development chain: Hardhat's or anvil's, with the id ${LOCAL_CHAIN_ID}.`;
  if (chainId !== LOCAL_CHAIN_ID) throw new Error(`${refusal} This one has the id ${chainId}.`);
  const minesAtOnce = await node.getAutomine().catch((cause: unknown) => {
    throw new Error(`${refusal} This one does not answer hardhat_getAutomine.`, { cause });
  });
  if (!minesAtOnce) throw new Error("The chain must mine each transaction at once. Turn its automine on.");

  const fundedWallet = async (key: Hex): Promise<Wallet> => {
    const account = privateKeyToAccount(key);
    await node.setBalance({ address: account.address, value: LOCAL_FUNDS });
    return createWalletClient({ ...settings, account });
  };
  return { node, fundedWallet, walletOf: (account) => createWalletClient({ ...settings, account }) };
}

export function arenaOn({ node, fundedWallet }: DevelopmentChain, deployment: Deployment, admin: Wallet): LocalArena {
  return { node, fundedWallet, deployment, admin, connection: { client: node, deployment } };
}

export function keeperWallet(arena: LocalArena, role: KeeperRole): Promise<Wallet> {
  return arena.fundedWallet(developmentKey(LOCAL_ROLES[role]));
}

/** A keeper that may work. One that a dispute has suspended and slashed is admitted and bonded again. */
export async function hireKeeper(arena: LocalArena, role: KeeperRole): Promise<Wallet> {
  const { connection, deployment, admin } = arena;
  const wallet = await keeperWallet(arena, role);
  const { address } = wallet.account;
  const { admitted, bond } = await readKeeper(connection, address);
  const lacking = deployment.parameters.bond - bond;
  if (!admitted) await send(admin, arenaCall(deployment, "admitKeeper", [address]));
  if (lacking > 0n) await send(admin, arenaCall(deployment, "postBond", [address], lacking));
  return wallet;
}

/** Here no transaction is lost, and estimating a creation would take longer than making it. */
async function runAtOnce(admin: Wallet): Promise<StepRunner> {
  const { gasLimit } = await getBlock(admin);
  const gas = least(gasLimit, TRANSACTION_GAS_CAP);
  return async (_name, request) => {
    const hash = await sendTransaction(admin, { ...request, gas, chain: hardhat });
    const receipt = await waitForTransactionReceipt(admin, { hash, checkReplacement: false });
    if (receipt.status === "success") return receipt;
    // Hardhat has thrown the reason by now. anvil tells it only to a call.
    await call(admin, { ...request, gas });
    throw new TransactionRevertedError(hash);
  };
}

/** Deploys an arena with cups, and the keepers of `LOCAL_ROLES` admitted and bonded. */
export async function deployOn(
  chain: DevelopmentChain,
  admin: Wallet,
  plan: Pick<DeployPlan, "parameters" | "relays" | "cups">,
): Promise<LocalArena> {
  const keepers = KEEPER_ROLES.map((role) => privateKeyToAddress(developmentKey(LOCAL_ROLES[role])));
  const run = await runAtOnce(admin);
  const arena = arenaOn(chain, await deployArena(admin, { ...plan, drand: DEVELOPMENT_BEACON, keepers, run }), admin);
  for (const role of KEEPER_ROLES) await hireKeeper(arena, role);
  return arena;
}
