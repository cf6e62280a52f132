import {
  type Battle,
  type Deployment,
  echoStartTimes,
  resolvableAt,
  timeOfRound,
  unattendedFoursome,
  type WaitingTicket,
} from "#client";
import { type Four, type Wait, waitOf } from "#rules";
import { counted, duration } from "../ui/format.ts";

export function waitsForLiveRivals({ mode }: Pick<WaitingTicket, "mode">): boolean {
  return mode !== "now";
}

/** What a waiting ticket says. */
export interface TicketNews {
  readonly text: string;
  /** What happens by the clock, if nothing else does first. */
  readonly countdown?: string;
  /** The battle that its owner may start, since no keeper has. */
  readonly unattended?: Four<WaitingTicket> | "echoes";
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
  return `No keeper has come. Start its battle against ${battle} yourself, and earn part of a keeper's pay.`;
}

export function newsOfTicket(
  ticket: WaitingTicket,
  waiting: readonly WaitingTicket[],
  now: number,
  deployment: Pick<Deployment, "parameters" | "extras">,
): TicketNews {
  const { parameters } = deployment;
  const queue = waiting.filter(waitsForLiveRivals);
  const live = waitsForLiveRivals(ticket);
  const { byKeeper, byAnyone } = echoStartTimes(ticket, deployment);

  const foursome = live ? unattendedFoursome(ticket, queue, now, parameters) : undefined;
  if (foursome) return { text: noKeeperFor("live rivals"), unattended: foursome };
  if (now >= byAnyone) return { text: noKeeperFor("echoes"), unattended: "echoes" };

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

/** The Referee can decide a battle only once its round is out, which is later for one that a stranger started. */
export function needsResolve(battle: Battle, now: number, { parameters, drand }: Deployment): boolean {
  return now >= Math.max(resolvableAt(battle, parameters), timeOfRound(drand, battle.round));
}
