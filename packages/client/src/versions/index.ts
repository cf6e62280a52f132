import { type Four, foursomeWith, lookup, type Ticket } from "#rules";
import { type Connection, type Target, targetOf, type Views, viewsOf } from "../connection.ts";
import type { Deployment } from "../deployment.ts";
import type { arenaAbi, lensAbi } from "../generated/abis.ts";
import type { Abilities } from "../model/arena.ts";
import type { EchoStartTimes, QueuedTicket } from "../model/ticket.ts";
import { version1 } from "./version-1.ts";
import { version2 } from "./version-2.ts";
import { version3 } from "./version-3.ts";
import type { GasFigures, Version } from "./version.ts";

const VERSIONS: readonly Version[] = [version1, version2, version3];

type Versioned = Pick<Deployment, "parameters">;

/** Only the client calls this. Everything else asks what an arena can do. */
export function versionOf({ parameters }: Versioned): Version {
  return lookup(VERSIONS, parameters.version - 1, "version of the contracts");
}

export function abilitiesOf(deployment: Versioned): Abilities {
  return versionOf(deployment).can;
}

/** What a successor would mend in this arena. For the newest version there is nothing. */
export function mendedBySuccessor(deployment: Versioned): readonly string[] {
  return versionOf(deployment).mendedSince;
}

export function gasFiguresOf(deployment: Versioned): GasFigures {
  return versionOf(deployment).gas;
}

/** For a view that means the same in each version that has it. The ABI is the arena's own, with the newest's type. */
export function onArena(at: Connection): Target<typeof arenaAbi> {
  return targetOf("arena", versionOf(at.deployment).arenaAbi as typeof arenaAbi, at);
}

export const arenaView: Views<typeof arenaAbi> = viewsOf(onArena);
export const lensView: Views<typeof lensAbi> = viewsOf((at) =>
  targetOf("lens", versionOf(at.deployment).lensAbi as typeof lensAbi, at),
);

export function echoStartTimes(ticket: QueuedTicket, deployment: Versioned): EchoStartTimes {
  return versionOf(deployment).echoStartTimes(ticket, deployment.parameters);
}

/** A foursome with this ticket that anyone may start, because keepers have left it for the grace period. */
export function unattendedFoursome<Waiting extends Ticket & Pick<QueuedTicket, "graceFrom">>(
  ticket: Waiting,
  queue: readonly Waiting[],
  now: number,
  deployment: Versioned,
): Four<Waiting> | undefined {
  const { parameters } = deployment;
  const isOverdue = ({ enteredAt, graceFrom = enteredAt }: Waiting): boolean =>
    now - graceFrom >= parameters.gracePeriod;
  const clock = { now: versionOf(deployment).strangersClock(now, parameters), spreadStep: parameters.spreadStep };
  return isOverdue(ticket) ? foursomeWith(ticket, queue.filter(isOverdue), clock) : undefined;
}
