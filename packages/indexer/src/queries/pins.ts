import { HTTPException } from "hono/http-exception";
import type { Cursor } from "../store/cursor.ts";
import type { Changes } from "../store/rows.ts";
import type { Projected } from "../store/tables.ts";
import type { Snapshot } from "./battles.ts";

export type Id = number | string;
export type Records = "botRecords" | "playerRecords" | "standings";

/** A block, with enough of its hash to tell it from one of a fork. */
export type Pin = readonly [block: number, hashEnd: string];

/** It bounds what one request reads. */
const MOST_CHANGES_SINCE_A_PIN = 100;

export function pinOf({ block, hash }: Pick<Cursor, "block" | "hash">): Pin {
  return [block, hash.slice(-8)];
}

function isAt([block, hashEnd]: Pin, cursor: Pick<Cursor, "block" | "hash">): boolean {
  return cursor.block === block && cursor.hash.endsWith(hashEnd);
}

/**
 * The lines of a board that have changed since a block, each as it was then, and `undefined` if it is new. The
 * checkpoints that undo a reorg hold them already, so a pinned ranking costs the writer nothing.
 */
export async function formerRecords<Table extends Records>(
  at: Snapshot,
  table: Table,
  board: number,
  pin: Pin,
): Promise<Map<Id, Projected[Table] | undefined>> {
  const former = new Map<Id, Projected[Table] | undefined>();
  if (isAt(pin, at)) return former;
  const [block] = pin;
  const since = await at.db
    .selectFrom("checkpoints")
    .selectAll()
    .where("block", ">=", block)
    .where((is) => is("block", "=", block).or("undo", "like", `%"${table}"%`))
    .orderBy("block")
    .limit(MOST_CHANGES_SINCE_A_PIN + 1)
    .execute();
  if (!since[0] || !isAt(pin, since[0]) || since.length > MOST_CHANGES_SINCE_A_PIN) {
    throw new HTTPException(410, { message: "The ranking has moved on since its first page. Start again from there." });
  }
  for (const { undo } of since.reverse()) {
    const { put = [], remove = [] } = (JSON.parse(undo) as Changes)[table] ?? {};
    for (const row of put as readonly Projected[Table][]) if (row.board === board) former.set(row.id, row);
    for (const [id = 0, ofBoard] of remove) if (ofBoard === board) former.set(id, undefined);
  }
  return former;
}
