import type { Draft } from "./draft.ts";

/** Moves each bot whose record has changed to its new tier. Call it once, after a draft's last event. */
export function countTiers({ botRecords, tiers }: Draft): void {
  const add = ({ board, sortKey }: { board: number; sortKey: number }, added: number): void => {
    const bots = (tiers.find(board, sortKey)?.bots ?? 0) + added;
    if (bots === 0) tiers.remove(board, sortKey);
    else tiers.put({ board, sortKey, bots });
  };
  for (const { before, after } of botRecords.changed()) {
    if (before?.sortKey === after?.sortKey) continue;
    if (before) add(before, -1);
    if (after) add(after, 1);
  }
}
