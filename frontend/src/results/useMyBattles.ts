import { useQuery } from "@tanstack/react-query";
import type { Address } from "viem";
import { type Battle, readBattles } from "#client";
import { CHAIN } from "../chain/arena.ts";
import { useGarage } from "../chain/bots.ts";
import { useSite } from "../site/site.ts";
import { Stored, useStored } from "../site/Stored.ts";
import { type BattleKey, type BattleScan, continueScan, EMPTY_SCAN, isSameBattle, keyOf } from "./battleScan.ts";

const MOST_WATCHED = 500;

const scans = new Stored<Readonly<Record<Address, BattleScan>>>("trails", {});
const watched = new Stored<readonly BattleKey[]>("watched", []);

export function markWatched(battles: readonly BattleKey[]): void {
  watched.update((keys) => {
    const others = keys.filter((key) => !battles.some((battle) => isSameBattle(battle, key)));
    return [...battles.map(keyOf), ...others].slice(0, MOST_WATCHED);
  });
}

export function useIsWatched(): (battle: BattleKey) => boolean {
  const keys = useStored(watched);
  return (battle) => keys.some((key) => isSameBattle(battle, key));
}

/** The player's latest battles, newest first, from the chain alone. */
export function useMyBattles(player: Address): readonly Battle[] {
  const site = useSite();
  const garage = useGarage(player).data;
  const { data } = useQuery({
    queryKey: [CHAIN, "my battles", player, garage?.battleCount],
    async queryFn(): Promise<Battle[]> {
      if (!garage) return [];
      const read = (ids: number[]): Promise<Battle[]> => readBattles(site, ids);
      const scan = await continueScan(scans.get()[player] ?? EMPTY_SCAN, { ...garage, read });
      scans.update((all) => ({ ...all, [player]: scan }));
      return read(scan.mine.map(({ id }) => id));
    },
    placeholderData: (previous, query) => (query?.queryKey[2] === player ? previous : undefined),
    refetchInterval: ({ state }) => state.data?.some(({ status }) => status === "open") === true && site.pollMs,
    gcTime: 60_000,
  });
  return data ?? [];
}
