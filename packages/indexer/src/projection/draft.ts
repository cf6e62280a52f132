import type { Changes, Key, TableChanges } from "../store/rows.ts";
import { PRIMARY_KEYS, type Projected, TABLE_NAMES, type TableName } from "../store/tables.ts";

/** The events do not follow from the rows, so some log was never seen. */
export class BrokenHistoryError extends Error {
  override readonly name = "BrokenHistoryError";
}

interface Entry<Row> {
  readonly key: Key;
  readonly before: Row | undefined;
  after: Row | undefined;
}

/** Some rows of one table, in memory, each as it was loaded and as it is now. A row that was not loaded is new. */
export class DraftTable<Row extends object> {
  readonly #name: TableName;
  readonly #entries = new Map<unknown, Entry<Row>>();

  constructor(name: TableName) {
    this.#name = name;
  }

  load(rows: readonly Row[]): void {
    for (const row of rows) {
      const key = this.#keyOf(row);
      this.#entries.set(slotOf(key), { key, before: row, after: row });
    }
  }

  find(...key: Key): Row | undefined {
    return this.#entries.get(slotOf(key))?.after;
  }

  get(id: number): Row {
    const row = this.find(id);
    if (!row) throw new BrokenHistoryError(`An event names ${id} of the ${this.#name}, which no earlier one created.`);
    return row;
  }

  rows(): Row[] {
    return [...this.#entries.values()].flatMap(({ after }) => after ?? []);
  }

  put(row: Row): void {
    const key = this.#keyOf(row);
    const slot = slotOf(key);
    const entry = this.#entries.get(slot);
    if (entry) entry.after = row;
    else this.#entries.set(slot, { key, before: undefined, after: row });
  }

  update(id: number, fields: Partial<Row>): void {
    this.put({ ...this.get(id), ...fields });
  }

  /** Removes a row, and returns it. */
  take(id: number): Row {
    const row = this.get(id);
    this.remove(id);
    return row;
  }

  remove(...key: Key): void {
    const entry = this.#entries.get(slotOf(key));
    if (entry) entry.after = undefined;
  }

  changed(): readonly Readonly<Entry<Row>>[] {
    return [...this.#entries.values()].filter(({ before, after }) => before !== after);
  }

  /** What makes the table as it is on this side, if it stands as on the other. */
  changesTo(side: "before" | "after"): TableChanges {
    const [put, putKeepingOwner, remove]: [Row[], Row[], Key[]] = [[], [], []];
    for (const entry of this.changed()) {
      const row = entry[side];
      if (row) (keepsOwner(entry) ? putKeepingOwner : put).push(row);
      else remove.push(entry.key);
    }
    return { put, putKeepingOwner, remove };
  }

  #keyOf(row: Row): Key {
    return PRIMARY_KEYS[this.#name].map((column) => (row as Record<string, number | string>)[column] ?? 0);
  }
}

function keepsOwner({ before, after }: Entry<{ readonly owner?: unknown }>): boolean {
  return before?.owner !== undefined && before.owner === after?.owner;
}

function slotOf(key: Key): unknown {
  return key.length === 1 ? key[0] : key.join();
}

export type Draft = { readonly [Name in TableName]: DraftTable<Projected[Name]> };

export function emptyDraft(): Draft {
  return Object.fromEntries(TABLE_NAMES.map((name) => [name, new DraftTable(name)])) as unknown as Draft;
}

export function changesTo(draft: Draft, side: "before" | "after"): Changes {
  const tables = TABLE_NAMES.map((name) => [name, draft[name].changesTo(side)] as const);
  return Object.fromEntries(
    tables.filter(([, { put, putKeepingOwner, remove }]) => put.length + putKeepingOwner.length + remove.length > 0),
  );
}
