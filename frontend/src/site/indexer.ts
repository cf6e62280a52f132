import { useInfiniteQuery, type UseInfiniteQueryResult, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import type { Address } from "viem";
import { type Api, type ApiHealth, type ApiPage, createApi, MAX_PAGE_LIMIT } from "#client";
import { useSite } from "./site.ts";

/** The key of every query that asks the indexer begins with this. Nothing that costs money may depend on one. */
const HISTORY = "history";

const api = createApi();

export type Paged<Item> = UseInfiniteQueryResult<Item[]>;

export function usePaged<Item>(
  key: readonly unknown[],
  ask: (api: Api, cursor: string | undefined) => Promise<ApiPage<Item>>,
): Paged<Item> {
  return useInfiniteQuery({
    queryKey: [HISTORY, ...key],
    queryFn: ({ pageParam }) => ask(api, pageParam),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ next }) => next,
    select: ({ pages }) => pages.flatMap(({ items }) => items),
  });
}

/** A detail that a screen can do without: null if there is no such thing, undefined if the indexer has not said. */
export function useIndexed<Answer>(
  key: readonly unknown[],
  ask: (api: Api) => Promise<Answer | undefined>,
): Answer | null | undefined {
  return useQuery({ queryKey: [HISTORY, ...key], queryFn: async () => (await ask(api)) ?? null }).data;
}

export async function indexedBotIds(owner: Address): Promise<number[]> {
  const ids: number[] = [];
  let cursor: string | undefined;
  do {
    const { items, next } = await api.botsOf(owner, { limit: MAX_PAGE_LIMIT, cursor });
    ids.push(...items.map(({ id }) => id));
    cursor = next ?? undefined;
  } while (cursor);
  return ids;
}

/** Keeps every list up to date with the indexer's event stream, and tells how the indexer is. Use it once. */
export function useLiveHistory(): ApiHealth | "unreachable" | undefined {
  const queries = useQueryClient();
  const { pollMs } = useSite();
  useEffect(() => {
    const refresh = (): void => void queries.invalidateQueries({ queryKey: [HISTORY] }, { cancelRefetch: false });
    return api.watch(refresh);
  }, [queries]);
  return useQuery({
    queryKey: ["indexer"],
    queryFn: () => api.health().catch(() => "unreachable" as const),
    refetchInterval: pollMs * 5,
  }).data;
}
