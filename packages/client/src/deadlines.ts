import { type Four, foursomeWith, type Ticket } from "#rules";
import type { Deployment } from "./deployment.ts";
import { type ArenaParameters, VOID_AFTER_SECONDS } from "./parameters.ts";
import type { TicketMode } from "./words.ts";

interface Started {
  readonly startedAt: number;
}

/** From then on, anyone may have the Referee decide an open battle, once its round is out. */
export function resolvableAt({ startedAt }: Started, { margin, gracePeriod }: ArenaParameters): number {
  return startedAt + margin + gracePeriod;
}

/** From then on, anyone may call an open battle off, with refunds. */
export function voidableAt({ startedAt }: Started): number {
  return startedAt + VOID_AFTER_SECONDS;
}

/** From when a ticket can be started against echoes, by a keeper and by anyone. Never, for a live one. */
export function echoStartTimes(
  { mode, enteredAt }: { readonly mode: TicketMode; readonly enteredAt: number },
  { parameters, extras }: Pick<Deployment, "parameters" | "extras">,
): { readonly byKeeper: number; readonly byAnyone: number } {
  const byKeeper = mode === "live" || !extras ? Infinity : enteredAt + (mode === "now" ? 0 : extras.patience);
  return { byKeeper, byAnyone: Math.max(byKeeper, enteredAt + parameters.gracePeriod) };
}

/** A foursome with this ticket that anyone may start, because each of its tickets has waited out the grace period. */
export function unattendedFoursome<Waiting extends Ticket>(
  ticket: Waiting,
  queue: readonly Waiting[],
  now: number,
  { gracePeriod, spreadStep }: ArenaParameters,
): Four<Waiting> | undefined {
  const isOverdue = ({ enteredAt }: Ticket): boolean => now - enteredAt >= gracePeriod;
  return isOverdue(ticket) ? foursomeWith(ticket, queue.filter(isOverdue), { now, spreadStep }) : undefined;
}
