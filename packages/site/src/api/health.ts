import type { ApiHealth, Deployment } from "#client";
import { isStalled, type Progress, servedCursorOf } from "#indexer";

const BEHIND_SECONDS = 30;

function lag(ours: number | null, chains: number | null): number | null {
  return ours === null || chains === null ? null : Math.max(0, chains - ours);
}

/**
 * @param progress Left out if the store cannot be read.
 * @param ownProblem The writer's, if that is this process. It may be one that the store cannot take.
 */
export function healthOf(
  deployment: Deployment,
  progress: Progress | undefined,
  now: number,
  ownProblem?: string,
): ApiHealth {
  const { chainId, contracts } = deployment;
  const { head = null, headTime = null } = progress ?? {};
  const { block, time } = progress ? servedCursorOf(progress, deployment) : { block: null, time: null };
  const problem = ownProblem ?? progress?.problem;
  const [lagBlocks, lagSeconds] = [lag(block, head), lag(time, headTime)];
  const statusOf = (): ApiHealth["status"] => {
    if (!progress) return "down";
    if (problem || isStalled(progress, now)) return "stalled";
    return lagSeconds === null || lagSeconds > BEHIND_SECONDS ? "behind" : "ok";
  };
  const found = { status: statusOf(), chainId, arena: contracts.arena, block, time, head, lagBlocks, lagSeconds };
  return problem ? { ...found, problem } : found;
}
