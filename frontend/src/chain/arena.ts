import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useSyncExternalStore } from "react";
import { type LeagueListing, type Overview, readOverview } from "#client";
import { type League, leagueByRules } from "#rules";
import { useSite } from "../site/site.ts";

/** The key of every query that reads the chain begins with this, so that a transaction can refresh them all. */
export const CHAIN = "chain";

export interface ArenaLeague extends LeagueListing {
  /** Missing when this build does not know the league's Referee. */
  readonly league: League | undefined;
  readonly name: string;
}

export interface Arena extends Overview {
  readonly leagues: readonly ArenaLeague[];
  readonly clockOffset: number;
}

function withRules(listing: LeagueListing): ArenaLeague {
  const league = leagueByRules(listing.rules);
  return { ...listing, league, name: league?.name ?? listing.rules };
}

/** Nobody is invited into a league whose Referee the page cannot vouch for. */
export function takesEntries({ open, league }: ArenaLeague): boolean {
  return open && league !== undefined;
}

export function useArenaQuery(): UseQueryResult<Arena> {
  const site = useSite();
  return useQuery({
    queryKey: [CHAIN, "arena"],
    async queryFn({ client, queryKey }): Promise<Arena> {
      const overview = await readOverview(site);
      const clockOffset = clockOffsetAfter(
        client.getQueryData<Arena>(queryKey)?.clockOffset,
        overview.time,
        Date.now() / 1000,
      );
      return { ...overview, leagues: overview.leagues.map(withRules), clockOffset };
    },
    refetchInterval: site.pollMs,
  });
}

/** For components that stand inside `NeedsChain`. */
export function useArena(): Arena {
  const { data } = useArenaQuery();
  if (!data) throw new Error("The arena has not been read yet.");
  return data;
}

function everySecond(tick: () => void): () => void {
  const timer = setInterval(tick, 1000);
  return () => clearInterval(timer);
}

/** The chain's time in seconds. It runs on between blocks, and does not care what the device's clock says. */
export function chainTime({ clockOffset, time }: Arena): number {
  return Math.max(time, Math.floor(Date.now() / 1000 + clockOffset));
}

export function useNow(): number {
  const arena = useArena();
  return useSyncExternalStore(everySecond, () => chainTime(arena));
}

/** A block that seems this much older than expected means that the chain's clock was set back. */
const SET_BACK_SECONDS = 600;

/**
 * How far the chain's clock is ahead of this device's, in seconds. A block is always seen some time after it was made,
 * so the highest reading is the most accurate, and keeping it stops countdowns from running backwards.
 */
export function clockOffsetAfter(known: number | undefined, blockTime: number, deviceTime: number): number {
  const reading = blockTime - deviceTime;
  return known === undefined || known - reading > SET_BACK_SECONDS ? reading : Math.max(known, reading);
}
