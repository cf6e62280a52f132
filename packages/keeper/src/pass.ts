import type { Logger } from "pino";
import type { Address } from "viem";
import { atPrices, type Connection, costOfReceipt, ether, readPrices } from "#client";
import { sendAll, type Sender, STALLED_SECONDS, summaryOf } from "#node";
import { type Duty, type Outlook, outlookOf, type Tools, type Work } from "./duties/duty.ts";
import { type Head, isMisread, readHead } from "./head.ts";
import type { Ledger } from "./money.ts";
import { effectsOf, logEffects, problemOf, type TransactionEffects, warnOfLoss } from "./outcomes.ts";
import { codeProblems, type Problem } from "./problems.ts";

/** A keeper or a watcher. They differ only in their duties. */
export interface Agent extends Sender, Tools {
  readonly log: Logger;
  readonly connection: Connection;
  readonly address: Address;
  /** The most urgent first. */
  readonly duties: readonly Duty[];
  /** Wei below which the balance is reported. */
  readonly lowBalance: bigint;
  /** Absent where a loss is not worth a warning. */
  readonly ledger: Ledger | undefined;
}

/** Only a pass that found nothing to do has `isDueAt`. */
export interface Pass extends Outlook {
  /** Absent if the chain could not be read, or its code is unknown. */
  readonly head?: Head;
  /** One for each of its transactions that was mined and did not revert. */
  readonly effects: readonly TransactionEffects[];
  /** Wei that its transactions which reverted have cost. */
  readonly wasted?: bigint;
  readonly problems: readonly Problem[];
  /** The plan was overtaken, by this pass's own transactions or by the chain, so a new one may find more to do. */
  readonly again: boolean;
}

/** Reads one block, and does the work of the first duty that has any. It never throws: a failure is a problem. */
export async function runPass(agent: Agent): Promise<Pass> {
  const problems: Problem[] = [];
  try {
    problems.push(...(await codeProblems(agent.connection)));
    if (problems.length > 0) return { effects: [], problems, again: false };
    const head = await readHead(agent.connection, agent.clock, agent.address);
    problems.push(...problemsAt(head, agent.lowBalance));
    const works: Work[] = [];
    for (const duty of agent.duties) {
      const work = await duty(head, agent);
      if (await isMisread(head, work.problems)) return { head, effects: [], problems, again: true };
      problems.push(...work.problems);
      works.push(work);
      if (work.jobs.length === 0) continue;
      const done = await perform(agent, head, work);
      return { ...done, head, problems: [...problems, ...done.problems], survey: work.survey };
    }
    return { head, effects: [], problems, again: false, ...outlookOf(works) };
  } catch (error) {
    problems.push({ code: "rpc", message: `A request to the chain failed: ${summaryOf(error)}` });
    return { effects: [], problems, again: false };
  }
}

export function problemsAt({ address, balance, lag }: Head, lowBalance: bigint): Problem[] {
  const problems: Problem[] = [];
  if (balance < lowBalance) {
    const message = `${address} has only ${ether(balance)} for gas. Send it ether.`;
    problems.push({ code: "low-balance", message });
  }
  if (lag > STALLED_SECONDS) {
    const message = `The node's newest block is ${lag} s old. Check the node and this machine's clock.`;
    problems.push({ code: "clock-lag", message });
  }
  return problems;
}

async function perform(agent: Agent, head: Head, { jobs }: Work): Promise<Pass> {
  const { connection, log, ledger, clock } = agent;
  const deployment = atPrices(connection.deployment, (await readPrices(head.connection)).inForce);
  const outcomes = await sendAll(agent, head, jobs);
  let wasted = 0n;
  const effects: TransactionEffects[] = [];
  const problems: Problem[] = [];
  for (const [place, job] of jobs.entries()) {
    const outcome = outcomes[place];
    const problem = outcome && problemOf(outcome, job, agent.address);
    if (problem) problems.push(problem);
    if (outcome?.is !== "mined") continue;
    if (problem) {
      wasted += costOfReceipt(outcome.receipt);
      continue;
    }
    const done = effectsOf(outcome.receipt, job, deployment);
    logEffects(log, job, outcome.receipt.transactionHash, done);
    if (ledger && ["batch", "cup"].includes(job.action)) warnOfLoss(log, ledger.add(done, clock.now()));
    effects.push(done);
  }
  return { effects, wasted, problems, again: outcomes.some(({ is }) => is === "mined" || is === "outdated") };
}
