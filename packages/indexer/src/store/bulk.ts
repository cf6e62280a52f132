import { type CompiledQuery, type Expression, type InsertQueryBuilder, PostgresIntrospector, sql } from "kysely";
import type { Untyped } from "./tables.ts";

type Row = Readonly<Record<string, unknown>>;
type Insert = InsertQueryBuilder<Record<string, Row>, string, unknown>;

/** How each engine takes many values fastest. */
interface Bulk {
  readonly isAmong: (column: string, values: readonly unknown[]) => Expression<boolean>;
  /** Runs an insert into this table, for rows that all have these columns. */
  readonly insert: (
    into: { db: Untyped; table: string; columns: string[] },
    insert: Insert,
    rows: Row[],
  ) => Promise<void>;
}

/** Few sizes make few distinct statements, which SQLite then prepares once. */
const ROWS_A_STATEMENT = [256, 16, 1];

const ON_SQLITE: Bulk = {
  isAmong: (column, values) => sql`${sql.ref(column)} in (select value from json_each(${JSON.stringify(values)}))`,
  async insert({ db, columns }, insert, rows) {
    const blank = Object.fromEntries(columns.map((column) => [column, null]));
    let first = 0;
    for (const size of ROWS_A_STATEMENT) {
      let statement: CompiledQuery | undefined;
      for (; rows.length - first >= size; first += size) {
        // Building a statement costs as much as running it.
        statement ??= insert.values(Array<Row>(size).fill(blank)).compile();
        const parameters: unknown[] = [];
        for (const row of rows.slice(first, first + size)) for (const column of columns) parameters.push(row[column]);
        await db.executeQuery({ ...statement, parameters });
      }
    }
  },
};

/** With a parameter for each value, a statement would take longer to plan than to run. */
const ON_POSTGRES: Bulk = {
  isAmong(column, values) {
    // For a long `= any(…)`, the planner would scan a middling table whole.
    const type = sql.raw(typeof values[0] === "string" ? "text" : "bigint");
    return sql`${sql.ref(column)} in (select unnest(${values}::${type}[]))`;
  },
  async insert({ table, columns }, insert, rows) {
    const cells = sql.join(columns.map((column) => sql.ref(column)));
    const source = sql`json_populate_recordset(null::${sql.table(table)}, ${JSON.stringify(rows)})`;
    await insert
      .columns(columns)
      .expression(sql`select ${cells} from ${source}`)
      .execute();
  },
};

export function bulkOf(db: Untyped): Bulk {
  return db.introspection instanceof PostgresIntrospector ? ON_POSTGRES : ON_SQLITE;
}
