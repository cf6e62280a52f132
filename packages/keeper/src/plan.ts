import { type Address, formatEther } from "viem";
import {
  type Battle,
  type Deployment,
  echoStartTimes,
  ether,
  isServed,
  type Keeper,
  type Overview,
  type QueuedTicket,
  timeOfRound,
  unservedAdvice,
} from "#client";
import { bisect, lookup, matchTickets } from "#rules";
import { MEMORY_SECONDS, presentTime } from "./head.ts";
import type { Problem } from "./problems.ts";

/** The arena in one block. */
export interface ArenaState {
  readonly deployment: Pick<Deployment, "parameters" | "drand">;
  readonly overview: Pick<Overview, "time" | "paused" | "leagues">;
  /** Oldest first. */
  readonly queue: readonly QueuedTicket[];
  readonly open: readonly Battle[];
}

/** That block, as one key sees it. */
export interface Situation extends ArenaState {
  readonly address: Address;
  readonly keeper: Keeper;
  /** Seconds by which the chain's clock is behind real time. */
  readonly lag: number;
}

/** The four tickets of a live battle, or the one that fights echoes. */
export type PlannedStart = readonly [QueuedTicket, ...QueuedTicket[]];

export interface Plan {
  readonly starts: readonly PlannedStart[];
  /** Battles whose round should be out, in the order of their rounds. */
  readonly settle: readonly Battle[];
  /** Why nothing may start now, if that is so. */
  readonly hold: string | undefined;
  /** The chain time at which the next open battle can be settled. */
  readonly nextAt: number | undefined;
  readonly problems: readonly Problem[];
}

export function servesLeague({ leagues }: ArenaState["overview"], league: number): boolean {
  return isServed(lookup(leagues, league, "league"));
}

export function hasWork({ settle, starts }: Plan): boolean {
  return settle.length + starts.length > 0;
}

/** The same plan, with nothing to start. `hold` completes "It could start, but …". */
export function held(plan: Plan, hold: string, ...problems: Problem[]): Plan {
  return { ...plan, starts: [], hold, problems: [...plan.problems, ...problems] };
}

/** A live foursome comes first, so a ticket meets echoes only if it has no rivals. */
function startsAt(
  now: number,
  queue: readonly QueuedTicket[],
  { parameters: { spreadStep } }: ArenaState["deployment"],
  mayFightEchoes: (ticket: QueuedTicket) => boolean,
): PlannedStart[] {
  const entered = queue.filter(({ enteredAt, graceFrom = enteredAt }) => graceFrom <= now);
  const foursomes = matchTickets(entered, { now, spreadStep });
  const matched = new Set(foursomes.flat());
  const alone = queue.filter((ticket) => !matched.has(ticket) && mayFightEchoes(ticket));
  return [...foursomes, ...alone.map((ticket) => [ticket] as const)];
}

/** All that a keeper should do now. It is a pure function of one block. */
export function planOf(situation: Situation): Plan {
  const { deployment, overview, queue, open } = situation;
  const served = ({ league }: { league: number }): boolean => servesLeague(overview, league);
  const problems = unknownLeagues(situation);
  const unfit = roleProblem(situation);
  if (unfit) {
    const hold = "this key may not act as a keeper";
    return { settle: [], starts: [], hold, nextAt: undefined, problems: [unfit, ...problems] };
  }

  const dueAt = ({ round }: Battle): number => timeOfRound(deployment.drand, round);
  // A battle that no keeper started has a later round than its place among the ids suggests.
  const battles = open.filter(served).sort((a, b) => a.round - b.round);
  const settle = battles.filter((battle) => dueAt(battle) <= presentTime(situation));
  const next = battles[settle.length];
  const mayFightEchoes = (ticket: QueuedTicket): boolean =>
    echoStartTimes(ticket, deployment).byKeeper <= overview.time;
  const starts = startsAt(overview.time, queue.filter(served), deployment, mayFightEchoes);
  const plan = { settle, starts, hold: undefined, nextAt: next && dueAt(next), problems };
  if (overview.paused) return held(plan, "the arena is paused");
  const late = starts.length > 0 && lagProblem(situation);
  return late ? held(plan, "the chain's clock lags", late) : plan;
}

/** The first time at which a ticket could start, or the end of the keeper's memory. Time only brings starts. */
function quietUntil(situation: Situation): number {
  const hasStartsAt = (time: number): boolean =>
    planOf({ ...situation, overview: { ...situation.overview, time }, open: [], lag: 0 }).starts.length > 0;
  const [now, late] = [situation.overview.time, situation.overview.time + MEMORY_SECONDS];
  return hasStartsAt(late) ? bisect(now, late, hasStartsAt) : late;
}

/** Tells whether the same arena has work at a later time. Only its first answer costs more for a longer queue. */
export function lookoutFor(situation: Situation): (later: Pick<Situation, "overview" | "lag">) => boolean {
  let until: number | undefined;
  return ({ overview, lag }) => {
    until ??= quietUntil(situation);
    return hasWork(planOf({ ...situation, overview, lag, queue: overview.time < until ? [] : situation.queue }));
  };
}

/** What keepers have left undone for the whole grace period. */
export function overdueWork({ deployment, overview: { time, paused }, queue, open }: ArenaState): {
  readonly starts: readonly PlannedStart[];
  readonly battles: readonly Battle[];
} {
  const then = time - deployment.parameters.gracePeriod;
  const battles = open.filter(({ round }) => timeOfRound(deployment.drand, round) <= then);
  const mayFightEchoes = (ticket: QueuedTicket): boolean => echoStartTimes(ticket, deployment).byAnyone <= time;
  // By the spreads of that time: a foursome whose spreads have only just met is not late, however old its tickets.
  return { starts: paused ? [] : startsAt(then, queue, deployment, mayFightEchoes), battles };
}

type Role = Pick<Situation, "address" | "keeper" | "deployment">;

export function roleProblem({ address, keeper, deployment }: Role): Problem | undefined {
  if (!keeper.admitted) {
    return {
      code: "not-keeper",
      message: `${address} is not an admitted keeper, or was suspended, so it only watches. The admin can admit it: see "arena admin --help".`,
    };
  }
  const { bond } = deployment.parameters;
  if (keeper.bond >= bond) return undefined;
  return {
    code: "small-bond",
    message: `${address} has a bond of ${ether(keeper.bond)} and needs ${formatEther(bond)}, so it only watches. Post the rest: see "arena admin --help".`,
  };
}

/** A start is bound to the round one margin after its block's time. A third of that is kept for the way to the block. */
export function lagProblem({ lag, deployment }: Pick<Situation, "lag" | "deployment">): Problem | undefined {
  if (3 * lag <= 2 * deployment.parameters.margin) return undefined;
  return {
    code: "clock-lag",
    message: `The chain's clock is ${lag} s behind this machine's, so a new battle's or cup's round could be public already. Nothing starts until they agree. Check the node and this machine's clock.`,
  };
}

/** Only warnings, since players can leave or resolve without a keeper. Closing the league ends them. */
function unknownLeagues({ overview, queue, open }: Situation): Problem[] {
  return overview.leagues
    .filter((listing) => !isServed(listing) && (listing.open || listing.opensAt))
    .map((listing) => {
      const count = (items: readonly { league: number }[]): number =>
        items.filter(({ league }) => league === listing.id).length;
      const left = `Tickets left waiting: ${count(queue)}. Battles left open: ${count(open)}.`;
      const message = `${unservedAdvice(listing)} ${left} The admin can end this with "arena admin league close ${listing.id}".`;
      return { code: "idle-unknown-league", subject: listing.id, message };
    });
}
