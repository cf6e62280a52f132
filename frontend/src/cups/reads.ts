import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import type { Address } from "viem";
import {
  type Connection,
  inPredecessor,
  readCupCredit,
  readCups,
  readNewestCups,
  readRecentAndRunningCups,
  type SeenCup,
} from "#client";
import { type ChainRead, useChainRead } from "../chain/reads.ts";
import { SHOWN_IN_PLACE, SHOWN_UNTIL_ANSWERED } from "../site/failures.ts";
import { api, HISTORY, readRows } from "../site/indexer.ts";
import { useSite } from "../site/site.ts";
import { useStored } from "../site/Stored.ts";
import { ownCups } from "./memory.ts";

/** So many are one request. */
const FOLLOWED = 10;

function cupsRead<Data>(key: readonly unknown[], read: (atBlock: Connection) => Promise<Data>): ChainRead<Data> {
  return { key: ["cups", ...key], read, isChangedBy: () => false, followsCups: true };
}

/** Those of them that exist, from the chain alone. */
export function cupsWithIds(ids: readonly number[]): ChainRead<SeenCup[]> {
  return cupsRead(ids, (atBlock) => readCups(atBlock, ids));
}

export function useNewestCups(limit = FOLLOWED): UseQueryResult<SeenCup[]> {
  return useChainRead(cupsRead(["newest", limit], (atBlock) => readNewestCups(atBlock, { limit })));
}

/** Pots, refunds and pay that are waiting for an account. */
export function useCupCredit(account: Address): bigint | undefined {
  return useChainRead(cupsRead(["credit", account], (atBlock) => readCupCredit(atBlock, account))).data;
}

function useKeptCupIds(player: Address): number[] {
  return useStored(ownCups)
    .flatMap(([own, id]) => (own === player ? id : []))
    .slice(0, FOLLOWED);
}

/**
 * The arena's newest cups and the player's latest, newest first, as the chain has them. The indexer and this browser's
 * memory only say where to look.
 */
export function useFollowedCups(player: Address): SeenCup[] {
  const { data: indexed = [] } = useQuery({
    queryKey: [HISTORY, "cup ids", player],
    async queryFn() {
      const lists = [{ player }, { guest: player, state: "open" } as const];
      const pages = await Promise.all(lists.map((list) => api.cups({ ...list, limit: FOLLOWED })));
      return pages.flatMap(({ items }) => items.map(({ id }) => id));
    },
    placeholderData: keepPreviousData,
    meta: SHOWN_IN_PLACE,
  });
  const kept = useKeptCupIds(player);
  const newest = useNewestCups().data;
  const oldestKnown = newest?.at(-1)?.id ?? 0;
  const ids = [...new Set([...kept, ...indexed])].filter((id) => id < oldestKnown).sort((a, b) => b - a);
  const older = useChainRead(cupsWithIds(ids)).data;
  return [...(newest ?? []), ...(older ?? [])];
}

/** The ids of a player's cups that have not ended. Nothing, unless the indexer is up to date. */
async function indexedIdsOf(player: Address): Promise<number[] | undefined> {
  if ((await api.health()).status !== "ok") return undefined;
  const ids: number[] = [];
  for (const state of ["open", "running"] as const) {
    const { items } = await readRows((page) => api.cups({ ...page, player, state }), Infinity);
    ids.push(...items.map(({ id }) => id));
  }
  return ids;
}

/**
 * Every cup in which the player may have a sealed entry, however old it is and wherever it was entered. It is read
 * afresh for each use. With `isOld`, they are the cups of the arena that this one succeeds.
 */
export function useCupsAtStake(player: Address, isOld: boolean): UseQueryResult<SeenCup[]> {
  const site = useSite();
  // The indexer may be a moment behind an entry that was just made here.
  const kept = useKeptCupIds(player);
  return useQuery({
    queryKey: ["cups at stake", player, isOld],
    async queryFn() {
      if (isOld) return readRecentAndRunningCups(inPredecessor(site));
      const indexed = await indexedIdsOf(player).catch(() => undefined);
      return indexed ? readCups(site, [...new Set([...indexed, ...kept])]) : readRecentAndRunningCups(site);
    },
    gcTime: 0,
    meta: SHOWN_UNTIL_ANSWERED,
  });
}
