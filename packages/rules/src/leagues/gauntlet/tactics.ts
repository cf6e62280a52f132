/** Two lines, in percent of full health. A line of 0 is never crossed. */
export interface GauntletTactics {
  readonly fleeBelow: number;
  readonly defendBelow: number;
}

/** A line is a whole percent from 0 to 100. */
export const TACTICS_LINES = 101;
export const GAUNTLET_TACTICS_COUNT = TACTICS_LINES * TACTICS_LINES;

/** For an average bot, within 5% of bouts of the best pair, at any age and in any week. */
export const DEFAULT_GAUNTLET_TACTICS: GauntletTactics = { fleeBelow: 30, defendBelow: 0 };

function checkWhole(value: number, count: number, what: string): number {
  if (Number.isInteger(value) && value >= 0 && value < count) return value;
  throw new RangeError(`${what} must be a whole number from 0 to ${count - 1}, not ${value}.`);
}

/** The number that a ticket carries. */
export function encodeTactics({ fleeBelow, defendBelow }: GauntletTactics): number {
  return (
    checkWhole(fleeBelow, TACTICS_LINES, "The flee line") * TACTICS_LINES +
    checkWhole(defendBelow, TACTICS_LINES, "The defend line")
  );
}

export function decodeTactics(tactics: number): GauntletTactics {
  checkWhole(tactics, GAUNTLET_TACTICS_COUNT, "Gauntlet tactics");
  return { fleeBelow: Math.floor(tactics / TACTICS_LINES), defendBelow: tactics % TACTICS_LINES };
}
