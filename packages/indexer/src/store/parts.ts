// A part has a cursor of its own, which is never ahead of the game's. So one that is new to a store, through a migration
// or a contract that was added to the record, reads its own past while the game goes on.
import type { Address } from "viem";
import type { Deployment } from "#client";
import { PART_NAMES, PART_TABLES, type PartName } from "./part-tables.ts";
import { setProgress } from "./rows.ts";
import type { Cursor, Database, Progress } from "./tables.ts";

/** A part that has read no block yet is left out. */
export type PartCursors = Partial<Record<PartName, Cursor>>;
type StoredCursors = Partial<Record<PartName, Cursor & { readonly source: Address }>>;

/** The contract that a part's rows depend on. A record without it has no such part. */
export function sourceOf({ contracts, cups, names }: Deployment, part: PartName): Address | undefined {
  return { ledger: cups?.address ?? contracts.arena, cups: cups?.address, names }[part];
}

function storedIn({ parts }: Progress): StoredCursors {
  return JSON.parse(parts) as StoredCursors;
}

async function store(db: Database, cursors: StoredCursors): Promise<void> {
  await setProgress(db, { parts: JSON.stringify(cursors) });
}

export function partCursorsOf(progress: Progress, deployment: Deployment): PartCursors {
  const stored = Object.entries(storedIn(progress));
  const ours = stored.filter(([part, { source }]) => source === sourceOf(deployment, part as PartName));
  return Object.fromEntries(ours.map(([part, { block, hash, time }]) => [part, { block, hash, time }]));
}

/** The parts whose rows are of another contract than the record names. */
export function outdatedParts(progress: Progress, deployment: Deployment): PartName[] {
  const [stored, ours] = [storedIn(progress), partCursorsOf(progress, deployment)];
  return PART_NAMES.filter((part) => stored[part] && !ours[part]);
}

/** The last block of which the store has all that players see. The ledger is left out: a report tells its own lag. */
export function servedCursorOf(progress: Progress, deployment: Deployment): Pick<Progress, "block" | "time"> {
  const cursors = partCursorsOf(progress, deployment);
  let served: Pick<Progress, "block" | "time"> = progress;
  for (const part of ["cups", "names"] as const) {
    const cursor = cursors[part] ?? { block: null, time: null };
    if (sourceOf(deployment, part) && (cursor.block ?? -1) < (served.block ?? -1)) served = cursor;
  }
  return { block: served.block, time: served.time };
}

export function advancePart(
  db: Database,
  progress: Progress,
  { name, source }: { readonly name: PartName; readonly source: Address },
  { block, hash, time }: Cursor,
): Promise<void> {
  return store(db, { ...storedIn(progress), [name]: { source, block, hash, time } });
}

/** Has a part begin again from its first block. */
export async function emptyPart(db: Database, progress: Progress, part: PartName): Promise<void> {
  for (const table of PART_TABLES[part]) await db.deleteFrom(table).execute();
  for (const table of ["undos", "readings"] as const) await db.deleteFrom(table).where("scope", "=", part).execute();
  await store(db, { ...storedIn(progress), [part]: undefined });
  await setProgress(db, { rewinds: progress.rewinds + 1 });
}

export function rewindPartCursors(db: Database, progress: Progress, to: Cursor | undefined): Promise<void> {
  if (!to) return store(db, {});
  const cursors = Object.entries(storedIn(progress));
  return store(
    db,
    Object.fromEntries(cursors.map(([part, at]) => [part, at.block > to.block ? { ...at, ...to } : at])),
  );
}
