import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { askReferee, type Battle, readBattleInputs, readBattles } from "#client";
import { type BattleInputs, type Hex, lookup, luckOf, playBracket, type Verdict } from "#rules";
import { type ArenaLeague, CHAIN } from "../chain/arena.ts";
import { useSite } from "../site/site.ts";

export function useBattle(id: number): UseQueryResult<Battle> {
  const site = useSite();
  return useQuery({
    queryKey: [CHAIN, "battle", id],
    queryFn: async () => lookup(await readBattles(site, [id]), 0, "battle"),
    // Every other status is final.
    refetchInterval: ({ state }) => ["open", "settled"].includes(state.data?.status ?? "open") && site.pollMs,
  });
}

/** A battle's inputs as the chain itself has them. They never change. */
export function useInputs(battle: Battle): UseQueryResult<BattleInputs> {
  const site = useSite();
  return useQuery({
    queryKey: ["inputs", battle.id, battle.startedAt],
    queryFn: () => readBattleInputs(site, battle),
    staleTime: Infinity,
  });
}

/** The right verdict: by this page's own rules, or by the league's Referee if the page does not have them. */
export function useTrueVerdict(listing: ArenaLeague, inputs: BattleInputs, seed: Hex): Verdict | undefined {
  const site = useSite();
  const { league, referee } = listing;
  return useQuery({
    queryKey: ["verdict", referee, seed],
    queryFn: () =>
      league ? playBracket(league, inputs, luckOf(seed)).verdict : askReferee(site, referee, inputs, seed),
    staleTime: Infinity,
    retry: true,
  }).data;
}
