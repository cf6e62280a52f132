import type { Address } from "viem";
import type { QueuedTicket } from "#client";
import { type Entrant, type Fighter, type League, oldestFirst, starterTraits } from "#rules";
import { defaultTactics } from "./tactics.ts";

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

/** Plain starters, to fill a place for which nobody waits yet. */
export function standIn(league: League, place: number, bornAt: number): Entrant {
  const starter = (seat: number): Fighter => {
    const id = place * league.squadSize + seat + 1;
    return { ...starterTraits(id), id, bornAt, heat: 0 };
  };
  const wings = Array.from({ length: league.squadSize - 1 }, (_, wing) => starter(wing + 1));
  return { squad: [starter(0), ...wings], tactics: defaultTactics(league) };
}
