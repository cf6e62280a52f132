import { type ApiFigures, type ApiKeeperAccount, type ApiReport, inEther, moment } from "#client";
import { columns, figure } from "../../terminal.ts";

type Column<Row> = readonly [heading: string, cell: (row: Row) => string];

/** `--json` has every wei. */
function amount(wei: string): string {
  return figure(inEther(wei), 6);
}

function seconds(wait: number | null): string {
  return wait === null ? "-" : `${figure(wait)} s`;
}

const PLAY: readonly Column<ApiFigures>[] = [
  ["New", ({ players }) => figure(players.new)],
  ["Returning", ({ players }) => figure(players.returning)],
  ["Live", ({ battles }) => figure(battles.live)],
  ["Echo", ({ battles }) => figure(battles.echo)],
  ["Cups", ({ cups }) => figure(cups.won)],
  ["Live wait", ({ waits }) => seconds(waits.live.median)],
  ["Echo wait", ({ waits }) => seconds(waits.echo.median)],
];

const INCOME: readonly Column<ApiFigures>[] = [
  ["Starters", ({ income }) => amount(income.starters)],
  ["Forge", ({ income }) => amount(income.forge)],
  ["Live", ({ income }) => amount(income.liveBattles)],
  ["Echo", ({ income }) => amount(income.echoBattles)],
  ["Total", ({ income }) => amount(income.total)],
];

const KEEPING: readonly Column<ApiKeeperAccount>[] = [
  ["Started", ({ started }) => figure(started)],
  ["Settled", ({ settled }) => figure(settled)],
  ["Pay", ({ pay }) => amount(pay)],
  ["Cost", ({ cost, unpriced }) => `${unpriced > 0 ? "over " : ""}${amount(cost)}`],
  ["Slashed", ({ slashed }) => amount(slashed)],
  ["Profit", ({ profit }) => (profit === null ? "unknown" : amount(profit))],
];

function section<Row>(title: string, shown: readonly Column<Row>[], rows: readonly (readonly [string, Row])[]): string {
  const headings = ["Day", ...shown.map(([heading]) => heading)];
  const lines = rows.map(([day, row]) => [day, ...shown.map(([, cell]) => cell(row))]);
  const numeric = shown.map((_, place) => place + 1);
  return [title, ...columns([headings, ...lines], numeric)].join("\n");
}

function isQuiet({ players, cups, income, keepers }: ApiFigures): boolean {
  return players.total + cups.hosted + keepers.length === 0 && income.total === "0";
}

/** Days on which nothing happened are left out. */
export function describeReport(report: ApiReport): string {
  const { days, total } = report;
  const rows = [
    ...days.filter((day) => !isQuiet(day)).map((day) => [day.day, day] as const),
    ["Total", total] as const,
  ];
  const keepers = total.keepers.map(({ address }) => {
    const own = rows.flatMap(([day, { keepers }]) =>
      keepers.filter((each) => each.address === address).map((each) => [day, each] as const),
    );
    return section(`${address ? `Keeper ${address}` : "Others who did a keeper's work"}, in ETH`, KEEPING, own);
  });
  return [
    `From ${days[0]?.day} to ${moment(report.time)}, at block ${figure(report.block)}.`,
    section("Players, battles, cups won and median waits", PLAY, rows),
    section("Income in ETH, after the keepers' share", INCOME, rows),
    ...keepers,
    ...(keepers.length > 0 ? ["Costs leave out transactions that reverted, since those leave no log."] : []),
  ].join("\n\n");
}
