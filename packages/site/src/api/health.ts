import type { ApiHealth, Deployment } from "#client";
import type { Progress } from "#indexer";

const STALLED_AFTER_MS = 60_000;
const BEHIND_SECONDS = 30;

function lag(ours: number | null, chains: number | null): number | null {
  return ours === null || chains === null ? null : Math.max(0, chains - ours);
}

/**
 * @param progress Left out if the store cannot be read.
 * @param problem The writer's, if that is this process.
 */
export function healthOf(
  { chainId, contracts }: Deployment,
  progress: Progress | undefined,
  now: number,
  problem?: string,
): ApiHealth {
  const { block = null, time = null, head = null, headTime = null } = progress ?? {};
  const [lagBlocks, lagSeconds] = [lag(block, head), lag(time, headTime)];
  const statusOf = (): ApiHealth["status"] => {
    if (!progress) return "down";
    if (problem || now - progress.checkedAt > STALLED_AFTER_MS) return "stalled";
    return lagSeconds === null || lagSeconds > BEHIND_SECONDS ? "behind" : "ok";
  };
  const found = { status: statusOf(), chainId, arena: contracts.arena, block, time, head, lagBlocks, lagSeconds };
  return problem ? { ...found, problem } : found;
}
