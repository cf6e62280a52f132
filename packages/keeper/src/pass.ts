import { type Address, formatEther } from "viem";
import type { Connection } from "#client";
import type { Duty, Tools, Work } from "./duties/duty.ts";
import { type Head, readHead } from "./head.ts";
import { type TransactionEffects, effectsOf, logEffects, problemOf } from "./outcomes.ts";
import { codeProblems, describeError, type Problem } from "./problems.ts";
import { sendAll, type Sender } from "./sender/send.ts";

/** No live chain's newest block is this old, so the node has stopped following it, or the chain has halted. */
const STALE_SECONDS = 120;

/** A keeper or a watcher. They differ only in their duties. */
export interface Agent extends Sender, Tools {
  readonly connection: Connection;
  readonly address: Address;
  /** The most urgent first. */
  readonly duties: readonly Duty[];
  /** Wei below which the balance is reported. */
  readonly lowBalance: bigint;
}

export interface Pass {
  /** Absent if the chain could not be read, or its code is unknown. */
  readonly head?: Head;
  /** One for each of its transactions that was mined and did not revert. */
  readonly effects: readonly TransactionEffects[];
  readonly problems: readonly Problem[];
  /** The plan was overtaken, by this pass's own transactions or by the chain, so a new one may find more to do. */
  readonly again: boolean;
  /** The chain time at which there will be more to do, if that is known. */
  readonly nextAt?: number | undefined;
}

/** Reads one block, and does the work of the first duty that has any. It never throws: a failure is a problem. */
export async function runPass(agent: Agent): Promise<Pass> {
  const problems: Problem[] = [];
  try {
    problems.push(...(await codeProblems(agent.connection)));
    if (problems.length > 0) return { effects: [], problems, again: false };
    const head = await readHead(agent.connection, agent.clock, agent.address);
    problems.push(...problemsAt(head, agent.lowBalance));
    let nextAt: number | undefined;
    for (const duty of agent.duties) {
      const work = await duty(head, agent);
      problems.push(...work.problems);
      nextAt ??= work.nextAt;
      if (work.jobs.length === 0) continue;
      const done = await perform(agent, head, work);
      return { ...done, head, problems: [...problems, ...done.problems] };
    }
    return { head, effects: [], problems, again: false, nextAt };
  } catch (error) {
    problems.push({ code: "rpc", message: `A request to the chain failed: ${describeError(error)}` });
    return { effects: [], problems, again: false };
  }
}

export function problemsAt({ address, balance, lag }: Head, lowBalance: bigint): Problem[] {
  const problems: Problem[] = [];
  if (balance < lowBalance) {
    const message = `${address} has only ${formatEther(balance)} ETH for gas. Send it ether.`;
    problems.push({ code: "low-balance", message });
  }
  if (lag > STALE_SECONDS) {
    const message = `The node's newest block is ${lag} s old. Check the node and this machine's clock.`;
    problems.push({ code: "clock-lag", message });
  }
  return problems;
}

async function perform(agent: Agent, head: Head, { jobs }: Work): Promise<Pass> {
  const outcomes = await sendAll(agent, head, jobs);
  const effects: TransactionEffects[] = [];
  const problems: Problem[] = [];
  for (const [place, job] of jobs.entries()) {
    const outcome = outcomes[place];
    const problem = outcome && problemOf(outcome, job, agent.address);
    if (problem) problems.push(problem);
    if (problem || outcome?.is !== "mined") continue;
    const done = effectsOf(outcome.receipt, agent.connection.deployment.contracts.arena);
    logEffects(agent.log, job, outcome.receipt.transactionHash, done);
    effects.push(done);
  }
  return { effects, problems, again: outcomes.some(({ is }) => is === "mined" || is === "outdated") };
}
