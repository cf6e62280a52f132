import { type Four, foursomeWith, type Ticket } from "#rules";
import type { Deployment } from "./deployment.ts";
import type { EchoStartTimes, QueuedTicket } from "./model/ticket.ts";
import { versionOf } from "./versions/index.ts";

export function echoStartTimes(ticket: QueuedTicket, deployment: Pick<Deployment, "parameters">): EchoStartTimes {
  return versionOf(deployment).echoStartTimes(ticket, deployment.parameters);
}

/** A foursome with this ticket that anyone may start, because keepers have left it for the grace period. */
export function unattendedFoursome<Waiting extends Ticket & Pick<QueuedTicket, "graceFrom">>(
  ticket: Waiting,
  queue: readonly Waiting[],
  now: number,
  deployment: Pick<Deployment, "parameters">,
): Four<Waiting> | undefined {
  const { parameters } = deployment;
  const isOverdue = ({ enteredAt, graceFrom = enteredAt }: Waiting): boolean =>
    now - graceFrom >= parameters.gracePeriod;
  const clock = { now: versionOf(deployment).strangersClock(now, parameters), spreadStep: parameters.spreadStep };
  return isOverdue(ticket) ? foursomeWith(ticket, queue.filter(isOverdue), clock) : undefined;
}
