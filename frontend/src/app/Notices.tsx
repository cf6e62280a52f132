import type { ReactNode } from "react";
import { useArenaQuery } from "../chain/arena.ts";
import { useLiveHistory } from "../history/queries.ts";
import { duration } from "../ui/format.ts";
import { Note } from "../ui/Note.tsx";
import { NetworkNotice } from "../wallet/NetworkNotice.tsx";

function IndexerNotice(): ReactNode {
  const health = useLiveHistory();
  if (health === undefined || (health !== "unreachable" && health.status === "ok")) return null;
  const down = health === "unreachable" || health.status === "down";
  const lag = !down && health.lagSeconds ? `${duration(health.lagSeconds)} ` : "";
  return (
    <Note>
      <strong>The indexer is {down ? "down" : `${lag}behind`}.</strong> History and rankings may be out of date. Your
      bots, tickets and results come straight from the chain, so you can play on.
    </Note>
  );
}

/** Whatever is amiss with the arena as a whole. */
export function Notices(): ReactNode {
  const { data: arena, isRefetchError } = useArenaQuery();
  return (
    <>
      {isRefetchError && (
        <Note tone="bad">
          <strong>The chain does not answer.</strong> What you see may be out of date. The page keeps trying.
        </Note>
      )}
      {arena?.paused && (
        <Note tone="warning">
          <strong>The arena is paused.</strong> Nobody can buy, enter or start a battle for now. You can still leave the
          queue, dispute and claim your ether.
        </Note>
      )}
      <NetworkNotice />
      <IndexerNotice />
    </>
  );
}
