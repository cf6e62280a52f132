import { type Address, formatEther } from "viem";
import {
  type Battle,
  type Deployment,
  echoStartTimes,
  type KeeperStanding,
  type Overview,
  timeOfRound,
  type WaitingTicket,
} from "#client";
import { type Four, leagueByRules, lookup, matchTickets } from "#rules";
import { presentTime } from "./head.ts";
import { type Problem, unknownRules } from "./problems.ts";

/** The arena in one block. */
export interface ArenaState {
  readonly deployment: Pick<Deployment, "parameters" | "extras" | "drand">;
  readonly overview: Pick<Overview, "time" | "paused" | "leagues">;
  /** The waiting tickets of every mode, oldest first. */
  readonly queue: readonly WaitingTicket[];
  /** Of both kinds. */
  readonly open: readonly Battle[];
}

/** That block, as one key sees it. */
export interface Situation extends ArenaState {
  readonly address: Address;
  readonly standing: KeeperStanding;
  /** Seconds by which the chain's clock is behind real time. */
  readonly lag: number;
}

export interface Starts {
  readonly foursomes: readonly Four<WaitingTicket>[];
  /** Tickets to start against echoes. */
  readonly echoTickets: readonly WaitingTicket[];
}

export interface Plan extends Starts {
  /** Battles whose round should be out, in the order of their rounds. */
  readonly settle: readonly Battle[];
  /** Why nothing may start now, if that is so. */
  readonly hold: string | undefined;
  /** The chain time at which the next open battle can be settled. */
  readonly nextAt: number | undefined;
  readonly problems: readonly Problem[];
}

const NO_STARTS: Starts = { foursomes: [], echoTickets: [] };

export function isKnown({ leagues }: ArenaState["overview"], league: number): boolean {
  return leagueByRules(lookup(leagues, league, "league").rules) !== undefined;
}

export function hasStarts({ foursomes, echoTickets }: Starts): boolean {
  return foursomes.length + echoTickets.length > 0;
}

export function hasWork(plan: Plan): boolean {
  return plan.settle.length > 0 || hasStarts(plan);
}

/** The same plan, with nothing to start. `hold` completes "It could start, but …". */
export function held(plan: Plan, hold: string, ...problems: Problem[]): Plan {
  return { ...plan, ...NO_STARTS, hold, problems: [...plan.problems, ...problems] };
}

export const isLive = ({ mode }: WaitingTicket): boolean => mode !== "now";

/** A live foursome comes first, so a ticket whose patience is over meets echoes only if it has no rivals. */
function startsAt(now: number, queue: readonly WaitingTicket[], deployment: ArenaState["deployment"]): Starts {
  const foursomes = matchTickets(queue.filter(isLive), { now, spreadStep: deployment.parameters.spreadStep });
  const matched = new Set(foursomes.flat());
  const echoTickets = queue.filter(
    (ticket) => !matched.has(ticket) && echoStartTimes(ticket, deployment).byKeeper <= now,
  );
  return { foursomes, echoTickets };
}

/** All that a keeper should do now. It is a pure function of one block. */
export function planOf(situation: Situation): Plan {
  const { deployment, overview, queue, open } = situation;
  const known = ({ league }: { league: number }): boolean => isKnown(overview, league);
  const problems = unknownLeagues(situation);
  const unfit = roleProblem(situation);
  if (unfit) {
    const hold = "this key may not act as a keeper";
    return { settle: [], ...NO_STARTS, hold, nextAt: undefined, problems: [unfit, ...problems] };
  }

  const dueAt = ({ round }: Battle): number => timeOfRound(deployment.drand, round);
  // An echo battle that no keeper started has a later round than its place among the ids suggests.
  const battles = open.filter(known).sort((a, b) => a.round - b.round);
  const settle = battles.filter((battle) => dueAt(battle) <= presentTime(situation));
  const next = battles[settle.length];
  const starts = startsAt(overview.time, queue.filter(known), deployment);
  const plan = { settle, ...starts, hold: undefined, nextAt: next && dueAt(next), problems };
  if (overview.paused) return held(plan, "the arena is paused");
  const late = hasStarts(plan) && lagProblem(situation);
  return late ? held(plan, "the chain's clock lags", late) : plan;
}

/** What keepers have left undone for the whole grace period. */
export function overdueWork({
  deployment,
  overview: { time, paused },
  queue,
  open,
}: Omit<ArenaState, "overview"> & { readonly overview: Pick<Overview, "time" | "paused"> }): Starts & {
  readonly battles: readonly Battle[];
} {
  const { gracePeriod, spreadStep } = deployment.parameters;
  const then = time - gracePeriod;
  const battles = open.filter(({ round }) => timeOfRound(deployment.drand, round) <= then);
  if (paused) return { ...NO_STARTS, battles };
  // By the spreads of that time: a foursome whose spreads have only just met is not late, however old its tickets.
  const waitingThen = queue.filter((ticket) => isLive(ticket) && ticket.enteredAt <= then);
  const foursomes = matchTickets(waitingThen, { now: then, spreadStep });
  const matched = new Set(foursomes.flat());
  const echoTickets = queue.filter(
    (ticket) => !matched.has(ticket) && echoStartTimes(ticket, deployment).byAnyone <= time,
  );
  return { foursomes, echoTickets, battles };
}

function roleProblem({ address, standing, deployment }: Situation): Problem | undefined {
  if (!standing.admitted) {
    return {
      code: "not-keeper",
      message: `${address} is not an admitted keeper, or was suspended, so it only watches. The admin can admit it: see "arena admin --help".`,
    };
  }
  const { bond } = deployment.parameters;
  if (standing.bond >= bond) return undefined;
  return {
    code: "small-bond",
    message: `${address} has a bond of ${formatEther(standing.bond)} ETH and needs ${formatEther(bond)}, so it only watches. Post the rest: see "arena admin --help".`,
  };
}

/** A start is bound to the round one margin after its block's time. A third of that is kept for the way to the block. */
function lagProblem({ lag, deployment }: Situation): Problem | undefined {
  if (3 * lag <= 2 * deployment.parameters.margin) return undefined;
  return {
    code: "clock-lag",
    message: `The chain's clock is ${lag} s behind this machine's, so a new battle's round could be public already. Nothing starts until they agree. Check the node and this machine's clock.`,
  };
}

function unknownLeagues({ overview, queue, open }: Situation): Problem[] {
  return overview.leagues
    .filter(({ id }) => !isKnown(overview, id))
    .flatMap((listing): Problem[] => {
      const { id, open: takesEntries } = listing;
      const count = (items: readonly { league: number }[]): number =>
        items.filter(({ league }) => league === id).length;
      const [tickets, battles] = [count(queue), count(open)];
      const message = unknownRules(listing);
      if (tickets + battles === 0) return takesEntries ? [{ code: "idle-unknown-league", subject: id, message }] : [];
      return [
        {
          code: "unknown-league",
          subject: id,
          message: `${message} Tickets waiting: ${tickets}. Battles open: ${battles}.`,
        },
      ];
    });
}
