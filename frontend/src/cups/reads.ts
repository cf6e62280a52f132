import { keepPreviousData, useQuery, type UseQueryResult } from "@tanstack/react-query";
import type { Address } from "viem";
import {
  type Connection,
  type Cup,
  entryIndexOf,
  readCupCredit,
  readCups,
  readNewestCups,
  type SeenCup,
} from "#client";
import { useChainRead } from "../chain/reads.ts";
import { SHOWN_IN_PLACE } from "../site/failures.ts";
import { api, HISTORY } from "../site/indexer.ts";
import { useKeptCupIds } from "./memory.ts";

/** So many are one request. */
const FOLLOWED = 10;

function useCupsRead<Data>(
  key: readonly unknown[],
  read: (atBlock: Connection) => Promise<Data>,
): UseQueryResult<Data> {
  return useChainRead({ key: ["cups", ...key], read, isChangedBy: () => false, followsCups: true });
}

/** From the chain alone. Null if there is no such cup. */
export function useCup(id: number): UseQueryResult<SeenCup | null> {
  return useCupsRead([id], async (atBlock) => (await readCups(atBlock, [id]))[0] ?? null);
}

export function useNewestCups(limit = FOLLOWED): UseQueryResult<SeenCup[]> {
  return useCupsRead(["newest", limit], (atBlock) => readNewestCups(atBlock, { limit }));
}

/** Pots, refunds and pay that are waiting for an account. */
export function useCupCredit(account: Address): bigint | undefined {
  return useCupsRead(["credit", account], (atBlock) => readCupCredit(atBlock, account)).data;
}

export function takesPart(cup: Cup, player: Address): boolean {
  return cup.host === player || entryIndexOf(cup, player) !== undefined;
}

/**
 * The arena's newest cups and the player's latest, newest first, as the chain has them. The indexer and this browser's
 * memory only say where to look.
 */
export function useFollowing(player: Address): { readonly cups: SeenCup[]; readonly isComplete: boolean } {
  const { data: indexed = [], isFetched } = useQuery({
    queryKey: [HISTORY, "cup ids", player],
    async queryFn() {
      const lists = [{ player }, { guest: player, state: "open" } as const];
      const pages = await Promise.all(lists.map((list) => api.cups({ ...list, limit: FOLLOWED })));
      return pages.flatMap(({ items }) => items.map(({ id }) => id));
    },
    placeholderData: keepPreviousData,
    meta: SHOWN_IN_PLACE,
  });
  const kept = useKeptCupIds(player).slice(0, FOLLOWED);
  const newest = useNewestCups().data;
  const oldestKnown = newest?.at(-1)?.id ?? 0;
  const ids = [...new Set([...kept, ...indexed])].filter((id) => id < oldestKnown).sort((a, b) => b - a);
  const older = useCupsRead(["older", ids], async (atBlock) => (ids.length > 0 ? readCups(atBlock, ids) : [])).data;
  return { cups: [...(newest ?? []), ...(older ?? [])], isComplete: isFetched && !!newest && !!older };
}

export function useFollowedCups(player: Address): SeenCup[] {
  return useFollowing(player).cups;
}
