import type { UseQueryResult } from "@tanstack/react-query";
import type { Address } from "viem";
import { type ArenaEvent, type Bot, type Connection, countBotsOf, readBots, readBotsOf, readOverview } from "#client";
import { indexedBotsOf } from "../site/indexer.ts";
import { fullNamesOf } from "../ui/format.ts";
import { useArenaQuery } from "./arena.ts";
import { botsNamedBy, isOneOf } from "./events.ts";
import { type ChainRead, type Earlier, useChainRead } from "./reads.ts";

/** Bots that were just bought or won are among the newest. */
const NEWEST = 60;

/** Those of these bots that an event may have changed. */
function changedBy(event: ArenaEvent, bots: readonly Bot[]): Bot[] {
  const named = botsNamedBy(event);
  const frees = isOneOf(event, "Left", "BattleSettled", "BattleVoided");
  return bots.filter(
    (bot) =>
      named.includes(bot.id) ||
      (frees && bot.entered) ||
      (event.eventName === "BattleOverturned" && bot.lockedUntil > 0),
  );
}

function receivedBy(event: ArenaEvent, owner: Address): number[] {
  return event.eventName === "Transfer" && event.args.to === owner ? botsNamedBy(event) : [];
}

interface Garage {
  readonly owner: Address;
  /** Newest first. */
  readonly bots: readonly Bot[];
}

function newestFirst(bots: readonly Bot[]): Bot[] {
  return bots.toSorted((a, b) => b.id - a.id);
}

function idsChangedIn({ owner, bots }: Garage, event: ArenaEvent): number[] {
  return [...changedBy(event, bots).map(({ id }) => id), ...receivedBy(event, owner)];
}

async function updateBots(atBlock: Connection, { data: garage, events }: Earlier<Garage>): Promise<Bot[]> {
  const changed = new Set(events.flatMap((event) => idsChangedIn(garage, event)));
  const kept = garage.bots.filter(({ id }) => !changed.has(id));
  const reread = await readBots(atBlock, [...changed]);
  return newestFirst([...kept, ...reread.filter(({ owner }) => owner === garage.owner)]);
}

export function garageOf(owner: Address): ChainRead<Garage> {
  return {
    key: ["garage", owner],
    async read(atBlock, earlier) {
      const bots = await (earlier ? updateBots(atBlock, earlier) : findBots(atBlock, owner));
      return { owner, bots };
    },
    isChangedBy: (event, garage) => idsChangedIn(garage, event).length > 0,
  };
}

export function useGarage(owner: Address, isWanted = true): UseQueryResult<Garage> {
  return useChainRead(garageOf(owner), isWanted);
}

export function botsWithIds(ids: readonly number[]): ChainRead<Bot[]> {
  return {
    key: ["bots", ids],
    read: (atBlock) => readBots(atBlock, ids),
    isChangedBy: (event, bots) => changedBy(event, bots).length > 0,
  };
}

/** Those of these bots that have been born, once they have been read. */
export function useBots(ids: readonly number[]): Bot[] {
  const botCount = useArenaQuery().data?.botCount ?? 0;
  const born = ids.filter((id) => id >= 1 && id <= botCount);
  return useChainRead(botsWithIds(born), born.length > 0).data ?? [];
}

/** Names bots of which only the numbers are known. One that is not read yet, or was never born, has its number alone. */
export function useBotNames(ids: readonly number[]): (id: number) => string {
  const bots = useBots(ids);
  return (id) => fullNamesOf(bots.filter((bot) => bot.id === id)) || `#${id}`;
}

/**
 * An owner's bots. The newest bots and the indexer's list are hints, checked on the chain until the token's own count is
 * reached. Only if they fall short is every bot of the arena looked at.
 */
async function findBots(atBlock: Connection, owner: Address): Promise<Bot[]> {
  const [{ botCount }, count] = await Promise.all([readOverview(atBlock), countBotsOf(atBlock, owner)]);
  const hints = [
    () => Array.from({ length: NEWEST }, (_, back) => botCount - back),
    () =>
      indexedBotsOf(owner).then(
        (bots) => bots.map(({ id }) => id),
        () => [],
      ),
  ];
  const tried = new Set<number>();
  const found: Bot[] = [];
  for (const hint of hints) {
    if (found.length === count) break;
    const ids = [...new Set(await hint())].filter((id) => id >= 1 && id <= botCount && !tried.has(id));
    for (const id of ids) tried.add(id);
    found.push(...(await readBots(atBlock, ids)).filter((bot) => bot.owner === owner));
  }
  return found.length === count ? newestFirst(found) : readBotsOf(atBlock, owner);
}
