// The store calls a league of an unknown Referee "unverified", since sites that share it may trust different ones.
import type { ApiBattle, LeagueListing } from "#client";
import type { Snapshot } from "#indexer";
import { leagueByName } from "#rules";
import { BadParameter } from "./parameters.ts";

/** What a route answers from. */
export interface Sources extends Snapshot {
  /** The arena's leagues as this site's trust has them. There are none if it trusts no Referee. */
  readonly listings: readonly LeagueListing[];
}

function rulesOf({ listings }: Sources, league: number, stored: string): string {
  return listings[league]?.trusted ? listings[league].rules : stored;
}

export function withTrustedRules(at: Sources, battle: ApiBattle): ApiBattle {
  return { ...battle, rules: rulesOf(at, battle.league, battle.rules) };
}

/** The id of the league that the `league` parameter names. */
export async function leagueId(at: Sources, given: string): Promise<number>;
export async function leagueId(at: Sources, given: string | undefined): Promise<number | undefined>;
export async function leagueId(at: Sources, given: string | undefined): Promise<number | undefined> {
  if (given === undefined) return undefined;
  const rows = await at.db.selectFrom("leagues").selectAll().orderBy("id").execute();
  const leagues = rows.map(({ id, rules }) => ({ id, rules: rulesOf(at, id, rules) }));
  const found = leagues.find(({ id }) => String(id) === given) ?? leagueByName(leagues, given);
  if (found) return found.id;
  const known = leagues.map(({ id, rules }) => `${id} (${rules})`).join(", ");
  throw new BadParameter("league", `must be the id or name of one of this arena's leagues: ${known}`);
}
