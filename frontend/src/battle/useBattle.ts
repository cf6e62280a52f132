import { useQuery, type UseQueryResult } from "@tanstack/react-query";
import { useMemo } from "react";
import {
  type ApiAnyBattle,
  askReferee,
  type Battle,
  type CodeReport,
  drawEchoBattles,
  ownBracket,
  readBattleInputs,
  readBattles,
  readCodeReport,
} from "#client";
import { type BattleInputs, botIdOf, type Hex, isWild, lookup, type Verdict } from "#rules";
import { type ArenaLeague, useArena } from "../chain/arena.ts";
import { useBots } from "../chain/bots.ts";
import { isAboutBattle } from "../chain/events.ts";
import { useChainRead } from "../chain/reads.ts";
import { useTicketIn } from "../results/MyBattles.tsx";
import { locksItsBots } from "../results/summary.ts";
import { type Site, useSite } from "../site/site.ts";
import { usePlayer } from "../wallet/player.tsx";
import { describes, type Lineup, type Ownership, type Seat, seatsOf } from "./seats.ts";

export function useBattle(id: number): UseQueryResult<Battle> {
  return useChainRead({
    key: ["battle", id],
    read: async (atBlock) => lookup(await readBattles(atBlock, [id]), 0, "battle"),
    isChangedBy: (event) => isAboutBattle(event, id),
  });
}

async function readLineup(site: Site, battle: Battle, { league }: ArenaLeague): Promise<Lineup> {
  const { echo, seed } = battle;
  if (!echo || !seed || !league) return { inputs: await readBattleInputs(site, battle), origins: echo?.origins };
  const draws = await drawEchoBattles(site, [{ battle: { ...battle, echo }, rules: league, seed }]);
  const { inputs, echoes } = lookup(draws, 0, "draw");
  return { inputs, origins: echoes.map((drawn) => drawn?.battle) };
}

/** Who met, from the chain itself. The page draws an echo battle's rivals on its own, once it has a result. */
export function useLineup(battle: Battle, listing: ArenaLeague): UseQueryResult<Lineup> {
  const site = useSite();
  return useQuery({
    queryKey: ["lineup", battle.id, battle.startedAt, battle.echo && battle.seed],
    queryFn: () => readLineup(site, battle, listing),
    enabled: !battle.echo || !!battle.result,
    staleTime: Infinity,
  });
}

/** Each entrant with its owner. An echo battle with no result has only its ticket. */
export function useSeats(battle: Battle, lineup: Lineup | undefined, indexed: ApiAnyBattle | undefined): Seat[] {
  const player = usePlayer();
  const ticket = useTicketIn(player)(battle);
  const locked = locksItsBots(battle, useArena().time);
  const entrants = lineup?.inputs.entrants ?? (battle.echo && !battle.result ? [battle.echo.ticket] : []);
  const centers = entrants.map(({ squad }) => squad[0]).filter((bot) => !isWild(bot));
  const bots = useBots([...new Set(centers.map(botIdOf))]).data ?? [];
  const sendersIn = (told: ApiAnyBattle): Ownership["senders"] =>
    told.inputs ? (lineup && describes(told, lineup) ? told.owners : undefined) : [told.echo.owner];
  return seatsOf(entrants, lineup?.origins, {
    bots,
    locked,
    remembered: player && ticket ? { player, ticket } : undefined,
    senders: indexed && sendersIn(indexed),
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
    queryKey: ["verdict", referee, seed, inputs],
    queryFn: () => own ?? askReferee(site, referee, inputs, seed),
    staleTime: Infinity,
    retry: true,
  }).data;
}
