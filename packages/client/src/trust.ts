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
  return rules.replace(/^(unverified|operator's) /, "");
}

/** A trusted league goes by the name that it gives itself, but cannot pass for a version of a built-in one. */
export function withTrust(listing: LeagueListing, trust: Trust | undefined): LeagueListing {
  if (!listing.codeHash || !trust?.codeHashes.includes(listing.codeHash)) return listing;
  const claimed = claimedRules(listing);
  const isTaken = LEAGUES.some(({ key }) => key === claimed.split("/")[0]?.toLowerCase());
  return { ...listing, rules: isTaken ? `operator's ${claimed}` : claimed, trusted: true };
}

/** A league's rules in TypeScript: this version's, or a twin. Without them, only its Referee can give a verdict. */
export function rulesOfListing(listing: LeagueListing, trust: Trust | undefined): League | undefined {
  if (!listing.trusted) return leagueByRules(listing.rules);
  const isItsTwin = ({ rules, squadSize, tacticsCount }: League): boolean =>
    rules === claimedRules(listing) && squadSize === listing.squadSize && tacticsCount === listing.tacticsCount;
  return trust?.twins?.find(isItsTwin);
}

/** "Sumo" for "sumo/1", and "Operator's War" for a trusted league that calls itself "war/2". */
export function nameOfOwnLeague({ rules }: Pick<LeagueListing, "rules">): string {
  const [key = ""] = rules.split("/");
  return key.replace(/(^| )./g, (initial) => initial.toUpperCase());
}

/** Why a league is not served, and what would change that. */
export function unservedAdvice(listing: LeagueListing): string {
  const { id, codeHash } = listing;
  const cause = `League ${id} plays ${JSON.stringify(claimedRules(listing))}`;
  if (!codeHash) return `${cause}, but was listed with other limits than those rules have, so it cannot be served.`;
  return `${cause} by a Referee that this version does not know. If you have read its source, add --trust-referee ${codeHash}. If it comes from a newer release, upgrade.`;
}
