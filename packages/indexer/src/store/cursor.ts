import type { Hex } from "viem";
import { type Changes, writeChanges } from "./rows.ts";
import { type Database, type Progress, TABLE_NAMES } from "./tables.ts";

/** A block, known well enough to tell whether the chain still has it. */
export interface Cursor {
  readonly block: number;
  readonly hash: Hex;
  readonly time: number;
}

export interface Advance {
  readonly to: Cursor;
  readonly head: Cursor;
  readonly changes: Changes;
  /** Gives what takes the changes back. */
  readonly undo: () => Changes;
  /** No checkpoint is kept for a step that ends before this block. */
  readonly undoFrom: number;
}

export function cursorOf({ block, hash, time }: Progress): Cursor | undefined {
  return block === null || hash === null || time === null ? undefined : { block, hash, time };
}

export async function noteHead(db: Database, head: Cursor): Promise<void> {
  await db.updateTable("botarena").set({ head: head.block, headTime: head.time, checkedAt: Date.now() }).execute();
}

/** Moves the cursor forward, in the transaction that writes its rows. */
export async function advance(db: Database, progress: Progress, step: Advance): Promise<void> {
  await writeChanges(db, step.changes);
  const from = cursorOf(progress);
  // The oldest go first, so that those which remain always form an unbroken way back.
  await db.deleteFrom("checkpoints").where("block", "<", step.undoFrom).execute();
  if (from && step.to.block >= step.undoFrom) {
    const { block, hash, time } = from;
    await db
      .insertInto("checkpoints")
      .values({ block, hash, time, undo: JSON.stringify(step.undo()) })
      .execute();
  }
  const { block, hash, time } = step.to;
  const revision = progress.revision + (Object.keys(step.changes).length > 0 ? 1 : 0);
  await db.updateTable("botarena").set({ block, hash, time, revision }).execute();
  await noteHead(db, step.head);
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
    for (const table of [...TABLE_NAMES, "checkpoints"] as const) await db.deleteFrom(table).execute();
  }
  await db
    .updateTable("botarena")
    .set({ ...(to ?? { block: null, hash: null, time: null }), rewinds: progress.rewinds + 1 })
    .execute();
}
