import { type Address, formatEther } from "viem";
import {
  type Deployment,
  type KeeperStanding,
  type LiveBattle,
  type Overview,
  type QueuedTicket,
  timeOfRound,
} from "#client";
import { type Four, leagueByRules, lookup, matchTickets, waitOf } from "#rules";
import { presentTime } from "./head.ts";
import { type Problem, unknownRules } from "./problems.ts";

/** The arena in one block, as one key sees it. */
export interface Situation {
  readonly deployment: Pick<Deployment, "parameters" | "drand">;
  readonly overview: Pick<Overview, "time" | "paused" | "leagues">;
  readonly address: Address;
  readonly standing: KeeperStanding;
  readonly queue: readonly QueuedTicket[];
  readonly open: readonly LiveBattle[];
  /** Seconds by which the chain's clock is behind real time. */
  readonly lag: number;
}

export interface Plan {
  /** Battles whose round should be out, oldest first. */
  readonly settle: readonly LiveBattle[];
  readonly start: readonly Four<QueuedTicket>[];
  /** Why nothing may start now, if that is so. */
  readonly hold: string | undefined;
  /** The chain time at which the next open battle can be settled. */
  readonly nextAt: number | undefined;
  readonly problems: readonly Problem[];
}

export function isKnown({ leagues }: Situation["overview"], league: number): boolean {
  return leagueByRules(lookup(leagues, league, "league").rules) !== undefined;
}

/** All that a keeper should do now. It is a pure function of one block. */
export function planOf(situation: Situation): Plan {
  const { deployment, overview, queue, open } = situation;
  const known = ({ league }: { league: number }): boolean => isKnown(overview, league);
  const problems = unknownLeagues(situation);
  const unfit = roleProblem(situation);
  if (unfit) {
    const hold = "this key may not act as a keeper";
    return { settle: [], start: [], hold, nextAt: undefined, problems: [unfit, ...problems] };
  }

  const dueAt = ({ round }: LiveBattle): number => timeOfRound(deployment.drand, round);
  const battles = open.filter(known);
  const settle = battles.filter((battle) => dueAt(battle) <= presentTime(situation));
  // Battles come in the order of their starts, so the first that is not due is the next.
  const next = battles[settle.length];
  const settling = { settle, nextAt: next && dueAt(next) };
  if (overview.paused) return { ...settling, start: [], hold: "the arena is paused", problems };

  const start = matchTickets(queue.filter(known), { now: overview.time, spreadStep: deployment.parameters.spreadStep });
  const late = start.length > 0 && lagProblem(situation);
  if (late) return { ...settling, start: [], hold: "the chain's clock lags", problems: [...problems, late] };
  return { ...settling, start, hold: undefined, problems };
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

/** Explaining one ticket takes O(n log n) time in the length of the queue. */
const MOST_EXPLAINED = 50;

export interface Waits {
  /** How many tickets are in no foursome that can start now. */
  readonly count: number;
  /** The oldest of them. */
  readonly tickets: readonly { readonly id: number; readonly league: number; readonly reason: string }[];
}

/** Why tickets would still be in the queue after the plan has been carried out. */
export function waitsOf(situation: Situation): Waits {
  const { overview, deployment, queue } = situation;
  const { start, hold } = planOf(situation);
  const starting = new Set(start.flat());
  const waiting = queue.filter((ticket) => !starting.has(ticket));
  const reasonFor = (ticket: QueuedTicket): string => {
    if (!isKnown(overview, ticket.league)) return "this version does not know its league";
    const wait = waitOf(ticket, waiting, { now: overview.time, spreadStep: deployment.parameters.spreadStep });
    if (wait.for === "owners")
      return `its league needs ${wait.missing} more ${wait.missing === 1 ? "owner" : "owners"}`;
    if (wait.for === "spreads") return `its spread meets three rivals' in ${wait.until - overview.time} s`;
    return `it has rivals, but ${hold}`;
  };
  const tickets = waiting
    .slice(0, MOST_EXPLAINED)
    .map((ticket) => ({ id: ticket.id, league: ticket.league, reason: reasonFor(ticket) }));
  return { count: waiting.length, tickets };
}
