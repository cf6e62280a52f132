import { type ReactNode, useEffect } from "react";
import { useArenaQuery } from "../chain/arena.ts";
import { Loading } from "../ui/states.tsx";
import { NotFound } from "./NotFound.tsx";

/** A link may be newer than the page's last look at the arena, so it looks again before it gives up. */
export function Missing({ what }: { readonly what: "bot" | "battle" }): ReactNode {
  const { isFetchedAfterMount, refetch } = useArenaQuery();
  useEffect(() => void refetch(), [refetch]);
  return isFetchedAfterMount ? <NotFound what={what} /> : <Loading>{`Looking for the ${what}`}</Loading>;
}
