// An arena on a development chain: the guard, the accounts and the deployment.
import {
  type Address,
  createTestClient,
  createWalletClient,
  type Hex,
  parseEther,
  type TestClient,
  type TransactionReceipt,
  type Transport,
} from "viem";
import { privateKeyToAccount } from "viem/accounts";
import { call, getBlock, getChainId, sendTransaction, waitForTransactionReceipt } from "viem/actions";
import { hardhat } from "viem/chains";
import {
  arenaCall,
  type Connection,
  type Deployment,
  DEVELOPMENT_BEACON,
  LOCAL_CHAIN_ID,
  PUBLIC_PARAMETERS,
  readKeeper,
  type Request,
  TransactionRevertedError,
  type Wallet,
} from "#client";
import { deployArena, type DeployOptions } from "#node/deploy";
import { developmentKey, LOCAL_ROLES } from "#node/keys/development";
import { least, TRANSACTION_GAS_CAP } from "#node/sender/fees";
import type { StepRunner } from "#node/steps";

/** anvil may answer a moment before it has mined. */
const POLLING_MS = 20;
const LOCAL_FUNDS = parseEther("10000");
const KEEPER_ROLES = ["keeper", "cronKeeper", "cheat"] as const;
export type KeeperRole = (typeof KEEPER_ROLES)[number];

/** A wallet, or the address of an account that the node signs for. */
export type Sender = Wallet | Address;

export interface DevelopmentChain {
  /** The node's own controls: mining, time and balances. */
  readonly node: TestClient;
  /** A wallet for this key, with plenty of ether. */
  readonly fundedWallet: (key: Hex) => Promise<Wallet>;
  /** A wallet for an account that the node signs for. */
  readonly walletOf: (account: Address) => Wallet;
  /** It makes no estimate of the gas, which would take longer than the transaction. */
  readonly send: (from: Sender, request: Request, gas?: bigint) => Promise<TransactionReceipt>;
}

/** Nothing in it acts by itself: time passes only as blocks are mined. */
export interface LocalArena extends DevelopmentChain {
  readonly deployment: Deployment;
  readonly connection: Connection;
  readonly admin: Wallet;
}

/** The kit signs with published keys, and anyone can foresee its beacon, so this refuses every other kind of chain. */
export async function openDevelopmentChain(transport: Transport, gasLimit?: bigint): Promise<DevelopmentChain> {
  const settings = { chain: hardhat, transport, pollingInterval: POLLING_MS, cacheTime: 0 };
  const node = createTestClient({ ...settings, mode: "hardhat" });
  const chainId = await getChainId(node);
  const refusal = `This works only on a development chain: Hardhat's or anvil's, with the id ${LOCAL_CHAIN_ID}.`;
  if (chainId !== LOCAL_CHAIN_ID) throw new Error(`${refusal} This one has the id ${chainId}.`);
  const minesAtOnce = await node.getAutomine().catch((cause: unknown) => {
    throw new Error(`${refusal} This one does not answer hardhat_getAutomine.`, { cause });
  });
  if (!minesAtOnce) throw new Error("The chain must mine each transaction at once. Turn its automine on.");

  const mostGas = gasLimit ?? least((await getBlock(node)).gasLimit, TRANSACTION_GAS_CAP);
  return {
    node,
    walletOf: (account) => createWalletClient({ ...settings, account }),
    async fundedWallet(key) {
      const account = privateKeyToAccount(key);
      await node.setBalance({ address: account.address, value: LOCAL_FUNDS });
      return createWalletClient({ ...settings, account });
    },
    async send(from, request, gas = mostGas) {
      const transaction = { ...request, gas, account: typeof from === "string" ? from : from.account };
      const hash = await sendTransaction(node, { ...transaction, chain: null });
      const receipt = await waitForTransactionReceipt(node, { hash, checkReplacement: false });
      if (receipt.status === "success") return receipt;
      // Hardhat has thrown the reason by now. anvil tells it only to a call.
      await call(node, transaction);
      throw new TransactionRevertedError(hash);
    },
  };
}

/** Gives any address plenty of ether, and has the node send for it with no signature. */
export async function unlock({ node }: DevelopmentChain, address: Address): Promise<Address> {
  await node.impersonateAccount({ address });
  await node.setBalance({ address, value: LOCAL_FUNDS });
  return address;
}

export function arenaOn(chain: DevelopmentChain, deployment: Deployment, admin: Wallet): LocalArena {
  return { ...chain, deployment, admin, connection: { client: chain.node, deployment } };
}

export function keeperWallet(chain: DevelopmentChain, role: KeeperRole | "watcher"): Promise<Wallet> {
  return chain.fundedWallet(developmentKey(LOCAL_ROLES[role]));
}

/** Admits a keeper and fills its bond, as far as it needs either. */
export async function bondKeeper({ connection, deployment, admin, send }: LocalArena, keeper: Address): Promise<void> {
  const { admitted, bond } = await readKeeper(connection, keeper);
  const lacking = deployment.parameters.bond - bond;
  if (!admitted) await send(admin, arenaCall(deployment, "admitKeeper", [keeper]));
  if (lacking > 0n) await send(admin, arenaCall(deployment, "postBond", [keeper], lacking));
}

/** A keeper that may work, also if a dispute has suspended and slashed it. */
export async function hireKeeper(arena: LocalArena, role: KeeperRole): Promise<Wallet> {
  const wallet = await keeperWallet(arena, role);
  await bondKeeper(arena, wallet.account.address);
  return wallet;
}

/** Deploys an arena with cups. Unless the plan differs, it has a public one's terms and the keepers of `LOCAL_ROLES`. */
export async function deployOn(
  chain: DevelopmentChain,
  admin: Wallet,
  { keepers, parameters = PUBLIC_PARAMETERS, relays = [], ...plan }: Partial<Omit<DeployOptions, "drand" | "run">> = {},
): Promise<LocalArena> {
  const run: StepRunner = (_name, request) => chain.send(admin, request);
  const deployment = await deployArena(admin, { ...plan, parameters, relays, drand: DEVELOPMENT_BEACON, run });
  const arena = arenaOn(chain, deployment, admin);
  if (keepers) for (const keeper of keepers) await bondKeeper(arena, keeper);
  else for (const role of KEEPER_ROLES) await hireKeeper(arena, role);
  return arena;
}
