import type { Logger } from "pino";
import { presentTime } from "./head.ts";
import { type Agent, type Pass, runPass } from "./pass.ts";
import { type Problem, severityOf } from "./problems.ts";
import { STANDBY_MS } from "./standby.ts";

const RETRY_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;
/** One run gives a passing fault, or a node that stays behind, this long to mend. */
const RETRY_FOR_MS = 5000;
/** A plan that is overtaken can take a whole block's time, so it gets this many retries even after `RETRY_FOR_MS`. */
const SLOW_RETRIES = 2;
/** One run ends after this, however much work keeps coming. */
const LONGEST_RUN_MS = 5 * 60_000;

const OVERTAKEN: Problem = {
  code: "rpc",
  message: "The chain keeps overtaking the plan: the node is behind, or something else sends with this key.",
};

export type Observer = (pass: Pass) => void;

/** Logs a problem when it appears and when it ends, and not at every pass in between. */
function problemLog(log: Logger): Observer {
  const reported = new Map<string, Problem>();
  return ({ problems, head, again }) => {
    const current = new Map(problems.map((problem) => [`${problem.code} ${problem.subject}`, problem]));
    for (const [key, problem] of current) {
      if (reported.has(key)) continue;
      log[severityOf(problem) === "person" ? "error" : "warn"]({ problem: problem.code }, problem.message);
      reported.set(key, problem);
    }
    // Only a pass that went through every duty knows that a problem has ended.
    if (!head || again) return;
    for (const [key, { code }] of reported) {
      if (current.has(key)) continue;
      log.info({ ended: code }, `The problem "${code}" has ended`);
      reported.delete(key);
    }
  };
}

/** Milliseconds until the pass expects more work. */
function untilNext({ head, nextAt }: Pass): number {
  return head && nextAt !== undefined ? Math.max(RETRY_MS, 1000 * (nextAt - presentTime(head))) : Infinity;
}

const hasPassingFault = ({ problems }: Pass): boolean => problems.some((problem) => severityOf(problem) === "passing");

/** Works until the signal aborts. */
export async function serve(
  { clock, signal, log }: Pick<Agent, "clock" | "signal" | "log">,
  nextPass: () => Promise<Pass>,
  intervalMs: number,
  observe?: Observer,
): Promise<void> {
  const logProblems = problemLog(log);
  let failures = 0;
  while (!signal?.aborted) {
    const pass = await nextPass();
    if (!signal?.aborted) logProblems(pass);
    observe?.(pass);
    if (pass.head) failures = 0;
    if (pass.effects.length > 0) continue;
    const backoff = pass.head ? intervalMs : Math.min(RETRY_MS * 2 ** failures++, LONGEST_BACKOFF_MS);
    await clock.sleep(Math.min(backoff, untilNext(pass), pass.again ? RETRY_MS : Infinity), signal);
  }
}

/** Works until nothing is left to do, and returns the problems that remain. It waits for rounds due within `waitMs`. */
export async function runOnce(agent: Agent, waitMs: number, observe?: Observer): Promise<readonly Problem[]> {
  const { clock, signal } = agent;
  const logProblems = problemLog(agent.log);
  const began = clock.now();
  let [lastGood, retries] = [began, 0];
  for (;;) {
    const pass = await runPass(agent);
    logProblems(pass);
    observe?.(pass);
    const now = clock.now();
    if (now - began > LONGEST_RUN_MS) return pass.problems;
    if (pass.effects.length > 0 || pass.isCutShort) {
      [lastGood, retries] = [now, 0];
    } else if (pass.again || hasPassingFault(pass)) {
      const mayRetry = now - lastGood <= RETRY_FOR_MS || (pass.again && retries++ < SLOW_RETRIES);
      if (!mayRetry) return pass.again ? [...pass.problems, OVERTAKEN] : pass.problems;
      await clock.sleep(RETRY_MS, signal);
    } else {
      // However little a run may wait for rounds, it stays to see whether the keeper that leads has stopped.
      const mayWaitMs = pass.isStandingBy ? Math.max(waitMs, 2 * STANDBY_MS.public) : waitMs;
      if (now + untilNext(pass) > began + mayWaitMs) return pass.problems;
      await clock.sleep(untilNext(pass), signal);
      [lastGood, retries] = [clock.now(), 0];
    }
    if (signal?.aborted) return pass.problems;
  }
}
