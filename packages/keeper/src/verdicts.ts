import { ContractFunctionRevertedError } from "viem";
import { askArena, type Battle, causeOf, drawBattles, ownBracket, rulesOfListing, type Seeded } from "#client";
import { type League, lookup, type Verdict } from "#rules";
import type { Head } from "./head.ts";

/** Nothing for a trusted league with no twin, whose verdicts only its Referee gives. */
export function rulesOf({ overview, connection }: Head, { league }: Battle): League | undefined {
  return rulesOfListing(lookup(overview.leagues, league, "league"), connection.trust);
}

/** The result by the rules in TypeScript, if there are any and they accept the inputs. */
export function ownVerdict(head: Head, { battle, seed }: Seeded, inputs = battle.inputs): Verdict | undefined {
  const rules = rulesOf(head, battle);
  return rules && inputs && ownBracket(rules, inputs, seed)?.verdict;
}

/** The same for several, with their inputs drawn here too. */
export async function ownVerdicts(head: Head, battles: readonly Seeded[]): Promise<(Verdict | undefined)[]> {
  const requests = battles.map((seeded) => ({
    ...seeded,
    rules: lookup(head.overview.leagues, seeded.battle.league, "league"),
  }));
  const draws = await drawBattles(head.connection, requests);
  return battles.map((seeded, place) => ownVerdict(head, seeded, draws[place]?.inputs));
}

/**
 * What a dispute would find, in free calls. A battle whose Referee reverts has no verdict, but of several that fails the
 * whole request, since a revert does not say whose it is.
 */
export async function trueVerdicts(head: Head, battles: readonly Seeded[]): Promise<readonly (Verdict | undefined)[]> {
  try {
    return await askArena(head.connection, battles);
  } catch (error) {
    if (battles.length === 1 && isRevert(error)) return [undefined];
    throw error;
  }
}

/** viem also takes any internal error of a node for a revert, so the node's own words must say so. */
function isRevert(error: unknown): boolean {
  const revert = causeOf(error, ContractFunctionRevertedError);
  return revert !== undefined && (!!revert.raw || /revert/i.test(revert.reason ?? "revert"));
}
