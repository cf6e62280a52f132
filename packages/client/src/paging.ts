import { type Connection, pinned } from "./connection.ts";

/** Few, because the Lens works out the draw of each echo battle. */
export const BATTLES_A_CALL = 40;
export const TICKETS_A_CALL = 250n;

export type PageReader<Item> = (connection: Connection, cursor: bigint) => Promise<readonly [readonly Item[], bigint]>;

/** Reads a paged view to its end, or until `most` items, with every page from one block. */
export async function readPages<Item>(
  connection: Connection,
  read: PageReader<Item>,
  most = Infinity,
): Promise<Item[]> {
  const atBlock = await pinned(connection);
  const items: Item[] = [];
  let cursor = 0n;
  do {
    const [page, next] = await read(atBlock, cursor);
    items.push(...page);
    cursor = next;
  } while (cursor !== 0n && items.length < most);
  return items;
}

export function chunksOf<Item>(items: readonly Item[], size: number): Item[][] {
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

/** At most `most` of the numbers from 0 to `size` − 1, evenly spaced. */
export function evenSample(size: number, most: number): number[] {
  const length = Math.min(size, most);
  return Array.from({ length }, (_, index) => Math.floor((index * size) / length));
}

/** As `bisect` of the rules, for a condition that takes a request. It stops within `span` below the first that holds. */
export async function bisectBy(
  low: number,
  high: number,
  holds: (at: number) => Promise<boolean>,
  span = 1,
): Promise<number> {
  if (high - low < span) return low;
  const middle = Math.floor((low + high) / 2);
  return (await holds(middle)) ? bisectBy(low, middle, holds, span) : bisectBy(middle + 1, high, holds, span);
}

/** Reads items by id from one block, in calls small enough for any node's gas limit. */
export async function readInChunks<Item, Id = number>(
  connection: Connection,
  ids: readonly Id[],
  size: number,
  read: (connection: Connection, ids: readonly Id[]) => Promise<readonly Item[]>,
): Promise<Item[]> {
  const atBlock = ids.length > size ? await pinned(connection) : connection;
  const items: Item[] = [];
  for (const chunk of chunksOf(ids, size)) items.push(...(await read(atBlock, chunk)));
  return items;
}
