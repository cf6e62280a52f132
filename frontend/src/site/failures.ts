import { notifyManager, type Query, useQueryClient } from "@tanstack/react-query";
import { useCallback, useSyncExternalStore } from "react";

/** The `meta` of a query whose own component shows its failure. The page's notice tells of any other's. */
export const SHOWN_IN_PLACE = { isShownInPlace: true };
/** The same, for a component that keeps its last answer on screen. Then only the notice can say that it is old. */
export const SHOWN_UNTIL_ANSWERED = { isShownUntilAnswered: true };

/** It stays true while the query tries again. */
function hasFailed({ meta, state }: Query): boolean {
  const isShown = meta?.isShownInPlace ?? (meta?.isShownUntilAnswered && state.data === undefined);
  return !isShown && (state.errorUpdatedAt > state.dataUpdatedAt || state.fetchFailureCount > 1);
}

/** The way to ask again, if something on screen could not be read. */
export function useFailedReads(counts: (query: Query) => boolean): (() => void) | undefined {
  const queries = useQueryClient();
  const cache = queries.getQueryCache();
  const failed = { type: "active", predicate: (query: Query) => hasFailed(query) && counts(query) } as const;
  const subscribe = useCallback((changed: () => void) => cache.subscribe(notifyManager.batchCalls(changed)), [cache]);
  const hasAny = useSyncExternalStore(subscribe, () => cache.findAll(failed).length > 0);
  return hasAny ? () => void queries.refetchQueries(failed) : undefined;
}
