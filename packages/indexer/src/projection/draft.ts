import type { Changes, Id, Key, TableChanges } from "../store/rows.ts";
import { PRIMARY_KEYS, type Projected, TABLE_NAMES, type TableName } from "../store/tables.ts";

/** Before the first block. */
export const NO_BLOCK = -1;

/** The events do not follow from the rows, so some log was never seen. */
export class BrokenHistoryError extends Error {
  override readonly name = "BrokenHistoryError";
  /** The missing log lies after this block, where the fault itself tells that. */
  readonly soundAt: number | undefined;

  constructor(message: string, soundAt?: number) {
    super(message);
    this.soundAt = soundAt;
  }
}

interface Entry<Row> {
  readonly before: Row | undefined;
  after: Row | undefined;
}

/** Some rows of one table, in memory, each as it was loaded and as it is now. A row that was not loaded is new. */
export class DraftTable<Row extends object> {
  readonly #name: TableName;
  readonly #key: readonly (keyof Row)[];
  /** The columns that tell rows apart. An era is not one of them, since it follows from the battle. */
  readonly #idColumn: keyof Row;
  readonly #groupColumn: keyof Row | undefined;
  readonly #entries: Entry<Row>[] = [];
  /** By group and then by id, which is much quicker than by the two joined. */
  readonly #groups = new Map<unknown, Map<unknown, Entry<Row>>>();

  constructor(name: TableName) {
    this.#name = name;
    this.#key = PRIMARY_KEYS[name] as readonly string[] as (keyof Row)[];
    [this.#idColumn, this.#groupColumn] = this.#key.slice(-2) as [keyof Row, (keyof Row)?];
  }

  load(rows: readonly Row[]): void {
    for (const row of rows) this.#set(row, row);
  }

  /** @param group The key's last column, such as a record's board. */
  find(id: Id, group?: Id): Row | undefined {
    return this.#groups.get(group)?.get(id)?.after;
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
    this.#set(row, undefined);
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

  remove(id: Id, group?: Id): void {
    const entry = this.#groups.get(group)?.get(id);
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
      else remove.push(this.#key.map((column) => (entry.before ?? entry.after)?.[column] as Id));
    }
    return { put, putKeepingOwner, remove };
  }

  /** @param before What the store has, if the draft does not know of this row yet. */
  #set(row: Row, before: Row | undefined): void {
    const [id, groupId] = [row[this.#idColumn], this.#groupColumn && row[this.#groupColumn]];
    let group = this.#groups.get(groupId);
    if (!group) this.#groups.set(groupId, (group = new Map<unknown, Entry<Row>>()));
    const known = group.get(id);
    if (known) return void (known.after = row);
    const entry = { before, after: row };
    group.set(id, entry);
    this.#entries.push(entry);
  }
}

function keepsOwner({ before, after }: Entry<{ readonly owner?: unknown }>): boolean {
  return before?.owner !== undefined && before.owner === after?.owner;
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
