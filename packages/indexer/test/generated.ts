import { numberToHex } from "viem";
import { eventsIn } from "#client";
import { GENERATED_ARENA, GeneratedHistory, readGeneratedLeague } from "../../../scripts/bench/indexer/history.ts";
import type { RawLog } from "../src/logs.ts";
import { Batch, type Segment } from "../src/projection/batch.ts";
import { openStore, type Store, type StoreSettings } from "../src/store/store.ts";
import { SYNC_LIMITS } from "../src/sync/follower.ts";

export const deployment = GENERATED_ARENA;

export function open(database: string, settings: Partial<StoreSettings> = {}) {
  return openStore({ database, deployment, role: "writer", ...settings });
}

/** A generated history, with a segment for each batch of 25 battles and one for the tickets that stay waiting. */
export function segmentsOf(battles: number, { echoes = true } = {}) {
  return [...new GeneratedHistory({ echoes }).segments(battles, 1)];
}

/** The same, but with battle ids this far apart, so that a few battles span many eras. */
export function sparseSegmentsOf(battles: number, gap: number, { echoes = true } = {}): Segment[] {
  const spread = (log: RawLog): RawLog => {
    if (!eventsIn([log], deployment).some(({ args }) => "battleId" in args)) return log;
    return { ...log, topics: log.topics.with(1, numberToHex(Number(log.topics[1]) * gap, { size: 32 })) };
  };
  return segmentsOf(battles, { echoes }).map((segment) => ({ ...segment, logs: segment.logs.map(spread) }));
}

/** In one transaction. */
export async function ingestAll(
  store: Store,
  segments: readonly Segment[],
  horizon: { undoSeconds?: number; headTime?: number | undefined } = {},
) {
  const { to } = segments.at(-1)!;
  const { undoSeconds = SYNC_LIMITS.undoSeconds, headTime = to.time } = horizon;
  const batch = new Batch(GENERATED_ARENA, readGeneratedLeague);
  for (const segment of segments) await batch.add(segment);
  await batch.commit(store, { head: { ...to, time: headTime }, undoSeconds });
}
