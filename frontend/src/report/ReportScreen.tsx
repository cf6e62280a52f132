import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import {
  type ApiFigures,
  type ApiKeeperAccount,
  type ApiReport,
  DEFAULT_REPORT_DAYS,
  inEther,
  MAX_REPORT_DAYS,
} from "#client";
import { choose, useChoices, wholeNumber } from "../site/choices.ts";
import { SHOWN_UNTIL_ANSWERED } from "../site/failures.ts";
import { api, HISTORY } from "../site/indexer.ts";
import { Tabs } from "../ui/controls.tsx";
import { counted, duration, shortAddress } from "../ui/format.ts";
import { Facts, Grid, Panel, Screen } from "../ui/layout.tsx";
import { Note } from "../ui/messages.tsx";
import { Failure, Loading } from "../ui/states.tsx";
import { rough, whole } from "./amounts.ts";
import { DayChart, type Series } from "./DayChart.tsx";
import styles from "./ReportScreen.module.css";

const SPANS = [7, 30, 90].map((days) => ({ value: days, label: `${days} days` }));
const LAG_WORTH_A_NOTE = 300;

const PLAYERS: readonly Series[] = [
  { name: "Returning", color: "teal", of: ({ players }) => players.returning },
  { name: "New", color: "accent", of: ({ players }) => players.new },
];

const BATTLES: readonly Series[] = [
  { name: "Live", color: "teal", of: ({ battles }) => battles.live },
  { name: "Echoes", color: "accent", of: ({ battles }) => battles.echo },
  { name: "Cups won", color: "coral", of: ({ cups }) => cups.won },
];

const WAITS: readonly Series[] = [
  { name: "Live", color: "teal", of: ({ waits }) => waits.live.median },
  { name: "Echoes", color: "accent", of: ({ waits }) => waits.echo.median },
];

const INCOME: readonly Series[] = [
  { name: "Live battles", color: "teal", of: ({ income }) => inEther(income.liveBattles) },
  { name: "Echo battles", color: "accent", of: ({ income }) => inEther(income.echoBattles) },
  { name: "Starters", color: "coral", of: ({ income }) => inEther(income.starters) },
  { name: "Forge", color: "silver", of: ({ income }) => inEther(income.forge) },
];

function Profit({ wei }: { readonly wei: string | null }): ReactNode {
  if (wei === null) return "Unknown";
  return <span className={BigInt(wei) < 0n ? styles.loss : styles.gain}>{rough(inEther(wei))}</span>;
}

function Keeper({ account, report }: { readonly account: ApiKeeperAccount; readonly report: ApiReport }): ReactNode {
  const { address, started, settled, slashed, profit, unpriced } = account;
  const title = address ? `Keeper ${report.total.keepers.indexOf(account) + 1}` : "Others who helped";
  const own = (amount: "pay" | "cost") => (figures: ApiFigures) =>
    inEther(figures.keepers.find((keeper) => keeper.address === address)?.[amount] ?? 0n);
  const series: Series[] = [
    { name: "Pay", color: "teal", of: own("pay") },
    { name: "Cost", color: "coral", of: own("cost") },
  ];
  const facts = {
    Started: whole(started),
    Settled: whole(settled),
    ...(slashed !== "0" && { Slashed: rough(inEther(slashed)) }),
    Profit: <Profit wei={profit} />,
  };
  return (
    <Panel title={title} aside={address && <code title={address}>{shortAddress(address)}</code>}>
      <Facts facts={facts} />
      <DayChart label={title} report={report} series={series} format={rough} apart />
      <small>
        The cost leaves out transactions that reverted
        {unpriced > 0 && `, and ${counted(unpriced, "transaction")} of unknown cost`}.
      </small>
    </Panel>
  );
}

function Figures({ report }: { readonly report: ApiReport }): ReactNode {
  const { players, battles, cups, income, keepers } = report.total;
  const facts = {
    Players: whole(players.total),
    Battles: whole(battles.live + battles.echo),
    Income: rough(inEther(income.total)),
  };
  return (
    <>
      {report.lagSeconds > LAG_WORTH_A_NOTE && (
        <Note tone="warning">
          The indexer is still reading the past. This report ends {duration(report.lagSeconds)} ago.
        </Note>
      )}
      <Panel title={`In ${counted(report.days.length, "day")}`}>
        <Facts facts={facts} />
      </Panel>
      <Grid columns="420px" gap={22} isSparse>
        <Panel title="Players" aside={<small>who fought, or entered a cup</small>}>
          <DayChart label="Players" report={report} series={PLAYERS} format={whole} />
        </Panel>
        <Panel title="Waits" aside={<small>the median, from entry to start</small>}>
          <DayChart label="Waits" report={report} series={WAITS} format={duration} apart />
        </Panel>
        <Panel title="Battles" aside={<small>{counted(cups.hosted, "cup")} hosted</small>}>
          <DayChart label="Battles" report={report} series={BATTLES} format={whole} />
        </Panel>
        <Panel title="Income" aside={<small>after the keepers’ share</small>}>
          <DayChart label="Income" report={report} series={INCOME} format={rough} />
        </Panel>
        {keepers.map((account) => (
          <Keeper key={account.address} account={account} report={report} />
        ))}
      </Grid>
    </>
  );
}

export default function ReportScreen(): ReactNode {
  const choices = useChoices();
  const asked = choices.get("days");
  const understood = wholeNumber(asked, MAX_REPORT_DAYS) || undefined;
  const days = understood ?? DEFAULT_REPORT_DAYS;
  const { data, errorUpdateCount, refetch } = useQuery({
    queryKey: [HISTORY, "report", days],
    queryFn: () => api.report({ days }),
    placeholderData: keepPreviousData,
    meta: SHOWN_UNTIL_ANSWERED,
  });
  const spans = <Tabs label="Span" options={SPANS} value={days} onChange={(value) => choose({ days: value })} />;
  return (
    <Screen title="Report" lead="The arena by day, in UTC. Press a bar to read its day." actions={spans}>
      {asked !== null && !understood && (
        <Note tone="warning">
          A report covers from 1 to {MAX_REPORT_DAYS} days, so this one shows {DEFAULT_REPORT_DAYS}.
        </Note>
      )}
      {data ? (
        <Figures report={data} />
      ) : errorUpdateCount === 0 ? (
        <Loading>Adding up</Loading>
      ) : (
        <Failure title="The report is out of reach" onRetry={() => void refetch()}>
          The indexer does not answer, or has not begun it yet. The arena itself is not affected.
        </Failure>
      )}
    </Screen>
  );
}
