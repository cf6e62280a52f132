import { useMemo } from "react";
import { type BattleKind, type Bot, fighterOf, type QueuedTicket } from "#client";
import { classOf, type Echo, type Entrant, groupOf, type League, type Opposition, squadOf, weightOf } from "#rules";
import { useNow } from "../chain/arena.ts";
import type { Seats } from "../collection/seats.ts";
import type { Contest } from "../odds/jobs.ts";
import { liveRivalsOf, startingSoon, usePools, useStrangers } from "../odds/opposition.ts";
import { type Meeting, meetingOf } from "../odds/rivals.ts";
import { useSimulation } from "../odds/useSimulation.ts";
import { useSite } from "../site/site.ts";
import { candidatesOf, type Squad } from "./lineup.ts";
import type { Entering, Tactics } from "./picks.ts";

/** What a squad would be, and whom it would meet, if it entered now. */
export interface Prospects {
  readonly entrantOf: (squad: Squad) => Entrant;
  readonly meetingOf: (squad: Squad) => Meeting<QueuedTicket>;
}

function groupOfSquad(squad: Squad): number {
  return groupOf(squad.map(weightOf));
}

export function useProspects(
  { player, listing }: Entering,
  tactics: Tactics,
  queue: readonly QueuedTicket[],
): Prospects {
  const { deployment, can } = useSite();
  const { parameters } = deployment;
  const patience = can.fightEchoes ? parameters.patience : Infinity;
  const now = useNow();
  const clock = { now, spreadStep: parameters.spreadStep };
  return {
    entrantOf: (squad) => ({
      squad: squadOf(squad.map((bot) => fighterOf(bot, now, parameters))),
      tactics: tactics.of(squad[0].id),
    }),
    meetingOf: (squad) =>
      meetingOf({ league: listing.id, owner: player, group: groupOfSquad(squad) }, queue, clock, patience),
  };
}

interface Ranking {
  /** Ready squads, with the best odds first. It is missing until all have been compared. */
  readonly order?: readonly Seats[];
  /** Missing too if the odds cannot be had. The order is then by strength, so that nobody is kept out. */
  readonly best?: Seats;
}

interface Comparison {
  readonly league: League;
  /** The squads, in sets that would meet the same rivals. */
  readonly alike: readonly (readonly Squad[])[];
  readonly ticketOf: (squad: Squad) => Echo;
}

function useRanking(
  { league, alike, ticketOf }: Comparison,
  oppositionOf: (squad: Squad) => Opposition | undefined,
  hasFailed: boolean,
): Ranking {
  const contests = alike.flatMap((squads): Contest[] => {
    const against = squads[0] && oppositionOf(squads[0]);
    return against ? [{ against, tickets: squads.map(ticketOf) }] : [];
  });
  const unranked = alike.flat().map((squad) => squad.map(({ id }) => id));
  const comparable = unranked.length > 1 && contests.length === alike.length;
  const { answer, error } = useSimulation("ranking", comparable ? { rules: league.rules, contests } : undefined);

  // The last answer serves on when a bot has left, so that the form keeps its shape as a ticket enters.
  const present = new Set(unranked.map(String));
  const ranked = answer?.filter((seats) => present.has(String(seats))) ?? [];
  const order = unranked.length <= 1 ? unranked : ranked;
  if (order.length === unranked.length) return { order, best: order[0] };
  return error || hasFailed ? { order: unranked } : {};
}

/** The best bot for a live battle may be a poor one against echoes, so each kind has its own order. */
export interface Rankings extends Readonly<Record<BattleKind, Ranking>> {
  /** What Start is likeliest to give: a live battle if any rival is in reach or there are no echoes. */
  readonly likeliest: BattleKind;
}

export function useRankings(
  { player, listing }: Entering,
  league: League,
  ready: readonly Bot[],
  prospects: Prospects,
): Rankings {
  const { can } = useSite();
  const now = useNow();
  const candidates = useMemo(() => candidatesOf(league, ready), [league, ready]);
  const pools = usePools(
    listing.id,
    candidates.map((squad) => classOf(squad)),
  );
  const strangers = useStrangers(player);
  const alike = [...Map.groupBy(candidates, (squad) => `${groupOfSquad(squad)}/${classOf(squad)}`).values()];
  const comparison = { league, alike, ticketOf: (squad: Squad) => startingSoon(prospects.entrantOf(squad), now) };
  const rivalsOf = (squad: Squad | undefined): readonly QueuedTicket[] =>
    squad ? prospects.meetingOf(squad).rivals : [];

  const live = useRanking(
    comparison,
    (squad) => strangers.data && liveRivalsOf(rivalsOf(squad), strangers.data.bots),
    strangers.errorUpdateCount > 0 && !strangers.data,
  );
  const echo = useRanking(
    comparison,
    (squad) => (can.fightEchoes ? pools.data?.[classOf(squad)] : undefined),
    pools.errorUpdateCount > 0 && !pools.data,
  );
  const hasRivals = alike.some(([squad]) => rivalsOf(squad).length > 0);
  return { live, echo, likeliest: hasRivals || !can.fightEchoes ? "live" : "echo" };
}
