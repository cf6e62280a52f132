import { type League, NEWEST_LEAGUES } from "#rules";

export interface Listed {
  readonly league: League | undefined;
  readonly open: boolean;
}

/** A league's name, with its version where another version stands beside it: "Gauntlet v2". */
export function nameAmong(league: League, all: readonly (League | undefined)[]): string {
  const hasOtherVersion = all.some((other) => other?.key === league.key && other.rules !== league.rules);
  return hasOtherVersion ? `${league.name} v${league.rules.split("/")[1]}` : league.name;
}

/** Names a league that may not be the arena's, such as a cup's: with its version, if the arena has another. */
export function nameBeside(league: League, listings: readonly Listed[]): string {
  return nameAmong(
    league,
    listings.map((listing) => listing.league),
  );
}

/** The version of a league that an arena plays: its last open one, or else its last. If it has none, the newest. */
export function playedVersion(newest: League, listings: readonly Listed[]): League {
  const own = listings.filter(({ league }) => league?.key === newest.key);
  return (own.findLast(({ open }) => open) ?? own.at(-1))?.league ?? newest;
}

/** Every league, in each version that the arena lists or that is wanted as well. */
export function versionsOf(listings: readonly Listed[], ...wanted: readonly League[]): League[] {
  const known = [...listings.flatMap(({ league }) => league ?? []), ...wanted];
  return NEWEST_LEAGUES.flatMap((newest) => [
    ...new Set([playedVersion(newest, listings), ...known.filter(({ key }) => key === newest.key)]),
  ]);
}
