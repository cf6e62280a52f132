import {
  defaultTactics,
  type Entrant,
  type Fighter,
  FOURSOME,
  type League,
  matchTickets,
  oldestFirst,
  type QueueClock,
  spreadOf,
  type Ticket,
} from "#rules";

/** A full squad for the league, with the default tactics. The center's seat is 0. */
export function madeUpEntrant(league: League, fighterAt: (seat: number) => Fighter): Entrant {
  const wings = Array.from({ length: league.squadSize - 1 }, (_, wing) => fighterAt(wing + 1));
  return { squad: [fighterAt(0), ...wings], tactics: defaultTactics(league) };
}

export const RIVALS = FOURSOME - 1;

/** Whom a ticket would meet in the live queue. */
export interface Meeting<Waiting> {
  /** Up to three. */
  readonly rivals: readonly Waiting[];
  /** A keeper would start the four of them at once. */
  readonly ready: boolean;
}

/**
 * The foursome that a keeper would give a new ticket. Failing that, the tickets that are not about to leave and that its
 * spread reaches within its patience: the nearest, then the oldest, one for each other owner.
 */
export function meetingOf<Waiting extends Ticket>(
  { league, owner, group }: Pick<Ticket, "league" | "owner" | "group">,
  queue: readonly Waiting[],
  clock: QueueClock,
  patience = Infinity,
): Meeting<Waiting> {
  const newcomer: Ticket = { id: Number.MAX_SAFE_INTEGER, league, owner, group, enteredAt: clock.now };
  const foursomes = matchTickets([...queue, newcomer], clock);
  const own = foursomes.find((foursome) => foursome.includes(newcomer));
  if (own) return { rivals: queue.filter((ticket) => own.includes(ticket)), ready: true };

  const leaving = new Set(foursomes.flat());
  const atLast = { ...clock, now: clock.now + patience };
  const reach = spreadOf(newcomer, atLast);
  const inReach = (ticket: Ticket): boolean => {
    const { low, high } = spreadOf(ticket, atLast);
    return low <= reach.high && high >= reach.low;
  };
  const distance = (ticket: Ticket): number => Math.abs(ticket.group - group);
  const nearest = queue
    .filter((ticket) => ticket.league === league && ticket.owner !== owner && !leaving.has(ticket) && inReach(ticket))
    .sort((a, b) => distance(a) - distance(b) || oldestFirst(a, b));
  const byOwner = [...Map.groupBy(nearest, (ticket) => ticket.owner).values()];
  return { rivals: byOwner.slice(0, RIVALS).flatMap((tickets) => tickets.slice(0, 1)), ready: false };
}

export function randomDraw(): number {
  return Math.floor(Math.random() * 2 ** 32);
}
