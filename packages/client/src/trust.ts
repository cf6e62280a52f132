// Leagues of an operator's own. Nobody serves one until they have named its Referee's code hash.
import type { Hex } from "viem";
import { type League, leagueByRules, LEAGUES } from "#rules";
import type { LeagueListing } from "./model/arena.ts";

/** What one reader of an arena vouches for, beyond the Referees that this version knows. */
export interface Trust {
  /** In lower case. */
  readonly codeHashes: readonly Hex[];
  /** The same rules in TypeScript. Each counts only for a trusted Referee of its name and shape. */
  readonly twins?: readonly League[] | undefined;
}

/** This version knows its Referee's code, or its reader trusts it. */
export function isServed({ rules, trusted = false }: LeagueListing): boolean {
  return trusted || leagueByRules(rules) !== undefined;
}

/** What a Referee calls itself. */
export function claimedRules({ rules }: Pick<LeagueListing, "rules">): string {
  return rules.replace(/^unverified /, "");
}

/** A league's rules in TypeScript: this version's, or a twin. Without them, only its Referee can give a verdict. */
export function rulesOfListing(listing: LeagueListing, trust: Trust | undefined): League | undefined {
  if (!listing.trusted) return leagueByRules(listing.rules);
  const isItsTwin = ({ rules, squadSize, tacticsCount }: League): boolean =>
    rules === claimedRules(listing) && squadSize === listing.squadSize && tacticsCount === listing.tacticsCount;
  return trust?.twins?.find(isItsTwin);
}

/** "Sumo" for "sumo/1". It cannot pass for one of this version's leagues. */
export function nameOfOwnLeague(listing: Pick<LeagueListing, "rules">): string {
  const [key = ""] = claimedRules(listing).split("/");
  const name = key.charAt(0).toUpperCase() + key.slice(1);
  return LEAGUES.some((league) => league.key === key.toLowerCase()) ? `Operator's ${name}` : name;
}

/** Why a league is not served, and what would change that. */
export function unservedAdvice(listing: LeagueListing): string {
  const { id, codeHash } = listing;
  const cause = `League ${id} plays ${JSON.stringify(claimedRules(listing))}`;
  if (!codeHash) return `${cause}, but was listed with other limits than those rules have, so it cannot be served.`;
  return `${cause} by a Referee that this version does not know. If you have read its source, add --trust-referee ${codeHash}. If it comes from a newer release, upgrade.`;
}
