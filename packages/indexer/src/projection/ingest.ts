import type { Address } from "viem";
import type { CooldownTimes } from "#rules";
import { advance, type Cursor } from "../store/cursor.ts";
import type { Store } from "../store/store.ts";
import { changesTo } from "./draft.ts";
import { decodeLog, type RawLog } from "./events.ts";
import { loadDraft } from "./load.ts";
import { project } from "./project.ts";

/** Every log of ours after one block, up to another, in the chain's order. */
export interface Segment {
  readonly after: Cursor | undefined;
  readonly to: Cursor;
  readonly logs: readonly RawLog[];
}

export interface IngestSettings {
  readonly head: Cursor;
  /** How many blocks behind the head a step can still be undone. */
  readonly undoDepth: number;
  readonly times: CooldownTimes;
  /** The rules to record for a Referee, which may claim any. */
  readonly rulesOf: (referee: Address, claimed: string) => Promise<string>;
}

/** From logs to rows. The rows and the cursor are one transaction, so a crash loses and doubles nothing. */
export async function ingest(store: Store, segment: Segment, settings: IngestSettings): Promise<void> {
  const { head, undoDepth, times, rulesOf } = settings;
  const events = segment.logs.map(decodeLog);
  for (const { eventName, args } of events) {
    if (eventName === "LeagueAdded") args.rules = await rulesOf(args.referee, args.rules);
  }
  return store.write(async (db, progress) => {
    if (progress.hash !== (segment.after?.hash ?? null)) throw new Error("Another writer has moved the cursor.");
    const draft = await loadDraft(db, events);
    for (const event of events) project(draft, event, times);
    await advance(db, progress, {
      to: segment.to,
      head,
      changes: changesTo(draft, "after"),
      undo: () => changesTo(draft, "before"),
      undoFrom: head.block - undoDepth,
    });
  });
}
