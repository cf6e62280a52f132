import type { League } from "../league.ts";
import { classic } from "./classic/index.ts";
import { gauntlet, gauntlet2 } from "./gauntlet/index.ts";
import { war, war2 } from "./war/index.ts";

/** Every version of every league that this release can play, oldest first. A rebalance is appended. */
export const LEAGUES: readonly League[] = [classic, gauntlet, war, gauntlet2, war2];

/** The newest version of each league, which a new arena opens under these ids. */
export const NEWEST_LEAGUES: readonly League[] = [...new Map(LEAGUES.map((league) => [league.key, league])).values()];

/** The league that a Referee's `rules()` names, unless this release does not know it. */
export function leagueByRules(rules: string): League | undefined {
  return LEAGUES.find((league) => league.rules === rules);
}

/** The league that a person means, in any letter case: by its rules, such as "war/1", or the last of a name. */
export function leagueByName<Listed extends Pick<League, "rules">>(
  leagues: readonly Listed[],
  text: string,
): Listed | undefined {
  const name = text.trim().toLowerCase();
  return leagues.findLast(({ rules }) => [rules, rules.split("/")[0]].some((known) => known?.toLowerCase() === name));
}
