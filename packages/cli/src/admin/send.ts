import type { Address, Hex, TransactionReceipt } from "viem";
import { getTransactionCount, sendTransaction } from "viem/actions";
import { confirmed } from "#client";
import {
  createdAddress,
  creationData,
  NeedsPersonError,
  PassingFaultError,
  redactTyped,
  refereeCreation,
  type SigningWallet,
} from "#client/node";
import { type League, LEAGUES } from "#rules";

/** Sends one transaction and waits for it. With no `to`, it creates a contract. */
export async function transact(
  wallet: SigningWallet,
  request: { readonly to?: Address; readonly data: Hex; readonly value?: bigint },
): Promise<TransactionReceipt> {
  const { address } = wallet.account;
  const nonce = await getTransactionCount(wallet, { address, blockTag: "pending" });
  // A command that is run again after a time-out must not post a bond, or add a league, twice.
  if (nonce > (await getTransactionCount(wallet, { address, blockTag: "latest" }))) {
    throw new PassingFaultError(`${address} has a transaction pending. Once it is mined, see \`arena status\`.`);
  }
  const hash = await sendTransaction(wallet, { ...request, nonce });
  console.error(`Sent ${hash}`);
  return confirmed(wallet, hash);
}

/** By its rules, such as "war/1", or else the newest of that name. */
export function leagueNamed(text: string): League {
  const league = LEAGUES.findLast(({ name, rules }) => [rules, name.toLowerCase()].includes(text.toLowerCase()));
  if (league) return league;
  const known = LEAGUES.map(({ rules }) => rules).join(", ");
  throw new NeedsPersonError(`This version of Botarena has no league "${redactTyped(text)}". It has ${known}.`);
}

export async function deployReferee(wallet: SigningWallet, league: League): Promise<Address> {
  const referee = createdAddress(await transact(wallet, { data: creationData(refereeCreation(league)) }));
  console.log(`The Referee of ${league.rules} is at ${referee}.`);
  return referee;
}
