import { type Four, matchTickets, type Ticket } from "#rules";
import { type ArenaParameters, VOID_AFTER_SECONDS } from "./parameters.ts";

interface Started {
  readonly startedAt: number;
}

/** From then on, anyone may have the Referee decide an open battle. */
export function resolvableAt({ startedAt }: Started, { margin, gracePeriod }: ArenaParameters): number {
  return startedAt + margin + gracePeriod;
}

/** From then on, anyone may call an open battle off, with refunds. */
export function voidableAt({ startedAt }: Started): number {
  return startedAt + VOID_AFTER_SECONDS;
}

/** The foursomes that anyone may start, because each of their tickets has waited out the grace period. */
export function unattendedFoursomes<Waiting extends Ticket>(
  queue: readonly Waiting[],
  now: number,
  { gracePeriod, spreadStep }: ArenaParameters,
): Four<Waiting>[] {
  const overdue = queue.filter(({ enteredAt }) => now - enteredAt >= gracePeriod);
  return matchTickets(overdue, { now, spreadStep });
}
