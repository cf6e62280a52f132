import { HttpRequestError, TimeoutError, UnknownRpcError } from "viem";
import { type Battle, type Call, causeOf, type QueuedTicket, type Start, unservedAdvice } from "#client";
import { type Intent, type Relays, summaryOf } from "#node";
import { lookup } from "#rules";
import type { Head } from "../head.ts";
import type { Problem } from "../problems.ts";
import type { Waits } from "../waits.ts";

/** As many transactions as a node keeps for one account, however full its pool. */
export const JOBS_AT_ONCE = 16;

/** One transaction that is worth sending. */
export interface Job extends Intent {
  readonly call: Call;
  readonly action: "batch" | "cup" | "dispute" | "resolve" | "void" | "withdraw" | "cancel";
  /** Completes "Would …". */
  readonly summary: string;
  /** Those that it settles, disputes or ends. */
  readonly battles: readonly Battle[];
  readonly starts?: readonly Start[];
  /** The id of the cup that it moves on. */
  readonly cup?: number;
  /** What it did to that cup, for the log. */
  readonly done?: string;
}

/** What a keeper saw of the queue and the open battles. A watcher does not look. */
export interface Survey {
  readonly openEchoBattles: number;
  readonly queue: readonly QueuedTicket[];
  /** The chain time at which the next open battle can be settled. */
  readonly nextSettleAt: number | undefined;
  readonly waits: () => Waits;
}

/** What a duty knows beside its jobs. */
export interface Outlook {
  /** The chain time at which there will be more to do, if that is known. */
  readonly nextAt?: number | undefined;
  /** Whether the same arena has work at a later time. Without this, time alone brings none. */
  readonly isDueAt?: (later: Pick<Head, "overview" | "lag">) => boolean;
  readonly survey?: Survey | undefined;
  /** There is work, but until `nextAt` it is left to another keeper. */
  readonly isStandingBy?: boolean;
  /** It found no job, but did not look at everything. The next pass goes on from there. */
  readonly isCutShort?: boolean;
}

export interface Work extends Outlook {
  readonly jobs: readonly Job[];
  readonly problems: readonly Problem[];
}

export interface Tools {
  readonly relays: Relays;
  /** How much gas a balance pays for at the fees of the moment. A dry run has none: its key needs no ether. */
  readonly affordableGas?: (balance: bigint) => Promise<bigint>;
}

/** Finds what to send, from one block. It sends nothing itself. */
export type Duty = (head: Head, tools: Tools) => Promise<Work>;

export function outlookOf(works: readonly Work[]): Outlook {
  const times = works.flatMap(({ nextAt }) => nextAt ?? []);
  return {
    nextAt: times.length > 0 ? Math.min(...times) : undefined,
    isDueAt: (later) => works.some((work) => work.isDueAt?.(later)),
    survey: works.find(({ survey }) => survey)?.survey,
    isStandingBy: works.some(({ isStandingBy }) => isStandingBy),
    isCutShort: works.some(({ isCutShort }) => isCutShort),
  };
}

/** Has these duties' jobs sent in the same pass, as far as the balance goes, so that no duty's backlog starves another. */
export function together(...duties: readonly Duty[]): Duty {
  return async (head, tools) => {
    const works = await Promise.all(duties.map((duty) => duty(head, tools)));
    const found = works.flatMap(({ jobs }) => jobs).slice(0, JOBS_AT_ONCE);
    const affordable = found.length > 1 ? await tools.affordableGas?.(head.balance) : undefined;
    let gas = 0n;
    const jobs = found.filter((job, place) => {
      gas += job.gas;
      return place === 0 || affordable === undefined || gas <= affordable;
    });
    return { jobs, problems: works.flatMap(({ problems }) => problems), ...outlookOf(works) };
  };
}

/** viem wraps whatever a custom transport throws in the last of these. */
export function isUnanswered(error: unknown): boolean {
  return causeOf<Error>(error, HttpRequestError, TimeoutError, UnknownRpcError) !== undefined;
}

/** Makes one battle's failure a problem, so that the others are still served. It throws only if no node answered. */
export function battleFailure({ id }: Battle, error: unknown): Problem {
  if (isUnanswered(error)) throw error;
  return { code: "rpc", subject: id, message: `A request about battle ${id} failed: ${summaryOf(error)}` };
}

/** One problem for each league of these battles, which are left alone because it is not served. */
export function unknownLeagueProblems(
  { overview }: Head,
  battles: readonly Battle[],
  code: Problem["code"],
  what: string,
): Problem[] {
  return [...Map.groupBy(battles, ({ league }) => league)].map(([league, { length }]) => ({
    code,
    subject: league,
    message: `${unservedAdvice(lookup(overview.leagues, league, "league"))} ${what}: ${length}.`,
  }));
}
