import type { UseQueryResult } from "@tanstack/react-query";
import { type ArenaEvent, type Battle, type QueuedTicket, readOpenBattles, readQueue } from "#client";
import { isOneOf } from "./events.ts";
import { useChainRead } from "./reads.ts";

export interface QueueAndOpenBattles {
  readonly queue: readonly QueuedTicket[];
  readonly openBattles: readonly Battle[];
}

function changesQueue(event: ArenaEvent): boolean {
  return isOneOf(event, "Entered", "SwitchedToNow", "Left", "BattleStarted");
}

function changesOpenBattles(event: ArenaEvent): boolean {
  return isOneOf(event, "BattleStarted", "BattleSettled", "BattleVoided");
}

/** Who waits and who fights, at one block: a ticket is in one list or the other, never both. */
export function useQueueAndOpenBattles(): UseQueryResult<QueueAndOpenBattles> {
  return useChainRead<QueueAndOpenBattles>({
    key: ["queue and open battles"],
    async read(atBlock, earlier) {
      const [queue, openBattles] = await Promise.all([
        !earlier || earlier.events.some(changesQueue) ? readQueue(atBlock) : earlier.data.queue,
        !earlier || earlier.events.some(changesOpenBattles) ? readOpenBattles(atBlock) : earlier.data.openBattles,
      ]);
      return { queue, openBattles };
    },
    isChangedBy: (event) => changesQueue(event) || changesOpenBattles(event),
  });
}
