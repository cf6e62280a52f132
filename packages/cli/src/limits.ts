export const MAX_FILE_BYTES = 4_000_000;
export const MAX_NAME_LENGTH = 100;

export const DEFAULT_RUNS = 100_000;
export const MAX_RUNS = 10_000_000;
/** Runs times units, so that no simulation takes more than minutes. */
export const MAX_UNIT_RUNS = 100_000_000;
export const MAX_UNITS_A_SIDE = 1000;
export const MAX_ABILITIES_A_SIDE = 50;
/** These two keep War's sums far from overflow, however the effects multiply. */
export const MAX_STAT = 100_000;
export const MAX_TOTAL_BOOST = 100;

export const MAX_ROSTER_BOTS = 10_000;
export const MAX_SHEET_ROWS = 100_000;
export const MAX_SHEET_COLUMNS = 100;
export const MAX_ROSTER_STAT = 1e15;
/** A boost of 1,000%. A larger figure is a percentage that lost its sign. */
export const MAX_EFFECT = 10;
export const MAX_SQUAD_SIZE = 10;
export const MAX_LINEUPS = 100;
export const MAX_SEARCH_STEPS = 5_000_000;

// The rules' own limits, repeated so that `--help` need not load them.
export const MOST_CUP_PLACES = 64;
export const LAST_CUP_GENERATION = 9;

export const DAY = 86_400;
