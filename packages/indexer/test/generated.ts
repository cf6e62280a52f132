import { GENERATED_ARENA, GENERATED_TERMS, GeneratedHistory } from "../../../scripts/bench/indexer/history.ts";
import { ingest, type Segment } from "../src/projection/ingest.ts";
import { openStore, type Store, type StoreSettings } from "../src/store/store.ts";

export const deployment = GENERATED_ARENA;

export function open(database: string, settings: Partial<StoreSettings> = {}) {
  return openStore({ database, deployment, role: "writer", ...settings });
}

/** A generated history, with a segment for each batch of 25 battles and one for the tickets that stay waiting. */
export function segmentsOf(battles: number) {
  return [...new GeneratedHistory().segments(battles, 1)];
}

export async function ingestAll(store: Store, segments: readonly Segment[]) {
  for (const segment of segments) {
    await ingest(store, segment, { head: segment.to, undoDepth: 100, ...GENERATED_TERMS });
  }
}
