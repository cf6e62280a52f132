import type { Address } from "viem";
import type { Deployment } from "../deployment.ts";
import { timeOfRound } from "../drand/chain.ts";
import { type Cup, entryOf } from "./cup.ts";

/** A cup can be called off once a round that it needs is this late. */
export const CUP_GIVE_UP_SECONDS = 30 * 24 * 3600;

/**
 * - `entering`: it takes entries.
 * - `sealed`: entries have closed, and only their entrants can open them yet.
 * - `opening`: the timelock's round is due, so anyone can.
 * - `drawing`: opening has ended, and the seed's round is not bound.
 * - `judging`: it is bound. The fights follow as soon as that round is out.
 */
export const CUP_STAGES = ["entering", "sealed", "opening", "drawing", "judging", "won", "called-off"] as const;
export type CupStageName = (typeof CUP_STAGES)[number];

export interface CupStep {
  readonly kind: "open" | "draw" | "judge" | "call-off";
  /** The drand round that it needs. */
  readonly round: number | undefined;
  /** From when a keeper takes it. Nothing for a call-off, which is unpaid, and left to those whose money it frees. */
  readonly keeperFrom: number | undefined;
  readonly anyoneFrom: number;
  /** From when keepers count as having left it, so that a watcher or the page should step in. */
  readonly overdueFrom: number;
}

export type CallOffReason = "too-few-entries" | "cancelled" | "no-legal-entry" | "no-round";

export interface CupStage {
  readonly name: CupStageName;
  /** When the time alone will end this stage. */
  readonly until: number | undefined;
  /** The next step, whose time may not have come. */
  readonly step: CupStep | undefined;
  /** From when anyone may call the cup off, unless the step's round is recorded by then. */
  readonly giveUpAt: number | undefined;
  readonly calledOff: CallOffReason | undefined;
}

type Timed = Pick<Deployment, "parameters" | "drand">;

function stageNamed(name: CupStageName, more: Partial<CupStage> = {}): CupStage {
  return { name, until: undefined, step: undefined, giveUpAt: undefined, calledOff: undefined, ...more };
}

function reasonOf({ entries, drawn, seedRound, closesAt, endedAt = closesAt }: Cup): CallOffReason {
  if (entries.length < 2) return endedAt < closesAt ? "cancelled" : "too-few-entries";
  return drawn && seedRound === undefined ? "no-legal-entry" : "no-round";
}

function stepAtRound({ drand, parameters }: Timed, kind: "open" | "judge", round: number): CupStep {
  const from = timeOfRound(drand, round);
  return { kind, round, keeperFrom: from, anyoneFrom: from, overdueFrom: from + parameters.gracePeriod };
}

function drawStep({ parameters }: Timed, { entries }: Cup, endedAt: number): CupStep {
  const overdueFrom = endedAt + parameters.gracePeriod;
  const hasFights = entries.filter(({ state }) => state === "legal").length >= 2;
  return {
    kind: "draw",
    round: undefined,
    keeperFrom: endedAt,
    anyoneFrom: hasFights ? overdueFrom : endedAt,
    overdueFrom,
  };
}

function isClosed({ closesAt, entries, places }: Cup, now: number): boolean {
  return now >= closesAt || entries.length === places;
}

/** Where a cup stands at this time of the chain, and what is to be done next. */
export function cupStageOf(deployment: Timed, cup: Cup, now: number): CupStage {
  const { status, closesAt, entries, openingEndsAt, seedRound } = cup;
  if (status === "won") return stageNamed("won");
  if (status === "called-off") return stageNamed("called-off", { calledOff: reasonOf(cup) });
  if (seedRound !== undefined) {
    const step = stepAtRound(deployment, "judge", seedRound);
    return stageNamed("judging", { step, giveUpAt: cup.seed ? undefined : step.anyoneFrom + CUP_GIVE_UP_SECONDS });
  }

  const step = stepAtRound(deployment, "open", cup.timelockRound);
  if (!isClosed(cup, now))
    return stageNamed("entering", { until: closesAt, step: entries.length < 2 ? undefined : step });
  if (entries.length < 2) {
    const times = { keeperFrom: undefined, anyoneFrom: closesAt, overdueFrom: closesAt };
    return stageNamed("called-off", {
      calledOff: reasonOf(cup),
      step: { kind: "call-off", round: undefined, ...times },
    });
  }
  if (openingEndsAt === undefined) {
    const waiting = { step, giveUpAt: step.anyoneFrom + CUP_GIVE_UP_SECONDS };
    return now < step.anyoneFrom
      ? stageNamed("sealed", { ...waiting, until: step.anyoneFrom })
      : stageNamed("opening", waiting);
  }
  if (now >= openingEndsAt) return stageNamed("drawing", { step: drawStep(deployment, cup, openingEndsAt) });
  // The time is running with entries still sealed. Whoever started it may have left them on purpose.
  return stageNamed("opening", { until: openingEndsAt, step: { ...step, overdueFrom: step.anyoneFrom } });
}

/** What one account may do about its own part in a cup. A pause, which stops entering, is not known here. */
export interface CupRights {
  /** Nothing if it may enter. For a cup with a link, that takes the link's secret. */
  readonly barred: "closed" | "full" | "entered" | "not-invited" | undefined;
  /** It may change its entry, or leave. */
  readonly change: boolean;
  readonly openOwn: boolean;
  /** It is the host, and nobody else is entered. */
  readonly cancel: boolean;
}

export function cupRightsOf(deployment: Timed, cup: Cup, account: Address, now: number): CupRights {
  const { name } = cupStageOf(deployment, cup, now);
  const is = (other: Address): boolean => other.toLowerCase() === account.toLowerCase();
  const own = entryOf(cup, account);
  const barred = (): CupRights["barred"] => {
    if (own) return "entered";
    if (name !== "entering") return cup.entries.length === cup.places ? "full" : "closed";
    return cup.guests.length === 0 || cup.guests.some(is) ? undefined : "not-invited";
  };
  return {
    barred: barred(),
    change: name === "entering" && own !== undefined,
    openOwn: (name === "sealed" || name === "opening") && own?.state === "sealed",
    cancel: name === "entering" && is(cup.host) && cup.entries.every(({ entrant }) => is(entrant)),
  };
}
