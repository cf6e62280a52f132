// A chain for the tests of cups alone, since going back to the arena tests' checkpoint would undo this one's. It has the
// public terms.
import { expect } from "chai";
import { artifacts } from "hardhat";
import { type Address, getAddress } from "viem";
import { privateKeyToAddress } from "viem/accounts";
import { getBalance } from "viem/actions";
import { contractErrorOf, explainContractError } from "#client";
import { deployOn, passTime, passUntil, unlock } from "#local";
import { developmentKey, LOCAL_ROLES, PUBLIC_CUPS } from "#node";
import { BYTECODE } from "#node/generated/bytecode";
import { hashWords } from "#rules";
import { createChain } from "../support/chain.ts";

export { developmentRound as signedRound } from "#local";

export const DAY = 86_400;

const { chain, ...connection } = await createChain();
export const { provider, ethers } = connection;
export const { node: client, now, send } = chain;

export const adminWallet = await chain.fundedWallet(developmentKey(0));
export const admin = adminWallet.account.address;
export const keeper = privateKeyToAddress(developmentKey(LOCAL_ROLES.keeper));
export const players: Address[] = [];
for (let number = 0; number < 66; number++)
  players.push(await unlock(chain, getAddress(hashWords(number).slice(0, 42))));
export const [stranger, host] = players.splice(-2);
export const [alice, bob, carol, dave] = players;

/** Odd, so that eighths leave some wei over. */
export const FEE = PUBLIC_CUPS.runningFee + 5n;
// Cups and Names as Hardhat has just built them, which under coverage or in a mutant is not what the package ships.
export const build = { ...BYTECODE };
for (const name of ["Cups", "Names"]) build[name] = (await artifacts.readArtifact(name)).bytecode;

export const waitUntil = (moment: number) => passUntil(chain, moment);
export const wait = (seconds: number) => passTime(chain, seconds);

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

export const local = await deployOn(chain, adminWallet, {
  cups: { runningFee: FEE, allowsStakes: true },
  keepers: [keeper],
  build,
});
export const { deployment } = local;

/** Goes back to an arena with a bonded keeper, and no bots or cups. */
export const freshChain = await chain.checkpoint();
