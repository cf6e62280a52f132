import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { type LiveBattle, pinned, type QueuedTicket, readOpenBattles, readQueue } from "#client";
import { useSite } from "../site/site.ts";
import { CHAIN } from "./arena.ts";

export interface QueueAndOpenBattles {
  readonly queue: readonly QueuedTicket[];
  readonly openBattles: readonly LiveBattle[];
}

/** Who waits and who fights, from one block: a ticket is in one list or the other, never both. */
export function useQueueAndOpenBattles(): UseQueryResult<QueueAndOpenBattles> {
  const site = useSite();
  return useQuery({
    queryKey: [CHAIN, "queue and open battles"],
    async queryFn(): Promise<QueueAndOpenBattles> {
      const atBlock = await pinned(site);
      const [queue, openBattles] = await Promise.all([readQueue(atBlock), readOpenBattles(atBlock)]);
      return { queue, openBattles };
    },
    refetchInterval: site.pollMs,
  });
}
