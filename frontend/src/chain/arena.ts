import { type DataTag, useQuery, type UseQueryOptions, type UseQueryResult } from "@tanstack/react-query";
import { useSyncExternalStore } from "react";
import {
  isServed,
  type LeagueListing,
  nameOfOwnLeague,
  type Overview,
  type Prices,
  type PriceSchedule,
  readOverview,
  readPrices,
} from "#client";
import { type League, leagueByName, leagueByRules } from "#rules";
import { SHOWN_IN_PLACE } from "../site/failures.ts";
import { heartbeat } from "../site/heartbeat.ts";
import { type Site, useSite } from "../site/site.ts";
import { eventsSince, type Journal, lookAgain } from "./journal.ts";
import { nameAmong } from "./versions.ts";

export interface ArenaLeague extends LeagueListing {
  /** Missing when this build does not know the league's Referee. */
  readonly league: League | undefined;
  readonly name: string;
}

export interface Arena extends Overview {
  readonly leagues: readonly ArenaLeague[];
  /** Those in force. The record has only the ones that the arena began with. */
  readonly prices: Prices;
  readonly comingPrices: PriceSchedule["coming"];
  readonly clockOffset: number;
  readonly journal: Journal;
}

function withRules(listings: readonly LeagueListing[]): ArenaLeague[] {
  const all = listings.map(({ rules }) => leagueByRules(rules));
  return listings.map((listing, index) => {
    const league = all[index];
    const name = league ? nameAmong(league, all) : listing.trusted ? nameOfOwnLeague(listing) : listing.rules;
    return { ...listing, league, name };
  });
}

/** Nobody is invited into a league whose Referee neither the page nor its operator vouches for. */
export function takesEntries(listing: ArenaLeague): boolean {
  return listing.open && isServed(listing);
}

/** It is open, and the page has its rules. */
export function hasOdds({ open, league }: ArenaLeague): boolean {
  return open && league !== undefined;
}

/** Where a league is played today: in itself, or once it is closed, in another version. */
export function openVersionOf(listing: ArenaLeague, leagues: readonly ArenaLeague[]): ArenaLeague | undefined {
  const versions = listing.league ? leagues.filter(({ league }) => league?.key === listing.league?.key) : [];
  return [...versions, listing].findLast(takesEntries);
}

/** The league that a link means: by its number, its rules, or its name, which stands for the version that is played. */
export function leagueNamed(text: string | null, leagues: readonly ArenaLeague[]): ArenaLeague | undefined {
  const name = text?.trim() ?? "";
  const numbered = leagues.find(({ id }) => String(id) === name);
  return numbered ?? leagueByName(leagues.filter(takesEntries), name) ?? leagueByName(leagues, name);
}

function pricesHold({ comingPrices, journal: { look } }: Arena, journal: Journal, time: number): boolean {
  const isQuiet = eventsSince(journal, look)?.every(({ eventName }) => eventName !== "PricesAnnounced");
  return isQuiet === true && time < (comingPrices?.from ?? Infinity);
}

async function readArena(site: Site, known: Arena | undefined): Promise<Arena> {
  const journal = await lookAgain(site, known?.journal);
  if (journal === known?.journal) return known;
  const atBlock = { ...site, blockNumber: journal.block };
  const overview = await readOverview(atBlock);
  const clockOffset = clockOffsetAfter(known?.clockOffset, overview.time, Date.now() / 1000);
  const { inForce: prices, coming: comingPrices } =
    known && pricesHold(known, journal, overview.time)
      ? { inForce: known.prices, coming: known.comingPrices }
      : await readPrices(atBlock);
  return { ...overview, leagues: withRules(overview.leagues), prices, comingPrices, clockOffset, journal };
}

const ARENA = ["arena"] as DataTag<string[], Arena>;

/** One look at the chain. */
export function arenaQuery(site: Site): UseQueryOptions<Arena> & { readonly queryKey: typeof ARENA } {
  return {
    queryKey: ARENA,
    queryFn: ({ client }) => readArena(site, client.getQueryData(ARENA)),
    staleTime: Infinity,
    meta: SHOWN_IN_PLACE,
  };
}

export function useArenaQuery(): UseQueryResult<Arena> {
  return useQuery(arenaQuery(useSite()));
}

/** For components that stand inside `NeedsChain`. */
export function useArena(): Arena {
  const { data } = useArenaQuery();
  if (!data) throw new Error("The arena has not been read yet.");
  return data;
}

function everySecond(tick: () => void): () => void {
  const timer = setInterval(tick, 1000);
  const stopListening = heartbeat.subscribe(tick);
  return () => {
    clearInterval(timer);
    stopListening();
  };
}

/** The chain's time in seconds. It runs on between blocks, and does not care what the device's clock says. */
export function chainTime({ clockOffset, time }: Arena): number {
  return Math.max(time, Math.floor(Date.now() / 1000 + clockOffset));
}

/** The chain's time, or the device's until the chain answers. It moves in steps of `step` seconds. */
export function useNow(step = 1): number {
  const arena = useArenaQuery().data;
  const read = (): number => Math.floor((arena ? chainTime(arena) : Date.now() / 1000) / step) * step;
  return useSyncExternalStore(everySecond, read);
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
