import type { Address, Client } from "viem";
import { DEFAULTS, keeperDuties, type ReadingOptions, toolsOf, watcherDuties, type WatchPolicy } from "./agents.ts";
import { systemClock } from "./clock.ts";
import { type BattlePolicy, readSituation } from "./duties/battles.ts";
import type { Duty, Job } from "./duties/duty.ts";
import { type Head, readHead } from "./head.ts";
import { ceilingProblem } from "./outcomes.ts";
import { problemsAt } from "./pass.ts";
import { type Waits, waitsOf } from "./plan.ts";
import { codeProblems, type Problem } from "./problems.ts";

export interface PreviewOptions extends ReadingOptions {
  readonly client: Client;
  /** Who would send. It needs no ether, and a watcher needs no address. */
  readonly address?: Address | undefined;
}

/** What a run would send first. It sends nothing. */
export interface Preview {
  readonly head: Head;
  readonly jobs: readonly Job[];
  readonly problems: readonly Problem[];
  /** The chain time at which the next open battle can be settled. */
  readonly nextAt: number | undefined;
  readonly waits?: Waits;
}

async function preview(options: PreviewOptions, duties: readonly Duty[]): Promise<Preview> {
  const { client, deployment, address, clock = systemClock } = options;
  const { feeCeiling = DEFAULTS.feeCeiling, lowBalance = DEFAULTS.lowBalance } = options;
  const head = await readHead({ client, deployment }, clock, address);
  const unknownCode = await codeProblems(head.connection);
  if (unknownCode.length > 0) return { head, jobs: [], problems: unknownCode, nextAt: undefined };
  const tools = toolsOf(options);
  const works = await Promise.all(duties.map((duty) => duty(head, tools)));
  const jobs = works.flatMap((work) => work.jobs);
  const problems = [...problemsAt(head, address ? lowBalance : 0n), ...works.flatMap((work) => work.problems)];
  if (jobs.length > 0 && head.baseFee > feeCeiling) problems.push(ceilingProblem(head.baseFee));
  return { head, jobs, problems, nextAt: works.find(({ nextAt }) => nextAt !== undefined)?.nextAt };
}

export async function previewKeeper(options: PreviewOptions & Partial<BattlePolicy>): Promise<Preview> {
  const found = await preview(options, keeperDuties(options));
  if (found.problems.some(({ code }) => code === "unknown-code")) return found;
  return { ...found, waits: waitsOf(await readSituation(found.head)) };
}

export function previewWatcher(options: PreviewOptions & Partial<WatchPolicy>): Promise<Preview> {
  return preview(options, watcherDuties(options));
}
