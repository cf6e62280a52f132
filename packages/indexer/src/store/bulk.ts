import { type Expression, PostgresIntrospector, sql } from "kysely";
import type { Untyped } from "./tables.ts";

/** Many values as one parameter. A statement with a parameter for each costs more to build and plan than to run. */
interface Bulk {
  readonly isAmong: (column: string, values: readonly unknown[]) => Expression<boolean>;
  /** A `select` that gives these columns of these rows. */
  readonly select: (table: string, columns: readonly string[], rows: readonly object[]) => Expression<unknown>;
}

const ON_SQLITE: Bulk = {
  isAmong: (column, values) => sql`${sql.ref(column)} in (select value from json_each(${JSON.stringify(values)}))`,
  select(_, columns, rows) {
    const cells = sql.join(columns.map((_, place) => sql`value ->> ${sql.lit(place)}`));
    const json = JSON.stringify(rows.map((row) => columns.map((column) => (row as Record<string, unknown>)[column])));
    // With no `where`, an `on conflict` that follows would be read as part of a join.
    return sql`select ${cells} from json_each(${json}) where true`;
  },
};

const ON_POSTGRES: Bulk = {
  isAmong: (column, values) => sql`${sql.ref(column)} = any(${values})`,
  select(table, columns, rows) {
    const cells = sql.join(columns.map((column) => sql.ref(column)));
    return sql`select ${cells} from json_populate_recordset(null::${sql.table(table)}, ${JSON.stringify(rows)})`;
  },
};

export function bulkOf(db: Untyped): Bulk {
  return db.introspection instanceof PostgresIntrospector ? ON_POSTGRES : ON_SQLITE;
}
