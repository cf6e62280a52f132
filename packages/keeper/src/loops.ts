import type { Logger } from "pino";
import { type Agent, type Pass, runPass } from "./pass.ts";
import { isHeldUp, type Problem, SEVERITIES } from "./problems.ts";

const RETRY_MS = 500;
const LONGEST_BACKOFF_MS = 30_000;
/** One run gives a passing fault, or a node that stays behind, this long to mend. */
const RETRY_FOR_MS = 5000;
/** One run ends after this, however much work keeps coming. */
const LONGEST_RUN_MS = 5 * 60_000;

export type Observer = (pass: Pass) => void;

/** Logs a problem when it appears and when it ends, and not at every pass in between. */
function problemLog(log: Logger): Observer {
  const reported = new Set<Problem["code"]>();
  return ({ problems, head, again }) => {
    for (const { code, message } of problems.filter(({ code }) => !reported.has(code))) {
      log[SEVERITIES[code] === "person" ? "error" : "warn"]({ problem: code }, message);
      reported.add(code);
    }
    // Only a pass that went through every duty knows that a problem has ended.
    if (!head || again) return;
    for (const code of reported) {
      if (problems.some((problem) => problem.code === code)) continue;
      log.info({ ended: code }, `The problem "${code}" has ended`);
      reported.delete(code);
    }
  };
}

/** Milliseconds until the pass expects more work. */
function untilNext({ head, nextAt }: Pass): number {
  return head && nextAt !== undefined ? Math.max(RETRY_MS, 1000 * (nextAt - head.overview.time)) : Infinity;
}

const hasPassingFault = ({ problems }: Pass): boolean => problems.some(({ code }) => SEVERITIES[code] === "passing");

/** Works until the signal aborts. */
export async function serve(agent: Agent, intervalMs: number, observe?: Observer): Promise<void> {
  const { clock, signal } = agent;
  const logProblems = problemLog(agent.log);
  let failures = 0;
  while (!signal?.aborted) {
    const pass = await runPass(agent);
    if (!signal?.aborted) logProblems(pass);
    observe?.(pass);
    if (pass.head) failures = 0;
    if (pass.deeds.length > 0) continue;
    const backoff = pass.head ? intervalMs : Math.min(RETRY_MS * 2 ** failures++, LONGEST_BACKOFF_MS);
    await clock.sleep(Math.min(backoff, untilNext(pass), pass.again ? RETRY_MS : Infinity), signal);
  }
}

/** Works until nothing is left to do, and returns the problems that remain. It waits for rounds due within `waitMs`. */
export async function runOnce(agent: Agent, waitMs: number): Promise<readonly Problem[]> {
  const { clock, signal } = agent;
  const logProblems = problemLog(agent.log);
  const began = clock.now();
  let lastGood = began;
  for (;;) {
    const pass = await runPass(agent);
    if (signal?.aborted) return [];
    logProblems(pass);
    const now = clock.now();
    if (now - began > LONGEST_RUN_MS) return pass.problems;
    if (pass.deeds.length > 0) {
      lastGood = now;
    } else if (pass.again || hasPassingFault(pass)) {
      if (now - lastGood > RETRY_FOR_MS)
        return isHeldUp(pass.problems) ? pass.problems : [...pass.problems, overtaken(agent.log)];
      await clock.sleep(RETRY_MS, signal);
    } else {
      const pause = untilNext(pass);
      if (now + pause > began + waitMs) return pass.problems;
      await clock.sleep(pause, signal);
      lastGood = clock.now();
    }
  }
}

function overtaken(log: Logger): Problem {
  const message = "The chain keeps overtaking the plan: the node is behind, or something else sends with this key.";
  log.warn({ problem: "rpc" }, message);
  return { code: "rpc", message };
}
