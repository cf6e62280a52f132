import type { ReactNode } from "react";
import type { Paged } from "../site/indexer.ts";
import { Button } from "../ui/Button.tsx";
import { Failure, Loading } from "../ui/states.tsx";

interface PagedListProps<Item> {
  readonly paged: Paged<Item>;
  readonly empty: ReactNode;
  /** Only the first page is wanted. */
  readonly brief?: boolean;
  /** Stands in when the indexer does not answer. */
  readonly fallback?: ReactNode;
  readonly children: (items: Item[]) => ReactNode;
}

/** A list from the indexer, in each of its states. */
export function PagedList<Item>({ paged, empty, brief, fallback, children }: PagedListProps<Item>): ReactNode {
  const { data, errorUpdateCount, hasNextPage, isFetchingNextPage } = paged;
  if (!data && errorUpdateCount === 0) return <Loading>Opening the records</Loading>;
  if (!data) {
    return (
      fallback ?? (
        <Failure title="The records are out of reach" onRetry={() => void paged.refetch()}>
          The indexer does not answer. The arena itself is not affected.
        </Failure>
      )
    );
  }
  if (data.length === 0) return empty;
  return (
    <>
      {children(data)}
      {hasNextPage && !brief && (
        <Button aria-disabled={isFetchingNextPage} onClick={() => void paged.fetchNextPage()}>
          Show more
        </Button>
      )}
    </>
  );
}
