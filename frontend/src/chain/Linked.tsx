import { type ReactNode, useEffect } from "react";
import { Loading } from "../ui/states.tsx";
import { useArenaQuery } from "./arena.ts";
import { type ChainRead, useChainRead } from "./reads.ts";
import { Loaded, NotFound } from "./states.tsx";

type Kind = "bot" | "battle" | "cup";

/** A link may be newer than the page's last look at the arena, so it looks again before it gives up. */
function Missing({ what }: { readonly what: Kind }): ReactNode {
  const { isFetchedAfterMount, refetch } = useArenaQuery();
  useEffect(() => void refetch(), [refetch]);
  return isFetchedAfterMount ? <NotFound what={what} /> : <Loading>{`Looking for the ${what}`}</Loading>;
}

interface LinkedProps<Item> {
  readonly what: Kind;
  /** Its id, as the link has it. */
  readonly text: string;
  readonly lastId: number;
  readonly readOf: (ids: readonly number[]) => ChainRead<Item[]>;
  readonly children: (item: Item) => ReactNode;
}

/** The bot, battle or cup that a link names, once it has been read. */
export function Linked<Item>({ what, text, lastId, readOf, children }: LinkedProps<Item>): ReactNode {
  const mayExist = /^[1-9]\d*$/.test(text) && Number(text) <= lastId;
  const query = useChainRead(readOf([Number(text)]), mayExist);
  if (!mayExist) return <Missing what={what} />;
  return (
    <Loaded query={query} doing={`Fetching the ${what}`}>
      {([item]) => (item ? children(item) : <Missing what={what} />)}
    </Loaded>
  );
}
