/** Reads a table entry that must exist, so that a bad index is an error and never a silent `undefined`. */
export function lookup<Item>(table: readonly Item[], index: number, what: string): Item {
  const item = table[index];
  if (item === undefined) throw new RangeError(`There is no ${what} ${index}: expected 0 to ${table.length - 1}.`);
  return item;
}
