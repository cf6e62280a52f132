import { type QueryClient, useQuery, useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import type { Address } from "viem";
import {
  type Api,
  type ApiBot,
  ApiError,
  type ApiHealth,
  type ApiPage,
  createApi,
  MAX_PAGE_LIMIT,
  type PageQuery,
} from "#client";
import { SITE_URL, useSite } from "./site.ts";

/** The key of every query that asks the indexer begins with this. Nothing that costs money may depend on one. */
export const HISTORY = "history";

export const api = createApi(SITE_URL);

/** An indexer that works, but does not know this route, parameter or league. */
export function isUnknownToIndexer(error: unknown): boolean {
  return error instanceof ApiError && [400, 404].includes(error.status);
}

/** A detail that a screen can do without: null if there is no such thing, undefined if the indexer has not said. */
export function useIndexed<Answer>(
  key: readonly unknown[],
  ask: (api: Api) => Promise<Answer | undefined>,
): Answer | null | undefined {
  async function queryFn(): Promise<{ answer?: Answer | null }> {
    try {
      return { answer: (await ask(api)) ?? null };
    } catch (error) {
      if (isUnknownToIndexer(error)) return {};
      throw error;
    }
  }
  return useQuery({ queryKey: [HISTORY, ...key], queryFn }).data?.answer;
}

/** The first `count` rows of a list. They are always read afresh from its top, never added to rows that may be old. */
export async function readRows<Item>(
  ask: (page: PageQuery) => Promise<ApiPage<Item>>,
  count: number,
): Promise<ApiPage<Item>> {
  const items: Item[] = [];
  let next: string | null = null;
  do {
    const page = await ask({ limit: Math.min(count - items.length, MAX_PAGE_LIMIT), cursor: next ?? undefined });
    items.push(...page.items);
    next = page.next;
  } while (next && items.length < count);
  return { items, next };
}

export async function indexedBotsOf(owner: Address): Promise<readonly ApiBot[]> {
  return (await readRows((page) => api.botsOf(owner, page), Infinity)).items;
}

/** An answer that is on its way may be from before the change. It is left to arrive, and then asked for once more. */
async function askAgain(queries: QueryClient): Promise<void> {
  const lists = { queryKey: [HISTORY] };
  const wasFetching = queries.isFetching(lists) > 0;
  await queries.invalidateQueries(lists, { cancelRefetch: false });
  if (wasFetching) await queries.invalidateQueries(lists, { cancelRefetch: false });
}

export type Health = ApiHealth | "unreachable";

/** It changes when the lists may have: as the indexer takes in new events, and each minute, since results become final. */
function revisionOf(health: Health | undefined, activeAt: number): string | undefined {
  if (typeof health !== "object") return health;
  return [health.status, Math.min(health.block ?? 0, activeAt), Math.floor((health.time ?? 0) / 60)].join();
}

/**
 * Keeps every list up to date, and tells how the indexer is. Use it once. It opens no event stream, since a browser has
 * only six connections to a site for all of its tabs.
 * @param activeAt The block at which something last happened on the chain.
 */
export function useLiveHistory(activeAt: number): Health | undefined {
  const queries = useQueryClient();
  const { pollMs } = useSite();
  const isCatchingUp = (health: Health | undefined): boolean =>
    typeof health === "object" && health.status === "ok" && (health.block ?? 0) < activeAt;
  const { data: health } = useQuery({
    queryKey: ["indexer"],
    queryFn: (): Promise<Health> => api.health().catch(() => "unreachable"),
    refetchInterval: ({ state }) => (isCatchingUp(state.data) ? pollMs / 2 : pollMs * 5),
  });
  const revision = revisionOf(health, activeAt);
  useEffect(() => void askAgain(queries), [queries, revision]);
  return health;
}
