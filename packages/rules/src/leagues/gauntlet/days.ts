import type { BattleInputs } from "../../league.ts";

export const DAY_SECONDS = 86_400;

/** From this many days on, enemies' ordinary blows are scaled by this coefficient, in thousandths. */
export const DAY_BANDS: readonly { readonly from: number; readonly coefficient: number }[] = [
  { from: 0, coefficient: 600 },
  { from: 5, coefficient: 700 },
  { from: 10, coefficient: 950 },
  { from: 15, coefficient: 1000 },
  { from: 25, coefficient: 1200 },
  { from: 45, coefficient: 1300 },
  { from: 50, coefficient: 1400 },
  { from: 80, coefficient: 1525 },
  { from: 100, coefficient: 1775 },
  { from: 130, coefficient: 1975 },
  { from: 150, coefficient: 1990 },
  { from: 180, coefficient: 2000 },
  { from: 220, coefficient: 2225 },
];

export function dayCoefficient(days: number): number {
  const band = DAY_BANDS.findLast(({ from }) => from <= days);
  if (!band) throw new RangeError(`An age of ${days} days has no coefficient: expected 0 or more.`);
  return band.coefficient;
}

/** The average age of the four bots at the start, rounded down to whole days. */
export function battleDays({ startedAt, entrants }: BattleInputs): number {
  const seconds = entrants.reduce((sum, { squad }) => sum + Math.max(0, startedAt - squad[0].bornAt), 0);
  return Math.floor(seconds / (entrants.length * DAY_SECONDS));
}
