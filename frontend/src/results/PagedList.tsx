import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect, useRef } from "react";
import type { Api, ApiPage, PageQuery } from "#client";
import { choose, useChoices, wholeNumber } from "../site/choices.ts";
import { SHOWN_UNTIL_ANSWERED } from "../site/failures.ts";
import { api, HISTORY, isUnknownToIndexer, readRows } from "../site/indexer.ts";
import { Button } from "../ui/Button.tsx";
import { Note } from "../ui/messages.tsx";
import { Failure, Loading } from "../ui/states.tsx";

/** A link cannot make its reader fetch more rows than this. */
const MOST_ROWS = 2000;

function unknownList(error: unknown): null {
  if (isUnknownToIndexer(error)) return null;
  throw error;
}

interface PagedListProps<Item> {
  /** Whatever `ask` depends on. */
  readonly of: readonly unknown[];
  readonly ask: (api: Api, page: PageQuery) => Promise<ApiPage<Item>>;
  readonly size: number;
  readonly empty: ReactNode;
  /** Only the first page is wanted. */
  readonly brief?: boolean;
  /** Stands in when the indexer does not give the list. */
  readonly fallback?: ReactNode;
  /** Each row must carry `data-row`, and hold a link. */
  readonly children: (items: readonly Item[]) => ReactNode;
}

/** A list from the indexer, in each of its states. Its depth is `show` in the address, so a screen has only one. */
export function PagedList<Item>({ of, ask, size, empty, brief, fallback, children }: PagedListProps<Item>): ReactNode {
  const choices = useChoices();
  const wanted = Math.max(size, (!brief && wholeNumber(choices.get("show"), MOST_ROWS)) || 0);
  // The depth is no part of the key, so the rows stay on screen while more are fetched, and if that fails.
  const { data, errorUpdateCount, isError, isFetching, refetch } = useQuery({
    queryKey: [HISTORY, ...of, size],
    queryFn: () => readRows((page) => ask(api, page), wanted).catch(unknownList),
    meta: SHOWN_UNTIL_ANSWERED,
  });
  const rows = data?.items.slice(0, wanted) ?? [];
  const short = !!data?.next && rows.length < wanted;
  useEffect(() => void (short && refetch()), [short, refetch]);

  const list = useRef<HTMLDivElement>(null);
  const firstNew = useRef<number>(undefined);
  useEffect(() => {
    if (firstNew.current === undefined || short) return;
    list.current?.querySelectorAll("[data-row]")[firstNew.current]?.querySelector("a")?.focus();
    firstNew.current = undefined;
  }, [short, wanted]);

  function showMore(): void {
    firstNew.current = rows.length;
    if (short) void refetch();
    else choose({ show: Math.min(wanted + size, MOST_ROWS) });
  }

  if (data === undefined && errorUpdateCount === 0) return <Loading>Opening the records</Loading>;
  if (!data) {
    return (
      fallback ?? (
        <Failure title="The records are out of reach" onRetry={() => void refetch()}>
          The indexer {data === null ? "lacks this list: it is behind, or older than this page" : "does not answer"}.
          The arena itself is not affected.
        </Failure>
      )
    );
  }
  if (rows.length === 0) return empty;
  const hasMore = !brief && rows.length < MOST_ROWS && (!!data.next || data.items.length > rows.length);
  return (
    <div ref={list} style={{ display: "contents" }}>
      {children(rows)}
      {short && isError && !isFetching && <Note tone="bad">The indexer gave no more rows. Try again.</Note>}
      {hasMore && (
        <Button aria-disabled={short && isFetching} onClick={showMore}>
          Show more
        </Button>
      )}
    </div>
  );
}
