import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useMemo } from "react";
import {
  type ApiBattle,
  askReferee,
  type Battle,
  drawBattles,
  ownBracket,
  readBattleInputs,
  readBattles,
} from "#client";
import { type BattleInputs, botIdOf, type Hex, isWild, lookup, type Verdict } from "#rules";
import { type ArenaLeague, useArena } from "../chain/arena.ts";
import { useBots } from "../chain/bots.ts";
import { battleNamedBy } from "../chain/events.ts";
import { useChainRead } from "../chain/reads.ts";
import { locksItsBots } from "../results/summary.ts";
import { useTicketIn } from "../results/useOwnBattles.ts";
import { SHOWN_IN_PLACE } from "../site/failures.ts";
import { type Site, useSite } from "../site/site.ts";
import { usePlayer } from "../wallet/player.tsx";
import { describes, type Lineup, type Seat, seatsOf } from "./seats.ts";

export function useBattle(id: number): UseQueryResult<Battle> {
  return useChainRead({
    key: ["battle", id],
    read: async (atBlock) => lookup(await readBattles(atBlock, [id]), 0, "battle"),
    isChangedBy: (event) => battleNamedBy(event) === id,
  });
}

async function readLineup(site: Site, battle: Battle, { league }: ArenaLeague): Promise<Lineup> {
  const { echo, seed } = battle;
  if (!echo || !seed || !league) return { inputs: await readBattleInputs(site, battle), origins: echo?.origins };
  const draws = await drawBattles(site, [{ battle, rules: league, seed }]);
  const { inputs, echoes } = lookup(draws, 0, "draw");
  return { inputs, origins: echoes.map((drawn) => drawn?.battle) };
}

/** Who met, from the chain itself, once there is a result. The page draws an echo battle's rivals on its own. */
export function useLineup(battle: Battle, listing: ArenaLeague): UseQueryResult<Lineup> {
  const site = useSite();
  return useQuery({
    queryKey: ["lineup", battle.id, battle.startedAt, battle.seed],
    queryFn: () => readLineup(site, battle, listing),
    enabled: !!battle.result || battle.entrants.length === 0,
    staleTime: Infinity,
    meta: SHOWN_IN_PLACE,
  });
}

/** Each entrant with its owner. A battle with no result has only the tickets that paid. */
export function useSeats(battle: Battle, lineup: Lineup | undefined, indexed: ApiBattle | undefined): Seat[] {
  const player = usePlayer();
  const ticket = useTicketIn(player)(battle);
  const locked = locksItsBots(battle, useArena().time);
  const entrants = lineup?.inputs.entrants ?? (battle.result ? [] : battle.entrants);
  const centers = entrants.map(({ squad }) => squad[0]).filter((bot) => !isWild(bot));
  const bots = useBots([...new Set(centers.map(botIdOf))]).data ?? [];
  const isBelieved = indexed && (!lineup || describes(indexed, lineup));
  const senders = isBelieved ? (indexed.owners ?? (indexed.echo ? [indexed.echo.owner] : [])) : undefined;
  return seatsOf(entrants, lineup?.origins, {
    bots,
    locked,
    remembered: player && ticket ? { player, ticket } : undefined,
    senders,
  });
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
    queryKey: ["verdict", referee, seed, inputs],
    queryFn: () => own ?? askReferee(site, referee, inputs, seed),
    staleTime: Infinity,
    retry: true,
  }).data;
}
