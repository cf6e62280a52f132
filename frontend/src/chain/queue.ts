import type { UseQueryResult } from "@tanstack/react-query";
import { type Battle, readAllOpenBattles, readWaitingTickets, type WaitingTicket } from "#client";
import { type ChainEvent, isEntry, isExit, isResult, isStart, isVoid } from "./events.ts";
import { useChainRead } from "./reads.ts";

export interface QueueAndOpenBattles {
  /** Tickets of every mode. */
  readonly queue: readonly WaitingTicket[];
  /** Live battles and echo battles. */
  readonly openBattles: readonly Battle[];
}

function changesQueue(event: ChainEvent): boolean {
  return isEntry(event) || isExit(event) || isStart(event);
}

function changesOpenBattles(event: ChainEvent): boolean {
  return isStart(event) || isResult(event) || isVoid(event);
}

/** Who waits and who fights, at one block: a ticket is in one list or the other, never both. */
export function useQueueAndOpenBattles(): UseQueryResult<QueueAndOpenBattles> {
  return useChainRead<QueueAndOpenBattles>({
    key: ["queue and open battles"],
    async read(atBlock, earlier) {
      const [queue, openBattles] = await Promise.all([
        !earlier || earlier.events.some(changesQueue) ? readWaitingTickets(atBlock) : earlier.data.queue,
        !earlier || earlier.events.some(changesOpenBattles) ? readAllOpenBattles(atBlock) : earlier.data.openBattles,
      ]);
      return { queue, openBattles };
    },
    isChangedBy: (event) => changesQueue(event) || changesOpenBattles(event),
  });
}
