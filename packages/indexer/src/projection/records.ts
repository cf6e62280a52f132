import type { Tally } from "#client";
import { weightOf } from "#rules";
import { type BattleRow, eraOf, OVERALL, type RecordRow, UNRANKED } from "../store/tables.ts";
import type { Draft, DraftTable } from "./draft.ts";

/** More battles than anyone can win, and small enough that a key stays exact. */
const WEIGHT_UNIT = 2 ** 26;

export const NO_TALLY: Tally = { wins: 0, losses: 0, battlesWon: 0 };

/** The Hall of Fame's order as one number, lowest first: by weight, then by battles won. */
function sortKeyOf(tally: Tally): number {
  return 0 - weightOf(tally) * WEIGHT_UNIT - tally.battlesWon;
}

function sum(a: Tally, b: Tally): Tally {
  return { wins: a.wins + b.wins, losses: a.losses + b.losses, battlesWon: a.battlesWon + b.battlesWon };
}

export function addTally<Id extends number | string>(
  records: DraftTable<RecordRow<Id>>,
  id: Id,
  board: number,
  added: Tally,
): void {
  const tally = sum(records.find(id, board) ?? NO_TALLY, added);
  const { wins, losses, battlesWon } = tally;
  records.put({ id, board, wins, losses, battlesWon, sortKey: sortKeyOf(tally) });
}

/** One bot can be drawn twice for a battle. */
export function addEchoTally(
  { battlesOfEchoes }: Draft,
  { id: battle, league }: BattleRow,
  bot: number,
  added: Tally,
): void {
  const { wins, losses, battlesWon } = sum(battlesOfEchoes.find(bot, battle) ?? NO_TALLY, added);
  battlesOfEchoes.put({ era: eraOf(battle), bot, battle, league, wins, losses, battlesWon });
}

/** A bot that is gone keeps its records, and leaves every ranking. */
export function unrank({ botRecords, leagues }: Draft, bot: number): void {
  for (const board of [OVERALL, ...leagues.rows().map(({ id }) => id)]) {
    const record = botRecords.find(bot, board);
    if (record) botRecords.put({ ...record, sortKey: UNRANKED });
  }
}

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
