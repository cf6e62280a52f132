// A Referee that is named by its address.
import { type Address, type Client, keccak256 } from "viem";
import { getCode } from "viem/actions";
import { rulesOfReferee } from "#client";
import { addressOf, loadTwin, type NetworkOptions, openRpc, rpcUrlsOf } from "#node";
import { type Conformance, requireConformance } from "#node/conformance";
import { leagueByRules } from "#rules";
import { figure } from "../../terminal.ts";

export interface RefereeFlags extends Pick<NetworkOptions, "rpcUrl"> {
  readonly twin?: readonly string[];
}

/** The rules of a Referee whose code this version knows. */
export async function releasedRulesAt(client: Client, address: Address): Promise<string | undefined> {
  const code = (await getCode(client, { address })) ?? "0x";
  return leagueByRules(rulesOfReferee(keccak256(code), ""))?.rules;
}

/** It throws if the Referee breaks its contract, and else says what was found. */
export async function checkReferee(
  client: Client,
  address: Address,
  flags: RefereeFlags,
): Promise<Conformance & { readonly told: string }> {
  const file = flags.twin?.at(-1);
  const twin = file === undefined ? undefined : await loadTwin(file);
  const found = await requireConformance(client, address, { twin });
  const told = [
    `${found.rules} kept a Referee's contract in ${found.battles} battles${twin ? ", and its twin agreed" : ""}. The longest took ${figure(found.longestGas)} gas.`,
    `Keepers, watchers and sites serve it only with --trust-referee ${found.codeHash}`,
  ].join("\n");
  return { ...found, told };
}

export async function printCheck(address: string, flags: RefereeFlags): Promise<void> {
  const referee = addressOf(address);
  const { client } = await openRpc(rpcUrlsOf(flags));
  const released = await releasedRulesAt(client, referee);
  if (released) console.log(`This is the released Referee of ${released}, which is served with no flag.`);
  else console.log((await checkReferee(client, referee, flags)).told);
}
