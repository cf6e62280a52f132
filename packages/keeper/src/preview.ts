import type { Address, Client } from "viem";
import { isPassing, PassingFaultError, systemClock } from "#node";
import { DEFAULTS, keeperDuties, type ReadingOptions, toolsOf, watcherDuties, type WatchPolicy } from "./agents.ts";
import type { BattlePolicy } from "./duties/battles.ts";
import { type Duty, type Job, outlookOf, type Survey } from "./duties/duty.ts";
import { withdrawCredit } from "./duties/upkeep.ts";
import { costAt, type Head, isInChain, isMisread, readHead } from "./head.ts";
import { ceilingProblem } from "./outcomes.ts";
import { problemsAt } from "./pass.ts";
import { codeProblems, type Problem } from "./problems.ts";

export interface PreviewOptions extends ReadingOptions {
  readonly client: Client;
  /** Who would send. It needs no ether, and a watcher needs no address. */
  readonly address?: Address | undefined;
}

/** What a run would send first. It sends nothing. */
export interface Preview {
  readonly head: Head;
  /** Each with what it would cost at today's fees, in wei, if it used all of its gas. */
  readonly jobs: readonly (Job & { readonly cost: bigint })[];
  readonly problems: readonly Problem[];
  readonly survey?: Survey | undefined;
}

async function previewAt(head: Head, options: PreviewOptions, duties: readonly Duty[]): Promise<Preview> {
  const { address, feeCeiling = DEFAULTS.feeCeiling } = options;
  const lowBalance = address ? (options.lowBalance ?? DEFAULTS.lowBalance) : 0n;
  const unknownCode = await codeProblems(head.connection);
  if (unknownCode.length > 0) return { head, jobs: [], problems: unknownCode };
  const tools = toolsOf(options);
  const works = await Promise.all([withdrawCredit(lowBalance), ...duties].map((duty) => duty(head, tools)));
  const jobs = await Promise.all(
    works.flatMap((work) => work.jobs).map(async (job) => ({ ...job, cost: await costAt(head, job.call, job.gas) })),
  );
  const problems = [...problemsAt(head, lowBalance), ...works.flatMap((work) => work.problems)];
  if (jobs.length > 0 && head.baseFee > feeCeiling) problems.push(ceilingProblem(head.baseFee));
  return { head, jobs, problems, survey: outlookOf(works).survey };
}

async function preview(options: PreviewOptions, duties: readonly Duty[]): Promise<Preview> {
  const { client, deployment, trust, address, clock = systemClock } = options;
  const head = await readHead({ client, deployment, trust }, clock, address);
  const found = await previewAt(head, options, duties).catch(async (error: unknown) => {
    // After a reorg, the plan's own call may revert.
    if (isPassing(error) || (await isInChain(head))) throw error;
  });
  if (found && !(await isMisread(head, found.problems))) return found;
  throw new PassingFaultError(`The node no longer has block ${head.number}, which was being read. Try again.`);
}

export function previewKeeper(options: PreviewOptions & Partial<BattlePolicy>): Promise<Preview> {
  return preview(options, keeperDuties(options));
}

export function previewWatcher(options: PreviewOptions & Partial<WatchPolicy>): Promise<Preview> {
  return preview(options, watcherDuties(options));
}
