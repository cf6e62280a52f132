import { type ApiPage, MAX_PAGE_LIMIT, type PageQuery } from "#client";

/** The first `count` rows of a list. They are always read afresh from its top, never added to rows that may be old. */
export async function readRows<Item>(
  ask: (page: PageQuery) => Promise<ApiPage<Item>>,
  count: number,
): Promise<ApiPage<Item>> {
  const items: Item[] = [];
  let next: string | null = null;
  do {
    const page = await ask({ limit: Math.min(count - items.length, MAX_PAGE_LIMIT), cursor: next ?? undefined });
    items.push(...page.items);
    next = page.next;
  } while (next && items.length < count);
  return { items, next };
}
