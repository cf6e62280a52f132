// The arithmetic of the ledger's rows, for those who write them and those who sum them up.
import { DAY_SECONDS } from "#rules";
import type { DayRow, KeeperDayRow } from "../store/part-tables.ts";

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

export function emptyDay(id: number): DayRow {
  return {
    id,
    players: 0,
    newPlayers: 0,
    liveBattles: 0,
    echoBattles: 0,
    cupsHosted: 0,
    cupsWon: 0,
    cupsCalledOff: 0,
    liveWaits: "{}",
    echoWaits: "{}",
    starters: "0",
    forge: "0",
    liveFees: "0",
    echoFees: "0",
  };
}

export function emptyKeeperDay(day: number, keeper: KeeperDayRow["keeper"]): KeeperDayRow {
  return {
    day,
    keeper,
    started: 0,
    settled: 0,
    transactions: 0,
    unpriced: 0,
    battlePay: "0",
    cupPay: "0",
    cost: "0",
    slashed: "0",
  };
}
