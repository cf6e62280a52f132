import type { Changes, Key, TableChanges } from "../store/rows.ts";
import { PRIMARY_KEYS, type Projected, TABLE_NAMES, type TableName } from "../store/tables.ts";

/** The events do not follow from the rows, so some log was never seen. */
export class BrokenHistoryError extends Error {
  override readonly name = "BrokenHistoryError";
}

interface Entry<Row> {
  readonly key: Key;
  before: Row | undefined;
  after: Row | undefined;
}

/** Some rows of one table, in memory, each as it was loaded and as it is now. A row that was not loaded is new. */
export class DraftTable<Row extends object> {
  readonly #name: TableName;
  readonly #entries: Entry<Row>[] = [];
  readonly #shelves = new Map<unknown, Map<unknown, Entry<Row>>>();

  constructor(name: TableName) {
    this.#name = name;
  }

  load(rows: readonly Row[]): void {
    for (const row of rows) {
      const entry = this.#entryFor(row);
      entry.before = entry.after = row;
    }
  }

  find(...key: Key): Row | undefined {
    return this.#shelfOf(key).get(slotOf(key))?.after;
  }

  get(id: number): Row {
    const row = this.find(id);
    if (!row) throw new BrokenHistoryError(`An event names ${id} of the ${this.#name}, which no earlier one created.`);
    return row;
  }

  rows(): Row[] {
    return this.#entries.flatMap(({ after }) => after ?? []);
  }

  put(row: Row): void {
    this.#entryFor(row).after = row;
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
    const entry = this.#shelfOf(key).get(slotOf(key));
    if (entry) entry.after = undefined;
  }

  changed(): readonly Readonly<Entry<Row>>[] {
    return this.#entries.filter(({ before, after }) => before !== after);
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

  #entryFor(row: Row): Entry<Row> {
    const key = PRIMARY_KEYS[this.#name].map((column) => (row as Record<string, number | string>)[column] ?? 0);
    const [shelf, slot] = [this.#shelfOf(key), slotOf(key)];
    let entry = shelf.get(slot);
    if (!entry) {
      entry = { key, before: undefined, after: undefined };
      shelf.set(slot, entry);
      this.#entries.push(entry);
    }
    return entry;
  }

  /** Records are found by their board and then their id, which is much quicker than by the two joined. */
  #shelfOf(key: Key): Map<unknown, Entry<Row>> {
    const name = key.length === 2 ? key[1] : undefined;
    let shelf = this.#shelves.get(name);
    if (!shelf) this.#shelves.set(name, (shelf = new Map<unknown, Entry<Row>>()));
    return shelf;
  }
}

function keepsOwner({ before, after }: Entry<{ readonly owner?: unknown }>): boolean {
  return before?.owner !== undefined && before.owner === after?.owner;
}

function slotOf(key: Key): unknown {
  return key.length <= 2 ? key[0] : key.join();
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
