// A chain for the tests of cups alone, since going back to the arena tests' checkpoint would undo this one's. It has the
// public terms, and its clock moves only when a test moves it.
import { expect } from "chai";
import { artifacts, globalOptions, hooks, network } from "hardhat";
import { type Address, createTestClient, createWalletClient, custom, getAddress, parseEther, toHex } from "viem";
import { privateKeyToAccount, privateKeyToAddress } from "viem/accounts";
import { getBalance, getTransactionReceipt } from "viem/actions";
import { hardhat } from "viem/chains";
import {
  arenaCall,
  type Call,
  contractErrorOf,
  type Deployment,
  DEVELOPMENT_BEACON,
  expandRound,
  explainContractError,
  PUBLIC_PARAMETERS,
  signDevelopmentRound,
  type SignedRound,
} from "#client";
import { deployArena, developmentKey, LOCAL_ROLES, PUBLIC_CUPS } from "#node";
import { BYTECODE } from "#node/generated/bytecode";
import { hashWords } from "#rules";

export const DAY = 86_400;
const BEGINNING = 1_800_000_000;
const BUILDS_A_BLOCK = ["eth_sendTransaction", "eth_sendRawTransaction", "eth_estimateGas", "evm_mine"];
const GAS = (globalOptions.coverage ? 100 : 1) * 2 ** 24;

const initialDate = new Date((BEGINNING - DAY) * 1000);
const connection = await network.create({ override: { gas: GAS, initialDate } });
export const { provider, ethers } = connection;

let time = BEGINNING;

hooks.registerHandlers("network", {
  async onRequest(context, from, request, next) {
    if (from.id === connection.id && BUILDS_A_BLOCK.includes(request.method)) {
      await provider.request({ method: "evm_setNextBlockTimestamp", params: [time] });
    }
    return next(context, from, request);
  },
});

const settings = { chain: hardhat, transport: custom(provider, { retryCount: 0 }), pollingInterval: 5 };
export const client = createTestClient({ ...settings, mode: "hardhat" });
export const adminWallet = createWalletClient({ ...settings, account: privateKeyToAccount(developmentKey(0)) });

async function unlocked(address: Address) {
  await client.impersonateAccount({ address });
  await client.setBalance({ address, value: parseEther("10000") });
  return address;
}

export const admin = await unlocked(adminWallet.account.address);
export const keeper = await unlocked(privateKeyToAddress(developmentKey(LOCAL_ROLES.keeper)));
export const players: Address[] = [];
for (let number = 0; number < 66; number++) players.push(await unlocked(getAddress(hashWords(number).slice(0, 42))));
export const [stranger, host] = players.splice(-2);
export const [alice, bob, carol, dave] = players;

/** Odd, so that eighths leave some wei over. */
export const FEE = PUBLIC_CUPS.runningFee + 5n;
// Cups and Names as Hardhat has just built them, which under coverage or in a mutant is not what the package ships.
export const build = { ...BYTECODE };
for (const name of ["Cups", "Names"]) build[name] = (await artifacts.readArtifact(name)).bytecode;

export function now() {
  return time;
}

export async function waitUntil(moment: number) {
  time = Math.max(time, moment);
  await provider.request({ method: "evm_mine" });
}

export function wait(seconds: number) {
  return waitUntil(time + seconds);
}

export async function send(from: Address, { to, data, value }: Call, gas = GAS) {
  const params = [{ from, to, data, value: toHex(value), gas: toHex(gas) }];
  return getTransactionReceipt(client, { hash: await provider.request({ method: "eth_sendTransaction", params }) });
}

/** The name of the error that it fails with, which must have words of its own. */
export async function refusal(attempt: Promise<unknown>) {
  const failure = await attempt.then(
    () => expect.fail("It was not refused."),
    (error: unknown) => error,
  );
  const error = contractErrorOf(failure);
  if (!error) throw failure;
  expect(explainContractError(error)).not.to.match(/^The contract refused/);
  return error.errorName;
}

export function balanceOf(address: Address) {
  return getBalance(client, { address });
}

const rounds = new Map<number, SignedRound>();

export function signedRound(round: number) {
  if (!rounds.has(round)) rounds.set(round, expandRound(round, signDevelopmentRound(round)));
  return rounds.get(round)!;
}

export const deployment: Deployment = await deployArena(adminWallet, {
  parameters: PUBLIC_PARAMETERS,
  cups: { runningFee: FEE, allowsStakes: true },
  drand: DEVELOPMENT_BEACON,
  relays: [],
  keepers: [keeper],
  build,
});
await send(admin, arenaCall(deployment, "postBond", [keeper], PUBLIC_PARAMETERS.bond));

let snapshot = await client.snapshot();

/** Goes back to an arena with a bonded keeper, and no bots or cups. */
export async function freshChain() {
  await client.revert({ id: snapshot });
  snapshot = await client.snapshot();
  time = BEGINNING;
}
