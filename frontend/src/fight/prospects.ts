import { useMemo } from "react";
import { type Bot, fighterOf, isReady, type QueuedTicket } from "#client";
import { classOf, type Entrant, groupOf, type Opposition, weightOf } from "#rules";
import { useNow } from "../chain/arena.ts";
import type { Contest } from "../odds/jobs.ts";
import { liveRivalsOf, startingSoon, usePools, useStrangers } from "../odds/opposition.ts";
import { type Meeting, meetingOf } from "../odds/rivals.ts";
import { useSimulation } from "../odds/useSimulation.ts";
import { useSite } from "../site/site.ts";
import { candidatesOf, type Seats, type Squad } from "./lineup.ts";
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
  { player, leagueId }: Entering,
  tactics: Tactics,
  queue: readonly QueuedTicket[],
): Prospects {
  const { deployment, can } = useSite();
  const { parameters } = deployment;
  const patience = can.fightEchoes ? parameters.patience : Infinity;
  const now = useNow();
  const clock = { now, spreadStep: parameters.spreadStep };
  return {
    entrantOf: ([center, ...wings]) => ({
      squad: [fighterOf(center, now, parameters), ...wings.map((wing) => fighterOf(wing, now, parameters))],
      tactics: tactics.of(center.id),
    }),
    meetingOf: (squad) =>
      meetingOf({ league: leagueId, owner: player, group: groupOfSquad(squad) }, queue, clock, patience),
  };
}

/** The same list for as long as the same bots are ready, since the search for lineups is too slow for every second. */
export function useReadyBots(bots: readonly Bot[]): readonly Bot[] {
  const now = useNow();
  const lastReadyAt = bots.reduce((latest, bot) => (isReady(bot, now) ? Math.max(latest, bot.readyAt) : latest), 0);
  return useMemo(() => bots.filter((bot) => isReady(bot, lastReadyAt)), [bots, lastReadyAt]);
}

/**
 * The ready squads, with the best odds first, in the battle that Start is likeliest to give each: live where rivals are
 * ready or there are no echoes, and else against echoes. It is missing until all these squads have been compared.
 */
export function useRanking(
  entering: Entering,
  ready: readonly Bot[],
  prospects: Prospects,
): readonly Seats[] | undefined {
  const { player, leagueId, league } = entering;
  const { can } = useSite();
  const now = useNow();
  const candidates = useMemo(() => candidatesOf(league, ready), [league, ready]);
  const pools = usePools(leagueId, candidates.map(classOf));
  const strangers = useStrangers(player);

  function oppositionOf(squad: Squad): Opposition | undefined {
    const meeting = prospects.meetingOf(squad);
    if (meeting.ready) return liveRivalsOf(meeting.rivals, []);
    if (can.fightEchoes) return pools.data?.[classOf(squad)];
    return strangers.data && liveRivalsOf(meeting.rivals, strangers.data.bots);
  }

  const alike = [...Map.groupBy(candidates, (squad) => `${groupOfSquad(squad)}/${classOf(squad)}`).values()];
  const contests = alike.flatMap((squads): Contest[] => {
    const against = squads[0] && oppositionOf(squads[0]);
    return against ? [{ against, tickets: squads.map((squad) => startingSoon(prospects.entrantOf(squad), now)) }] : [];
  });
  const comparable = candidates.length > 1 && contests.length === alike.length;
  const { answer, error } = useSimulation("ranking", comparable ? { rules: league.rules, contests } : undefined);

  const unranked = candidates.map((squad) => squad.map(({ id }) => id));
  // The last answer serves on when a bot has left, so that the form keeps its shape as a ticket enters.
  const present = new Set(unranked.map(String));
  const ranked = answer?.filter((seats) => present.has(String(seats))) ?? [];
  if (ranked.length === unranked.length) return ranked;
  // Odds that cannot be had must not keep anybody out.
  return candidates.length <= 1 || error || pools.error || strangers.error ? unranked : undefined;
}
