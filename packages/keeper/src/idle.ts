import { type Pulse, type PulseQuery, readPulse } from "#client";
import { type Head, lagOf, stillHolds } from "./head.ts";
import { type Agent, type Pass, problemsAt, runPass } from "./pass.ts";
import { isHeldUp } from "./problems.ts";

/** A pass that found nothing to do, and the arena's digest in its block. */
interface Rest {
  readonly pass: Pass;
  readonly head: Head;
  readonly digest: Pulse["digest"];
}

/**
 * A service's passes. After one that found nothing to do, two requests tell whether the next would find the same: the
 * arena's digest is unchanged, and the block is still in the chain. If a request fails, a full pass says why.
 */
export function passesOf(agent: Agent): () => Promise<Pass> {
  let rest: Rest | undefined;
  return async () => {
    const same = rest && (await repeated(agent, rest).catch(() => undefined));
    if (same) return same;
    const pass = await runPass(agent);
    rest = await restAfter(pass).catch(() => undefined);
    return pass;
  };
}

/** Only a pass that looked at the queue depends on it. */
const askedBy = ({ survey }: Pass, { address }: Head): PulseQuery => ({
  account: address,
  withQueue: survey !== undefined,
});

async function restAfter(pass: Pass): Promise<Rest | undefined> {
  const { head, isDueAt, problems } = pass;
  if (!head || !isDueAt || isHeldUp(problems)) return undefined;
  const pulse = await readPulse(head.connection, askedBy(pass, head));
  return pulse && { pass, head, digest: pulse.digest };
}

async function repeated(agent: Agent, { pass, head, digest }: Rest): Promise<Pass | undefined> {
  const pulse = await readPulse(agent.connection, askedBy(pass, head));
  if (pulse?.digest !== digest) return undefined;
  const { time } = pulse;
  const later = { ...head, overview: { ...head.overview, time }, lag: lagOf(agent.connection, agent.clock, time) };
  if (pass.isDueAt?.(later) || isHeldUp(problemsAt(later, agent.lowBalance))) return undefined;
  return (await stillHolds(head, head.overview.time, time)) ? { ...pass, head: later } : undefined;
}
