// The arenas before and after this one. Most visitors need none of it, so the first screen loads it on demand.
import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { type Address, zeroAddress } from "viem";
import {
  type Bot,
  type Connection,
  countBotsOf,
  inPredecessor,
  isSuccessor,
  readBots,
  readBotsOf,
  readMayBringOver,
  readQueue,
} from "#client";
import type { NumberedBot } from "#rules";
import { HISTORY, indexedBotsOf } from "../site/indexer.ts";
import { useSite } from "../site/site.ts";
import { useChainRead } from "./reads.ts";

export { findSuccessor } from "#client";

/** Whether this holder of bots is a successor, so that they have moved. Nothing, until the chain has said. */
export function useIsSuccessor(holder: Address): boolean | undefined {
  const site = useSite();
  return useQuery({
    queryKey: ["is successor", holder],
    queryFn: () => holder !== zeroAddress && isSuccessor(site, holder),
    staleTime: Infinity,
  }).data;
}

export function useCountLeftBehind(owner: Address): number | undefined {
  return useChainRead({
    key: ["count left behind", owner],
    read: (atBlock) => countBotsOf(inPredecessor(atBlock), owner),
    isChangedBy: ({ eventName }, count) => count > 0 && eventName === "BotBroughtOver",
  }).data;
}

/** What a player still has in the arena that this one succeeds. */
export interface LeftBehind {
  /** Newest first. */
  readonly bots: readonly Bot[];
  /** The bots of each of their tickets in its queue. */
  readonly waiting: readonly (readonly NumberedBot[])[];
  readonly isAllowed: boolean;
}

/** The search through every bot is made again only if the known ones are not all. */
async function readAgain(former: Connection, owner: Address, known: readonly Bot[]): Promise<Bot[]> {
  const ids = known.map(({ id }) => id);
  const [count, bots] = await Promise.all([countBotsOf(former, owner), readBots(former, ids)]);
  const kept = bots.filter((bot) => bot.owner === owner);
  return kept.length === count ? kept : readBotsOf(former, owner);
}

export function useLeftBehind(owner: Address): UseQueryResult<LeftBehind> {
  return useChainRead<LeftBehind>({
    key: ["left behind", owner],
    async read(atBlock, earlier) {
      const former = inPredecessor(atBlock);
      const bots = await readAgain(former, owner, earlier?.data.bots ?? []);
      const queue = bots.some(({ entered }) => entered) ? await readQueue(former) : [];
      const waiting = queue.filter((ticket) => ticket.owner === owner).map(({ squad }) => squad);
      return { bots, waiting, isAllowed: bots.length > 0 && (await readMayBringOver(atBlock, owner)) };
    },
    isChangedBy: () => false,
    isVolatile: ({ bots }) => bots.length > 0,
  });
}

/** The number that each of these bots had in the old arena, if it was brought over. Only the indexer keeps it. */
export function useFormerIds(owner: Address, bots: readonly Bot[]): ReadonlyMap<number, number | null> | undefined {
  const { predecessor } = useSite().deployment;
  return useQuery({
    queryKey: [HISTORY, "former ids", owner, bots.length],
    queryFn: async () => new Map((await indexedBotsOf(owner)).map(({ id, formerId }) => [id, formerId])),
    enabled: !!predecessor,
    staleTime: ({ state: { data } }) => (bots.every(({ id }) => data?.has(id)) ? "static" : 0),
  }).data;
}
