import type { Address } from "viem";
import type { QueuedTicket } from "#client";
import {
  DEFAULT_GAUNTLET_TACTICS,
  encodeTactics,
  type Entrant,
  type Fighter,
  gauntlet,
  type League,
  oldestFirst,
} from "#rules";

export function defaultTactics(league: League): number {
  return league === gauntlet ? encodeTactics(DEFAULT_GAUNTLET_TACTICS) : 0;
}

/** A full squad for the league, with the default tactics. The center's seat is 0. */
export function madeUpEntrant(league: League, fighterAt: (seat: number) => Fighter): Entrant {
  const wings = Array.from({ length: league.squadSize - 1 }, (_, wing) => fighterAt(wing + 1));
  return { squad: [fighterAt(0), ...wings], tactics: defaultTactics(league) };
}

export const RIVALS = 3;

/** The waiting tickets that one of this group is likeliest to meet: the nearest, then the oldest, one for each owner. */
export function likelyRivals(queue: readonly QueuedTicket[], player: Address, group: number): QueuedTicket[] {
  const distance = (ticket: QueuedTicket): number => Math.abs(ticket.group - group);
  const nearest = queue
    .filter(({ owner }) => owner !== player)
    .sort((a, b) => distance(a) - distance(b) || oldestFirst(a, b));
  return [...Map.groupBy(nearest, ({ owner }) => owner).values()]
    .slice(0, RIVALS)
    .flatMap((tickets) => tickets.slice(0, 1));
}
