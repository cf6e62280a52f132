import { useQuery, useQueryClient, type UseQueryResult } from "@tanstack/react-query";
import { type Address, zeroAddress } from "viem";
import { type ApiBattle, type ApiPage, type Battle, readBattles, readOverview } from "#client";
import { useNow } from "../chain/arena.ts";
import { garageOf, useGarage } from "../chain/bots.ts";
import { battleNamedBy, botsNamedBy, namesAccount } from "../chain/events.ts";
import { fetchChainRead, useChainRead } from "../chain/reads.ts";
import { api, HISTORY, readRows } from "../site/indexer.ts";
import { useSite } from "../site/site.ts";
import { Stored, useStored } from "../site/Stored.ts";
import { usePlayer } from "../wallet/player.tsx";
import { type BattleKey, type BattleScan, continueScan, EMPTY_SCAN, ticketIn } from "./battleScan.ts";
import { announced, useIsMarked, watched } from "./marks.ts";
import { merged, type OwnBattle, ownOfIndexed, ownOfScanned, type Spoilers, spoilersOf } from "./own.ts";

const LATEST = 25;
const MOST_EARLIER = 475;

const scans = new Stored<Readonly<Record<Address, BattleScan>>>("trails", {});

/** Gives the ticket with which the player fought a battle, if this browser saw that on the chain. */
export function useTicketIn(player: Address | undefined): (battle: BattleKey) => number | undefined {
  const all = useStored(scans);
  return (battle) => ticketIn((player && all[player]) ?? EMPTY_SCAN, battle);
}

/** The latest battles of the player's bots, newest first, from the chain alone. */
export function useScannedBattles(player: Address, isWanted = true): UseQueryResult<Battle[]> {
  const site = useSite();
  const queries = useQueryClient();
  const held = useGarage(player, isWanted).data?.bots ?? [];
  return useChainRead(
    {
      key: ["my battles", player],
      async read(atBlock) {
        const [{ bots }, { battleCount, time }] = await Promise.all([
          fetchChainRead(queries, site, garageOf(player)),
          readOverview(atBlock),
        ]);
        const read = (ids: number[]): Promise<Battle[]> => readBattles(atBlock, ids);
        const scan = await continueScan(scans.get()[player] ?? EMPTY_SCAN, { bots, battleCount, time, read });
        scans.update((all) => ({ ...all, [player]: scan }));
        return read(scan.mine.map(({ id }) => id));
      },
      isChangedBy: (event, battles) =>
        battles.some(({ id }) => battleNamedBy(event) === id) ||
        (event.eventName === "Transfer" && namesAccount(event, player)) ||
        (event.eventName === "BattleStarted" && held.some(({ id }) => botsNamedBy(event).includes(id))),
    },
    isWanted,
  );
}

/**
 * The latest are read again and again. Earlier ones do not change, and are read only if they may hold news.
 * Missing until the indexer has answered or failed.
 */
function useIndexedBattles(owner: Address, isWanted: boolean, isThorough: boolean): ApiPage<ApiBattle> | undefined {
  const [isWatched, isAnnounced] = [useIsMarked(watched), useIsMarked(announced)];
  const {
    data: latest,
    isFetched,
    failureCount,
  } = useQuery({
    queryKey: [HISTORY, "results", owner],
    queryFn: () => api.battles({ owner, limit: LATEST }),
    enabled: isWanted,
  });
  const from = latest?.next ?? undefined;
  const hasOldNews = latest?.items.slice(LATEST / 2).some((battle) => !isWatched(battle) && !isAnnounced(battle));
  const earlier = useQuery({
    queryKey: [HISTORY, "earlier results", owner, from],
    queryFn: () => readRows(({ limit, cursor = from }) => api.battles({ owner, limit, cursor }), MOST_EARLIER),
    enabled: !!from && (isThorough || hasOldNews === true),
    staleTime: ({ state: { data } }) => (data?.items.every(({ status }) => status !== "open") ? "static" : 0),
  }).data;
  if (!isFetched && failureCount === 0) return undefined;
  return { items: [...(latest?.items ?? []), ...(earlier?.items ?? [])], next: earlier?.next ?? null };
}

interface OwnBattles {
  /** Newest first, the open ones included. Missing until the chain and the indexer have been asked. */
  readonly battles: readonly OwnBattle[] | undefined;
  /** Those that are over, and that the player has not watched. */
  readonly unwatched: readonly OwnBattle[];
  /** There are older ones than the page will read. */
  readonly isCut: boolean;
}

/** The battles of the player who is signed in. With `isThorough`, all that the page will read, news or not. */
export function useOwnBattles(isThorough = false): OwnBattles {
  const player = usePlayer();
  const owner = player ?? zeroAddress;
  const ticketIn = useTicketIn(player);
  const isWatched = useIsMarked(watched);
  const scanned = useScannedBattles(owner, !!player);
  const indexed = useIndexedBattles(owner, !!player, isThorough);
  const all = merged(
    indexed?.items.flatMap((battle) => ownOfIndexed(battle, owner)) ?? [],
    scanned.data?.flatMap((battle) => ownOfScanned(battle, ticketIn(battle))) ?? [],
  );
  return {
    battles: !player || (scanned.isFetched && indexed) ? all : undefined,
    unwatched: all.filter((battle) => battle.status !== "open" && !isWatched(battle)),
    isCut: !!indexed?.next,
  };
}

/** It hides nothing of another player's bots. */
export function useSpoilers(): Spoilers {
  const player = usePlayer();
  const { hidesRecord, hidesBot } = spoilersOf(useOwnBattles().battles, useIsMarked(watched), useNow());
  return {
    hidesRecord: (bot) => bot.owner === player && hidesRecord(bot),
    hidesBot: (bot) => bot.owner === player && hidesBot(bot),
  };
}
