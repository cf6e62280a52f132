import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useMemo } from "react";
import {
  type ApiBattle,
  askReferee,
  type Battle,
  type BattleResult,
  drawBattles,
  ownBracket,
  readBattleInputs,
  readBattles,
} from "#client";
import { type BattleInputs, botIdOf, type Hex, isWild, lookup, type Verdict } from "#rules";
import { type ArenaLeague, useArena } from "../chain/arena.ts";
import { useBots } from "../chain/bots.ts";
import { battleNamedBy } from "../chain/events.ts";
import type { ChainRead } from "../chain/reads.ts";
import { locksItsBots } from "../results/summary.ts";
import { useTicketIn } from "../results/useOwnBattles.ts";
import { SHOWN_IN_PLACE } from "../site/failures.ts";
import { type Site, useSite } from "../site/site.ts";
import { usePlayer } from "../wallet/player.tsx";
import { describes, type Lineup, type Seat, seatsOf } from "./seats.ts";

export function battlesWithIds(ids: readonly number[]): ChainRead<Battle[]> {
  return {
    key: ["battles", ids],
    read: (atBlock) => readBattles(atBlock, ids),
    isChangedBy: (event) => ids.some((id) => battleNamedBy(event) === id),
  };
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
  const bots = useBots([...new Set(centers.map(botIdOf))]);
  const isBelieved = indexed && (!lineup || describes(indexed, lineup));
  const senders = isBelieved ? (indexed.owners ?? (indexed.echo ? [indexed.echo.owner] : [])) : undefined;
  return seatsOf(entrants, lineup?.origins, {
    bots,
    locked,
    remembered: player && ticket ? { player, ticket } : undefined,
    senders,
  });
}

/** A battle that has a result, with all that it takes to play it again. */
export interface Decided {
  readonly battle: Battle;
  readonly result: BattleResult;
  readonly listing: ArenaLeague;
  readonly inputs: BattleInputs;
  readonly seed: Hex;
}

/** The verdict by this page's own rules, if it has the league's and they accept the inputs. */
export function useOwnVerdict({ listing, inputs, seed }: Decided): Verdict | undefined {
  const { league } = listing;
  return useMemo(() => league && ownBracket(league, inputs, seed)?.verdict, [league, inputs, seed]);
}

/** The right verdict: the page's own, or else that of the league's Referee. */
export function useTrueVerdict(decided: Decided): Verdict | undefined {
  const site = useSite();
  const { listing, inputs, seed } = decided;
  const own = useOwnVerdict(decided);
  return useQuery({
    queryKey: ["verdict", listing.referee, seed, inputs],
    queryFn: () => own ?? askReferee(site, listing.referee, inputs, seed),
    staleTime: Infinity,
    retry: true,
  }).data;
}
