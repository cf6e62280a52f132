import { rewindPartCursors } from "./parts.ts";
import { type Changes, setProgress, writeChanges } from "./rows.ts";
import { type Cursor, type Database, type Progress, type Scope, TABLE_NAMES } from "./tables.ts";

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
export async function addReading(
  db: Database,
  scope: Scope,
  { from, to, logs }: { readonly from: number; readonly to: Cursor; readonly logs: number },
): Promise<void> {
  if (from > to.block) return;
  await db
    .insertInto("readings")
    .values({ scope, firstBlock: from, lastBlock: to.block, time: to.time, logs, readAt: Date.now(), readAgainBy: 0 })
    .execute();
}

/** Moves the cursor forward, in the transaction that writes its rows. */
export async function advance(db: Database, progress: Progress, { to, head, changed }: Advance): Promise<void> {
  const { block, hash, time } = to;
  const revision = progress.revision + (changed ? 1 : 0);
  await setProgress(db, { block, hash, time, revision, head: head.block, headTime: head.time });
}

export async function addCheckpoint(db: Database, { block, hash, time }: Cursor): Promise<void> {
  await db.insertInto("checkpoints").values({ block, hash, time }).execute();
}

export async function addUndo(db: Database, scope: Scope, block: number, changes: Changes): Promise<void> {
  if (Object.keys(changes).length === 0) return;
  await db
    .insertInto("undos")
    .values({ block, scope, undo: JSON.stringify(changes) })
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
  await db.deleteFrom("undos").where("block", "<=", oldestNeeded).execute();
  await db.deleteFrom("checkpoints").where("block", "<", oldestNeeded).execute();
}

/** The blocks that the store can go back to, oldest first. */
export function readCheckpoints(db: Database): Promise<Cursor[]> {
  return db.selectFrom("checkpoints").selectAll().orderBy("block").execute();
}

/** Puts the store as it was at one of its checkpoints, or with none, as it was before the first block. */
export async function rewind(db: Database, progress: Progress, to: Cursor | undefined): Promise<void> {
  if (to) {
    const later = db.selectFrom("undos").select(["block", "scope"]).where("block", ">", to.block);
    // One at a time, since hours of them may not fit in memory.
    for (const key of await later.orderBy("block", "desc").execute()) {
      const taken = db.deleteFrom("undos").where((is) => is.and(key));
      await writeChanges(db, JSON.parse((await taken.returning("undo").executeTakeFirstOrThrow()).undo) as Changes);
    }
    await db.deleteFrom("checkpoints").where("block", ">=", to.block).execute();
    await db.deleteFrom("readings").where("lastBlock", ">", to.block).execute();
  } else {
    for (const table of [...TABLE_NAMES, "checkpoints", "undos", "readings"] as const)
      await db.deleteFrom(table).execute();
  }
  await rewindPartCursors(db, progress, to);
  await setProgress(db, { ...(to ?? { block: null, hash: null, time: null }), rewinds: progress.rewinds + 1 });
}
