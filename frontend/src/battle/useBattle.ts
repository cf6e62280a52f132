import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useMemo } from "react";
import {
  askReferee,
  type Battle,
  type CodeReport,
  ownBracket,
  readBattleInputs,
  readBattles,
  readCodeReport,
} from "#client";
import { type BattleInputs, type Hex, lookup, type Verdict } from "#rules";
import type { ArenaLeague } from "../chain/arena.ts";
import { isAboutBattle } from "../chain/events.ts";
import { useChainRead } from "../chain/reads.ts";
import { useSite } from "../site/site.ts";

export function useBattle(id: number): UseQueryResult<Battle> {
  return useChainRead({
    key: ["battle", id],
    read: async (atBlock) => lookup(await readBattles(atBlock, [id]), 0, "battle"),
    isChangedBy: (event) => isAboutBattle(event, id),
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

/** Whether the contracts that this page reads through are a known release's. */
export function useCodeReport(): CodeReport | undefined {
  const site = useSite();
  return useQuery({ queryKey: ["code"], queryFn: () => readCodeReport(site), retry: true }).data;
}

/** The verdict by this page's own rules, if it has the league's and they accept the inputs. */
export function useOwnVerdict({ league }: ArenaLeague, inputs: BattleInputs, seed: Hex): Verdict | undefined {
  return useMemo(() => league && ownBracket(league, inputs, seed)?.verdict, [league, inputs, seed]);
}

/** The right verdict: the page's own, or else that of the league's Referee. */
export function useTrueVerdict(listing: ArenaLeague, inputs: BattleInputs, seed: Hex): Verdict | undefined {
  const site = useSite();
  const { referee } = listing;
  const own = useOwnVerdict(listing, inputs, seed);
  return useQuery({
    queryKey: ["verdict", referee, seed],
    queryFn: () => own ?? askReferee(site, referee, inputs, seed),
    staleTime: Infinity,
    retry: true,
  }).data;
}
