/** Reads a table entry that must exist, so that a bad index is an error and never a silent `undefined`. */
export function lookup<Item>(table: readonly Item[], index: number, what: string): Item {
  const item = table[index];
  if (item === undefined) throw new RangeError(`There is no ${what} ${index}: expected 0 to ${table.length - 1}.`);
  return item;
}

/** The first whole number from `low` for which a condition holds that stays true once it is. At most, `high`. */
export function bisect(low: number, high: number, holds: (value: number) => boolean): number {
  if (low >= high) return high;
  const middle = Math.floor((low + high) / 2);
  return holds(middle) ? bisect(low, middle, holds) : bisect(middle + 1, high, holds);
}
