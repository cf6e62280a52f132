import type { RecordRow } from "../store/tables.ts";
import type { Draft } from "./draft.ts";

/** Moves each bot whose record has changed to its new tier. Call it once, after a draft's last event. */
export function countTiers({ botRecords, tiers }: Draft): void {
  const gainsByBoard = new Map<number, Map<number, number>>();
  const gain = ({ board, sortKey }: RecordRow<number>, bots: number): void => {
    const gains = gainsByBoard.get(board) ?? new Map<number, number>();
    gainsByBoard.set(board, gains.set(sortKey, (gains.get(sortKey) ?? 0) + bots));
  };
  for (const { before, after } of botRecords.changed()) {
    if (before) gain(before, -1);
    if (after) gain(after, 1);
  }
  for (const [board, gains] of gainsByBoard) {
    for (const [sortKey, gained] of gains) {
      const bots = (tiers.find(board, sortKey)?.bots ?? 0) + gained;
      if (bots === 0) tiers.remove(board, sortKey);
      else if (gained !== 0) tiers.put({ board, sortKey, bots });
    }
  }
}
