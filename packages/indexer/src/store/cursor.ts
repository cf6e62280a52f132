import { rewindParts } from "./parts.ts";
import { type Changes, setProgress, writeChanges } from "./rows.ts";
import { type Cursor, type Database, type Progress, type ReadingRow, TABLE_NAMES } from "./tables.ts";

export type { Cursor };

const STALLED_AFTER_MS = 60_000;

export interface Advance {
  readonly to: Cursor;
  readonly head: Cursor;
  /** Whether any row changed on the way. */
  readonly changed: boolean;
}

export function cursorOf({ block, hash, time }: Progress): Cursor | undefined {
  return block === null || hash === null || time === null ? undefined : { block, hash, time };
}

/** Records that the writer is alive, how far the chain is, and what keeps the store from following it. */
export async function beat(db: Database, head: Cursor, problem: string | null): Promise<void> {
  await setProgress(db, { head: head.block, headTime: head.time, checkedAt: Date.now(), problem });
}

/** The writer has a problem, or has not been heard from. */
export function isStalled({ problem, checkedAt }: Progress, now: number): boolean {
  return Boolean(problem) || now - checkedAt > STALLED_AFTER_MS;
}

/** Notes what a range of blocks gave, for its second reading. */
export async function addReading(db: Database, reading: Omit<ReadingRow, "readAt">): Promise<void> {
  if (reading.firstBlock > reading.lastBlock) return;
  await db
    .insertInto("readings")
    .values({ ...reading, readAt: Date.now() })
    .execute();
}

/** Moves the cursor forward, in the transaction that writes its rows. */
export async function advance(db: Database, progress: Progress, { to, head, changed }: Advance): Promise<void> {
  const { block, hash, time } = to;
  const revision = progress.revision + (changed ? 1 : 0);
  await setProgress(db, { block, hash, time, revision, head: head.block, headTime: head.time });
}

/** @param undo What takes the store back to this block from the next checkpoint, or else from the cursor. */
export async function addCheckpoint(db: Database, { block, hash, time }: Cursor, undo: Changes): Promise<void> {
  await db
    .insertInto("checkpoints")
    .values({ block, hash, time, undo: JSON.stringify(undo) })
    .execute();
}

/** For when the cursor moves with no checkpoint, which cuts the way back to all earlier ones. */
export async function dropCheckpoints(db: Database): Promise<void> {
  await db.deleteFrom("checkpoints").execute();
}

/** Keeps those that the store needs to go back as far as this time. */
export async function pruneCheckpoints(db: Database, time: number): Promise<void> {
  const oldestNeeded = db
    .selectFrom("checkpoints")
    .select(({ fn }) => fn.max("block").as("block"))
    .where("time", "<=", time);
  await db.deleteFrom("partUndos").where("block", "<=", oldestNeeded).execute();
  await db.deleteFrom("checkpoints").where("block", "<", oldestNeeded).execute();
}

/** The blocks that the store can go back to, oldest first. */
export function readCheckpoints(db: Database): Promise<Cursor[]> {
  return db.selectFrom("checkpoints").select(["block", "hash", "time"]).orderBy("block").execute();
}

/** Puts the store as it was at one of its checkpoints, or with none, as it was before the first block. */
export async function rewind(db: Database, progress: Progress, to: Cursor | undefined): Promise<void> {
  if (to) {
    const later = (await readCheckpoints(db)).filter(({ block }) => block >= to.block);
    for (const { block } of later.reverse()) {
      const taken = db.deleteFrom("checkpoints").where("block", "=", block).returning("undo");
      await writeChanges(db, JSON.parse((await taken.executeTakeFirstOrThrow()).undo) as Changes);
    }
  } else {
    for (const table of [...TABLE_NAMES, "checkpoints", "partUndos"] as const) await db.deleteFrom(table).execute();
  }
  await rewindParts(db, progress, to);
  await db
    .deleteFrom("readings")
    .where("lastBlock", ">", to?.block ?? -1)
    .execute();
  await setProgress(db, { ...(to ?? { block: null, hash: null, time: null }), rewinds: progress.rewinds + 1 });
}
