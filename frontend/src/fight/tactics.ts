import { DEFAULT_GAUNTLET_TACTICS, encodeTactics, gauntlet, type League } from "#rules";

export function defaultTactics(league: League): number {
  return league === gauntlet ? encodeTactics(DEFAULT_GAUNTLET_TACTICS) : 0;
}
