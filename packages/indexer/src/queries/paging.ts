import type { ApiPage } from "#client";

/** A page holds the items that come strictly after `cursor`, which is the position of the last item seen. */
export interface PageRequest<Position> {
  readonly limit: number;
  readonly cursor?: Position | undefined;
}

function encodeCursor(position: unknown): string {
  return Buffer.from(JSON.stringify(position)).toString("base64url");
}

/** Gives `undefined` for text that `encodeCursor` cannot have made. */
export function decodeCursor(cursor: string): unknown {
  try {
    return JSON.parse(Buffer.from(cursor, "base64url").toString());
  } catch {
    return undefined;
  }
}

/** @param rows Fetched with a limit of one more, which tells whether there is a next page. */
export function pageOf<Row>(
  rows: readonly Row[],
  limit: number,
  positionOf: (last: Row) => readonly unknown[],
): ApiPage<Row> {
  const items = rows.slice(0, limit);
  const last = items.at(-1);
  return { items, next: last && rows.length > limit ? encodeCursor(positionOf(last)) : null };
}
