// The ledger keeps a row for each day, so a report costs the same however many battles it covers.
import type { ApiFigures, ApiKeeperAccount, ApiReport, ApiWaits } from "#client";
import { DAY_SECONDS } from "#rules";
import { dayOf, type DayRow, type KeeperDayRow, OTHERS, type WaitCounts } from "../store/part-tables.ts";
import type { Snapshot } from "./battles.ts";

type ColumnOf<Row, Value> = { [Column in keyof Row]: Row[Column] extends Value ? Column : never }[keyof Row];

function sumsOf<Row>(rows: readonly Row[]): {
  count: (column: ColumnOf<Row, number>) => number;
  wei: (...columns: ColumnOf<Row, string>[]) => bigint;
} {
  return {
    count: (column) => rows.reduce((sum, row) => sum + Number(row[column]), 0),
    wei: (...columns) =>
      columns.flatMap((column) => rows.map((row) => BigInt(String(row[column])))).reduce((a, b) => a + b, 0n),
  };
}

function waitsOf(days: readonly DayRow[], column: "liveWaits" | "echoWaits"): ApiWaits {
  const counts = new Map<number, number>();
  for (const [seconds, count] of days.flatMap((day) => Object.entries(JSON.parse(day[column]) as WaitCounts))) {
    counts.set(Number(seconds), (counts.get(Number(seconds)) ?? 0) + count);
  }
  let tickets = 0;
  const rising = [...counts]
    .sort(([a], [b]) => a - b)
    .map(([seconds, count]) => ({ seconds, upTo: (tickets += count) }));
  const within = (tenths: number): number | null =>
    rising.find(({ upTo }) => 10 * upTo >= tenths * tickets)?.seconds ?? null;
  return { tickets, median: within(5), p90: within(9), longest: within(10) };
}

function accountOf(keeper: KeeperDayRow["keeper"], rows: readonly KeeperDayRow[]): ApiKeeperAccount {
  const { count, wei } = sumsOf(rows);
  const pay = wei("battlePay", "cupPay");
  return {
    address: keeper === OTHERS ? null : keeper,
    started: count("started"),
    settled: count("settled"),
    battlePay: String(wei("battlePay")),
    cupPay: String(wei("cupPay")),
    pay: String(pay),
    transactions: count("transactions"),
    unpriced: count("unpriced"),
    cost: String(wei("cost")),
    slashed: String(wei("slashed")),
    profit: count("unpriced") > 0 ? null : String(pay - wei("cost", "slashed")),
  };
}

function byAddress([a]: [string, unknown], [b]: [string, unknown]): number {
  return Number(a === OTHERS) - Number(b === OTHERS) || Number(a) - Number(b);
}

function figuresOf(days: readonly DayRow[], keeperDays: readonly KeeperDayRow[], players: number): ApiFigures {
  const { count, wei } = sumsOf(days);
  const keepers = [...Map.groupBy(keeperDays, ({ keeper }) => keeper)].sort(byAddress);
  return {
    players: { total: players, new: count("newPlayers"), returning: players - count("newPlayers") },
    battles: { live: count("liveBattles"), echo: count("echoBattles") },
    cups: { hosted: count("cupsHosted"), won: count("cupsWon"), calledOff: count("cupsCalledOff") },
    waits: { live: waitsOf(days, "liveWaits"), echo: waitsOf(days, "echoWaits") },
    income: {
      starters: String(wei("starters")),
      forge: String(wei("forge")),
      liveBattles: String(wei("liveFees")),
      echoBattles: String(wei("echoFees")),
      total: String(wei("starters", "forge", "liveFees", "echoFees")),
    },
    keepers: keepers.map(([keeper, rows]) => accountOf(keeper, rows)),
  };
}

/** The ledger's last days. Nothing, until it has read a block. */
export async function reportOf(
  { db, parts, time: storeTime }: Snapshot,
  dayCount: number,
): Promise<ApiReport | undefined> {
  if (!parts.ledger) return undefined;
  const { block, time } = parts.ledger;
  const first = dayOf(time) - dayCount + 1;
  const dayRows = await db.selectFrom("days").selectAll().where("id", ">=", first).execute();
  const keeperRows = await db.selectFrom("keeperDays").selectAll().where("day", ">=", first).execute();
  const { players } = await db
    .selectFrom("visitors")
    .select(({ fn }) => fn.countAll<number>().as("players"))
    .where("lastDay", ">=", first)
    .executeTakeFirstOrThrow();

  const [rowsByDay, keepersByDay] = [Map.groupBy(dayRows, ({ id }) => id), Map.groupBy(keeperRows, ({ day }) => day)];
  const days = Array.from({ length: dayCount }, (_, place) => {
    const rows = rowsByDay.get(first + place) ?? [];
    const day = new Date(1000 * DAY_SECONDS * (first + place)).toISOString().slice(0, "1970-01-01".length);
    return { day, ...figuresOf(rows, keepersByDay.get(first + place) ?? [], rows[0]?.players ?? 0) };
  });
  return { block, time, lagSeconds: storeTime - time, days, total: figuresOf(dayRows, keeperRows, players) };
}
