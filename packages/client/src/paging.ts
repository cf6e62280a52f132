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

/** Reads items by id from one block, in calls small enough for any node's gas limit. */
export async function readInChunks<Item, Id = number>(
  connection: Connection,
  ids: readonly Id[],
  size: number,
  read: (connection: Connection, ids: readonly Id[]) => Promise<readonly Item[]>,
): Promise<Item[]> {
  const atBlock = ids.length > size ? await pinned(connection) : connection;
  const items: Item[] = [];
  for (let first = 0; first < ids.length; first += size)
    items.push(...(await read(atBlock, ids.slice(first, first + size))));
  return items;
}
