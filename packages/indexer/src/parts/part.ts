import type { Address } from "viem";
import type { LogFilter } from "#client";
import type { RawLog } from "../logs.ts";
import { changesTo, type Draft } from "../projection/draft.ts";
import { addReading, addUndo } from "../store/cursor.ts";
import type { PartName } from "../store/part-tables.ts";
import { advancePart } from "../store/parts.ts";
import { writeChanges } from "../store/rows.ts";
import type { Store } from "../store/store.ts";
import type { Cursor, Database } from "../store/tables.ts";

/** What a transaction's receipt tells. */
export interface Charge {
  readonly from: Address;
  readonly to: Address | undefined;
  readonly cost: bigint;
}

/** What logs do not tell. */
export interface ChainFacts {
  readonly timeOf: (block: number) => Promise<number>;
  /** Of the transaction with these logs, mined at this time. Nothing, if the node no longer has its receipt. */
  readonly chargeOf: (logs: readonly RawLog[], time: number) => Promise<Charge | undefined>;
}

interface InBlock {
  readonly block: number;
}

/** Tables that follow from logs, and trail the game's. */
export interface Part<Item extends InBlock = InBlock> {
  readonly name: PartName;
  readonly source: Address;
  readonly firstBlock: number;
  readonly filter: LogFilter;
  /** Asks the node all that these logs need, so that no transaction waits for the network. */
  read(logs: readonly RawLog[], facts: ChainFacts): Promise<Item[]>;
  /** Loads the rows that these items bear on, and changes them in a draft. */
  project(db: Database, items: readonly Item[]): Promise<Draft>;
}

/** Every log of a part in a range of blocks. */
export interface PartRange {
  readonly from: number;
  readonly to: Cursor;
  readonly logs: readonly RawLog[];
}

/** The checkpoints that cut a range up, with the last one before it. Oldest first. */
async function checkpointsIn(db: Database, { from, to }: PartRange): Promise<number[]> {
  const blocks = db.selectFrom("checkpoints").select("block");
  const before = await blocks.where("block", "<", from).orderBy("block", "desc").limit(1).execute();
  const within = await blocks.where("block", ">=", from).where("block", "<", to.block).orderBy("block").execute();
  return [...before, ...within].map(({ block }) => block);
}

/** Writes a range's rows and the part's cursor in one transaction, with a way back to each checkpoint of the game. */
export async function feedPart(write: Store["write"], part: Part, range: PartRange, facts: ChainFacts): Promise<void> {
  const { from, to, logs } = range;
  const items = await part.read(logs, facts);
  await write(async (db, progress) => {
    const checkpoints = items.length > 0 ? await checkpointsIn(db, range) : [];
    const groups = Map.groupBy(items, ({ block }) => checkpoints.findLast((checkpoint) => checkpoint < block));
    for (const [checkpoint, group] of groups) {
      const draft = await part.project(db, group);
      await writeChanges(db, changesTo(draft, "after"));
      const lastBlock = group.at(-1)?.block ?? to.block;
      if (checkpoint !== undefined) await addUndo(db, part.name, lastBlock, changesTo(draft, "before"));
    }
    await addReading(db, part.name, { from, to, logs: logs.length });
    await advancePart(db, progress, part, to);
  });
}
