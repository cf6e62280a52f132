import { type Deployment, echoStartTimes, type QueuedTicket, unattendedFoursome } from "#client";
import { type Wait, waitOf, waitsForLiveRivals } from "#rules";
import type { OwnBattle } from "../results/own.ts";
import { counted, duration } from "../ui/format.ts";

/** What a waiting ticket says. */
export interface TicketNews {
  readonly text: string;
  /** What happens by the clock, if nothing else does first. */
  readonly countdown?: string;
  /** The tickets of the battle that its owner may start, since no keeper has. */
  readonly unattended?: readonly QueuedTicket[];
}

function describeWait(wait: Wait, now: number): string {
  switch (wait.for) {
    case "owners":
      return `Waiting for ${counted(wait.missing, "more player")}.`;
    case "spreads":
      return `Rivals are here, but not of its weight. Their spreads will meet in ${duration(wait.until - now)}.`;
    case "keeper":
      return "Rivals found. Waiting for a keeper to start the battle.";
  }
}

function noKeeperFor(battle: string): string {
  return `No keeper has come. You can start its battle against ${battle} yourself.`;
}

export function newsOfTicket(
  ticket: QueuedTicket,
  queue: readonly QueuedTicket[],
  now: number,
  deployment: Pick<Deployment, "parameters">,
): TicketNews {
  const { parameters } = deployment;
  const live = waitsForLiveRivals(ticket);
  const { byKeeper, byAnyone } = echoStartTimes(ticket, deployment);

  const foursome = unattendedFoursome(ticket, queue, now, deployment);
  if (foursome) return { text: noKeeperFor("live rivals"), unattended: foursome };
  if (now >= byAnyone) return { text: noKeeperFor("echoes"), unattended: [ticket] };

  const wait = live ? waitOf(ticket, queue, { now, spreadStep: parameters.spreadStep }) : undefined;
  if (wait && (now < byKeeper || wait.for === "keeper")) {
    const text = describeWait(wait, now);
    const counting = now < byKeeper && byKeeper < Infinity;
    return counting ? { text, countdown: `Otherwise, echoes in ${duration(byKeeper - now)}.` } : { text };
  }
  return {
    text: `${live ? "No live rivals came. " : ""}Waiting for a keeper to start its battle against echoes.`,
    countdown: `If none comes, you can start it in ${duration(byAnyone - now)}.`,
  };
}

/** As many of a player's tickets as can start together. No rival is in two battles: a later ticket looks among the rest. */
export function unattendedStarts(
  mine: readonly QueuedTicket[],
  queue: readonly QueuedTicket[],
  now: number,
  deployment: Pick<Deployment, "parameters">,
): { readonly ticket: QueuedTicket; readonly tickets: readonly QueuedTicket[] }[] {
  let rest = queue;
  return mine.flatMap((ticket) => {
    const tickets = newsOfTicket(ticket, rest, now, deployment).unattended;
    if (!tickets) return [];
    rest = rest.filter((other) => !tickets.includes(other));
    return [{ ticket, tickets }];
  });
}

/** A ticket's group follows from its bots' records, so it would tell how they did in these battles. */
export function wouldTell({ squad }: QueuedTicket, unwatched: readonly OwnBattle[]): boolean {
  return unwatched.some(({ result, bots }) => result && squad.some(({ id }) => bots.includes(id)));
}
