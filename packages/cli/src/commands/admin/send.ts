import type { Address, Hex, TransactionReceipt } from "viem";
import { getTransactionCount } from "viem/actions";
import { TransactionRevertedError } from "#client";
import {
  checkReferee,
  createdAddress,
  creationData,
  NeedsPersonError,
  PassingFaultError,
  redactTyped,
  refereeCreation,
  type Request,
  type SigningWallet,
  transact,
} from "#node";
import { type League, LEAGUES } from "#rules";
import { warn } from "../../terminal.ts";

export async function sendAlone(wallet: SigningWallet, request: Request): Promise<TransactionReceipt> {
  const { address } = wallet.account;
  const nonce = await getTransactionCount(wallet, { address, blockTag: "pending" });
  // A command that is run again after a time-out must not post a bond, or add a league, twice.
  if (nonce > (await getTransactionCount(wallet, { address, blockTag: "latest" }))) {
    throw new PassingFaultError(`${address} has a transaction pending. Once it is mined, see \`arena status\`.`);
  }
  let last: Hex | undefined;
  const beforeSend = (hash: Hex): void => console.error(`Sending ${(last = hash)}`);
  return transact(wallet, request, { nonce, beforeSend }).catch((error: unknown) => {
    if (last && !(error instanceof TransactionRevertedError)) {
      warn(`${last} may still be mined. See \`arena status\` before you run this again.`);
    }
    throw error;
  });
}

/** By its rules, such as "war/1", or else the newest of that name. */
export function leagueNamed(text: string): League {
  const league = LEAGUES.findLast(({ name, rules }) => [rules, name.toLowerCase()].includes(text.toLowerCase()));
  if (league) return league;
  const known = LEAGUES.map(({ rules }) => rules).join(", ");
  throw new NeedsPersonError(`This version of Botarena has no league "${redactTyped(text)}". It has ${known}.`);
}

export async function deployReferee(wallet: SigningWallet, league: League): Promise<Address> {
  const receipt = await sendAlone(wallet, { data: creationData(refereeCreation(league)) });
  const referee = createdAddress(receipt);
  await checkReferee(wallet, referee, league.rules, receipt.blockNumber);
  console.log(`The Referee of ${league.rules} is at ${referee}.`);
  return referee;
}
