import type { Address, Client } from "viem";
import {
  addressOf,
  createdAddress,
  creationData,
  loadTwin,
  NeedsPersonError,
  type NetworkOptions,
  openRpc,
  redactTyped,
  refereeCreation,
  releasedRulesAt,
  requireRules,
  rpcUrlsOf,
  type SigningWallet,
} from "#node";
import { requireConformance } from "#node/conformance";
import { type League, leagueByName, LEAGUES } from "#rules";
import { sendAlone } from "../../send.ts";
import { figure } from "../../terminal.ts";

export function leagueNamed(text: string): League {
  const league = leagueByName(LEAGUES, text);
  if (league) return league;
  const known = LEAGUES.map(({ rules }) => rules).join(", ");
  throw new NeedsPersonError(`This version of Botarena has no league "${redactTyped(text)}". It has ${known}.`);
}

export async function deployReferee(wallet: SigningWallet, league: League): Promise<Address> {
  const receipt = await sendAlone(wallet, { data: creationData(refereeCreation(league)) });
  const referee = createdAddress(receipt);
  await requireRules(wallet, referee, league.rules, receipt.blockNumber);
  console.log(`The Referee of ${league.rules} is at ${referee}.`);
  return referee;
}

/** It throws if the Referee breaks its contract, and else says what was found. */
export async function checkReferee(
  client: Client,
  address: Address,
  flags: NetworkOptions,
): Promise<{ readonly rules: string; readonly told: string }> {
  const file = flags.twin?.at(-1);
  const twin = file === undefined ? undefined : await loadTwin(file);
  const found = await requireConformance(client, address, { twin });
  const told = [
    `${found.rules} kept a Referee's contract in ${found.battles} battles${twin ? ", and its twin agreed" : ""}. The longest took ${figure(found.longestGas)} gas.`,
    `Keepers, watchers and sites serve it only with --trust-referee ${found.codeHash}`,
  ].join("\n");
  return { rules: found.rules, told };
}

export async function printCheck(address: string, flags: NetworkOptions): Promise<void> {
  const referee = addressOf(address);
  const { client } = await openRpc(rpcUrlsOf(flags));
  const released = await releasedRulesAt(client, referee);
  if (released) console.log(`This is the released Referee of ${released}, which is served with no flag.`);
  else console.log((await checkReferee(client, referee, flags)).told);
}
