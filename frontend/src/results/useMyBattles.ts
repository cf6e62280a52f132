import { useQuery } from "@tanstack/react-query";
import type { Address } from "viem";
import { type Battle, readBattles } from "#client";
import { CHAIN } from "../chain/arena.ts";
import { useGarage } from "../chain/bots.ts";
import { useSite } from "../site/site.ts";
import { Stored, useStored } from "../site/Stored.ts";
import { type BattleMark, extendTrail, isSameBattle, markOf, NO_TRAIL, type Trail } from "./trail.ts";

const MOST_WATCHED = 500;

const trails = new Stored<Readonly<Record<Address, Trail>>>("trails", {});
const watched = new Stored<readonly BattleMark[]>("watched", []);

export function markWatched(battles: readonly BattleMark[]): void {
  watched.update((marks) => {
    const others = marks.filter((mark) => !battles.some((battle) => isSameBattle(battle, mark)));
    return [...battles.map(markOf), ...others].slice(0, MOST_WATCHED);
  });
}

export function useIsWatched(): (battle: BattleMark) => boolean {
  const marks = useStored(watched);
  return (battle) => marks.some((mark) => isSameBattle(battle, mark));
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
      const trail = await extendTrail(trails.get()[player] ?? NO_TRAIL, { ...garage, read });
      trails.update((all) => ({ ...all, [player]: trail }));
      return read(trail.mine.map(({ id }) => id));
    },
    placeholderData: (previous, query) => (query?.queryKey[2] === player ? previous : undefined),
    refetchInterval: ({ state }) => state.data?.some(({ status }) => status === "open") === true && site.pollMs,
    gcTime: 60_000,
  });
  return data ?? [];
}
