import {
  type Query,
  type QueryClient,
  useQuery,
  useQueryClient,
  type UseQueryOptions,
  type UseQueryResult,
} from "@tanstack/react-query";
import { useEffect } from "react";
import type { ArenaEvent, Connection } from "#client";
import { heartbeat } from "../site/heartbeat.ts";
import { type Site, useSite } from "../site/site.ts";
import { type Arena, arenaQuery } from "./arena.ts";
import { eventsSince } from "./journal.ts";

const CHAIN = "chain";

/** An answer, and what has happened since it was read. */
export interface Earlier<Data> {
  readonly data: Data;
  readonly events: readonly ArenaEvent[];
}

/** A question for the chain. It is asked once, and again only after an event that changes its answer. */
export interface ChainRead<Data> {
  readonly key: readonly unknown[];
  /** With `earlier`, it may read only the part that has changed. */
  readonly read: (atBlock: Connection, earlier: Earlier<Data> | undefined) => Promise<Data>;
  readonly isChangedBy: (event: ArenaEvent, data: Data) => boolean;
  /** This answer can change with no event that the page follows, so it is read again at every new block. */
  readonly isVolatile?: (data: Data) => boolean;
  /** It is read again after anything that Cups did. */
  readonly followsCups?: boolean;
}

interface Answer<Data> {
  readonly data: Data;
  readonly look: number;
}

function dataOf<Data>({ data }: Answer<Data>): Data {
  return data;
}

function optionsOf<Data>(
  queries: QueryClient,
  site: Site,
  { key, read, isChangedBy, isVolatile, followsCups }: ChainRead<Data>,
): UseQueryOptions<Answer<Data>, Error, Data> {
  const arena = arenaQuery(site);
  const queryKey = [CHAIN, ...key];

  function isOutdated(): boolean {
    const journal = queries.getQueryData(arena.queryKey)?.journal;
    const answer = queries.getQueryData<Answer<Data>>(queryKey);
    const events = journal && answer && eventsSince(journal, answer.look);
    if (!events || (followsCups && answer.look < journal.cupsLook)) return true;
    if (answer.look < journal.look && isVolatile?.(answer.data)) return true;
    return events.some((event) => isChangedBy(event, answer.data));
  }

  return {
    queryKey,
    async queryFn() {
      const { journal } = await queries.ensureQueryData(arena);
      const answer = queries.getQueryData<Answer<Data>>(queryKey);
      const events = answer && eventsSince(journal, answer.look);
      const data = await read({ ...site, blockNumber: journal.block }, events && { data: answer.data, events });
      return { data, look: journal.look };
    },
    select: dataOf,
    staleTime: () => (isOutdated() ? 0 : Infinity),
    meta: { isOutdated },
  };
}

/** Every read is of the block of the last look, so the screen agrees with itself, and tabs ask the same questions. */
export function useChainRead<Data>(read: ChainRead<Data>, enabled = true): UseQueryResult<Data> {
  return useQuery({ ...optionsOf(useQueryClient(), useSite(), read), enabled });
}

/** The same answer, outside a component. */
export async function fetchChainRead<Data>(queries: QueryClient, site: Site, read: ChainRead<Data>): Promise<Data> {
  const { queryKey, queryFn, staleTime, meta } = optionsOf(queries, site, read);
  return (await queries.fetchQuery({ queryKey, queryFn, staleTime, meta })).data;
}

const OUTDATED = {
  queryKey: [CHAIN],
  type: "active",
  predicate: ({ meta }: Query) => (meta as { isOutdated: () => boolean }).isOutdated(),
} as const;

/** Resolves once the screen shows all that the last look found. */
export function rereadOutdated(queries: QueryClient): Promise<void> {
  return queries.refetchQueries(OUTDATED);
}

/** The page's only poll of the chain. Use it once. */
export function useFollowChain(): UseQueryResult<Arena> {
  const site = useSite();
  const queries = useQueryClient();
  const query = useQuery({ ...arenaQuery(site), refetchInterval: site.pollMs, refetchOnWindowFocus: "always" });
  // A read that is still under way is left to finish, and the next look finds it out of date.
  useEffect(() => void queries.refetchQueries(OUTDATED, { cancelRefetch: false }), [queries, query.dataUpdatedAt]);
  const { refetch } = query;
  useEffect(() => heartbeat.subscribe(() => void refetch({ cancelRefetch: false })), [refetch]);
  return query;
}
