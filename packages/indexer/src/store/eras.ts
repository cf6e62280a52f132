/**
 * The lists of each bot's and each player's battles are the largest tables. Keyed by bot or player first, new lines
 * would fall all over them. Keyed by era first, they fall on a few pages, however long the history is.
 * This size is part of the schema.
 */
const BATTLES_AN_ERA = 4096;
const ERAS_A_QUERY = 32;

export function eraOf(battle: number): number {
  return Math.floor(battle / BATTLES_AN_ERA);
}

/** The eras from this battle's back to the first, in groups that each make one query. */
export function* erasBackFrom(battle: number): Generator<number[]> {
  for (let newest = eraOf(battle); newest >= 0; newest -= ERAS_A_QUERY) {
    yield Array.from({ length: Math.min(ERAS_A_QUERY, newest + 1) }, (_, back) => newest - back);
  }
}
