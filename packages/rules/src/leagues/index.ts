import type { League } from "../league.ts";
import { classic } from "./classic/index.ts";
import { gauntlet } from "./gauntlet/index.ts";
import { war } from "./war/index.ts";

/** Every league that this version can play, in the order in which a new arena adds them. */
export const LEAGUES: readonly League[] = [classic, gauntlet, war];

/** The league that a Referee's `rules()` names, unless this version does not know it. */
export function leagueByRules(rules: string): League | undefined {
  return LEAGUES.find((league) => league.rules === rules);
}
