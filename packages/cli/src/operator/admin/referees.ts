import type { Address } from "viem";
import { type League, LEAGUES } from "#rules";
import { createdAddress, creationData, refereeCreation } from "#client/node";
import { NeedsPersonError } from "../faults.ts";
import { openNetwork } from "../network.ts";
import type { KeyOptions, NetworkOptions } from "../options.ts";
import { redactTyped } from "../secrets.ts";
import { openWallet, type SigningWallet } from "../wallet.ts";
import { transact } from "./transact.ts";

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

export async function deployRefereeAlone(name: string, flags: NetworkOptions & KeyOptions): Promise<void> {
  const league = leagueNamed(name);
  await deployReferee(await openWallet(await openNetwork(flags), flags, "admin"), league);
}
