export const LOWEST_GROUP = -2;

/** The groups that a ticket will fight in, ends included. */
export interface Spread {
  readonly low: number;
  readonly high: number;
}

/** Whom a ticket will fight, in the order of the contract's `Mode`: live rivals, echoes if none come, or echoes at once. */
export const TICKET_MODES = ["live", "patient", "now"] as const;
export type TicketMode = (typeof TICKET_MODES)[number];

export interface Ticket {
  /** The id of its bot, or of its squad's center. */
  readonly id: number;
  readonly league: number;
  readonly owner: string;
  readonly group: number;
  readonly enteredAt: number;
  /** "live" unless it is named. */
  readonly mode?: TicketMode;
}

export function waitsForLiveRivals({ mode }: Pick<Ticket, "mode">): boolean {
  return mode !== "now";
}

/** The moment at which the queue is looked at, and the seconds of waiting that widen a spread by one group. */
export interface QueueClock {
  readonly now: number;
  readonly spreadStep: number;
}

/** The group of a ticket whose bots have these weights. */
export function groupOf(weights: readonly number[]): number {
  const total = weights.reduce((sum, weight) => sum + weight, 0);
  return Math.max(LOWEST_GROUP, Math.floor(total / (2 * weights.length)));
}

export function spreadOf(ticket: Pick<Ticket, "group" | "enteredAt">, { now, spreadStep }: QueueClock): Spread {
  const steps = Math.floor(Math.max(0, now - ticket.enteredAt) / spreadStep);
  return { low: Math.max(LOWEST_GROUP, ticket.group - steps), high: ticket.group + steps };
}

export function oldestFirst(a: Ticket, b: Ticket): number {
  return a.enteredAt - b.enteredAt || a.id - b.id;
}
