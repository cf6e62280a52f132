import type { ApiHealth, Deployment } from "#client";
import type { Progress } from "../store/tables.ts";

const STALLED_AFTER_MS = 60_000;
const BEHIND_SECONDS = 30;
const BEHIND_BLOCKS = 128;

function lag(ours: number | null, chains: number | null): number | null {
  return ours === null || chains === null ? null : Math.max(0, chains - ours);
}

/** @param progress Left out if the store cannot be read. */
export function healthOf({ chainId, contracts }: Deployment, progress: Progress | undefined, now: number): ApiHealth {
  const { block = null, time = null, head = null, headTime = null } = progress ?? {};
  const [lagBlocks, lagSeconds] = [lag(block, head), lag(time, headTime)];
  const statusOf = (): ApiHealth["status"] => {
    if (!progress) return "down";
    if (now - progress.checkedAt > STALLED_AFTER_MS) return "stalled";
    return lagBlocks === null || lagBlocks > BEHIND_BLOCKS || (lagSeconds ?? 0) > BEHIND_SECONDS ? "behind" : "ok";
  };
  return { status: statusOf(), chainId, arena: contracts.arena, block, time, head, lagBlocks, lagSeconds };
}
