import { existsSync } from "node:fs";
import { ApiError, type ApiReport, createApi, moment, toJson } from "#client";
import { defaultDatabase, reportFromChain, reportFromStore } from "#indexer";
import { hostOf, loadRecord, openNetwork, PassingFaultError } from "#node";
import { openLog } from "#node/service";
import { type ReadingFlags, siteUrlOf } from "../../settings.ts";
import { warn } from "../../terminal.ts";
import { describeReport } from "./tables.ts";

const LAG_WORTH_A_WARNING = 300;

export interface ReportFlags extends ReadingFlags {
  readonly days: number;
  readonly site?: string;
  readonly database?: string;
}

async function fromSite(site: string, days: number): Promise<ApiReport> {
  try {
    return await createApi(site).report({ days });
  } catch (cause) {
    if (!(cause instanceof ApiError)) throw cause;
    throw new PassingFaultError(
      `The site at ${hostOf(site)} gave no report. ${cause.message}\nCheck --site, or try again.`,
      { cause },
    );
  }
}

async function fromNamedStore(database: string, flags: ReportFlags): Promise<ApiReport> {
  const { deployment } = await (flags.deployment ? loadRecord(flags.deployment) : openNetwork(flags));
  const { report, isFollowed } = await reportFromStore(database, deployment, flags.days);
  if (!isFollowed) warn(`No indexer keeps this store up to date, so the report ends at ${moment(report.time)}.`);
  return report;
}

/** The file that `arena serve` keeps here by default spares the reading, but only while it is up to date. */
async function fromChain(flags: ReportFlags): Promise<ApiReport> {
  const { connection, deployment } = await openNetwork(flags);
  const file = defaultDatabase(deployment);
  const stored = existsSync(file)
    ? await reportFromStore(file, deployment, flags.days).catch(() => undefined)
    : undefined;
  if (stored?.isFollowed) return stored.report;
  return reportFromChain(connection, flags.days, await openLog({ stream: process.stderr, json: false }));
}

function readReport(flags: ReportFlags): Promise<ApiReport> {
  if (flags.site !== undefined) return fromSite(siteUrlOf(flags.site, "--site"), flags.days);
  const database = flags.database ?? process.env.DATABASE_URL?.trim();
  return database ? fromNamedStore(database, flags) : fromChain(flags);
}

export async function report(flags: ReportFlags): Promise<void> {
  const found = await readReport(flags);
  if (found.lagSeconds > LAG_WORTH_A_WARNING) {
    warn(`The indexer is still reading the past, so the report ends at ${moment(found.time)}.`);
  }
  console.log(flags.json ? toJson(found) : describeReport(found));
}
