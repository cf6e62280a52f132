// The arithmetic of the ledger's rows, for those who write them and those who sum them up.
import { DAY_SECONDS } from "#rules";

/** What to add to some columns of a row: a count to a count, and wei to an amount. */
export type Addition<Row> = { readonly [Column in keyof Row]?: Row[Column] extends number ? number : bigint };

export function dayOf(time: number): number {
  return Math.floor(time / DAY_SECONDS);
}

export function added<Row extends object>(row: Row, addition: Addition<Row>): Row {
  const sum = { ...row } as Record<string, unknown>;
  for (const [column, amount] of Object.entries<unknown>(addition)) {
    sum[column] =
      typeof amount === "bigint" ? String(BigInt(String(sum[column])) + amount) : Number(sum[column]) + Number(amount);
  }
  return sum as Row;
}

/** To two digits, so that a day has a few hundred different waits at most. */
export function roundedWait(seconds: number): number {
  return Number(seconds.toPrecision(2));
}
