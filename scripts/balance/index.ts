import { Option, program } from "commander";
import { leagueByName, LEAGUES, NEWEST_LEAGUES } from "#rules";
import { wholeNumber } from "../../packages/cli/src/flags.ts";
import { KEEP, markdownList, markdownPage, markdownTable } from "../generate/markdown.ts";
import { refresh } from "../generate/write.ts";
import { type Finding, markOf } from "./finding.ts";
import { measureBalance } from "./measure.ts";
import { measureSociety } from "./society/index.ts";

const COMMAND = "npm run balance -- --write";
const PAGE = "docs/balance.md";
const CHART = "docs/images/society.svg";

const { league, runs, seed, society, write } = program
  .name("npm run balance --")
  .description("Simulates the whole population of bots, and fails if a league misses a balance target.")
  .addOption(
    new Option("--league <league>", "only this league, or this version of one").choices([
      ...NEWEST_LEAGUES.map(({ key }) => key),
      ...LEAGUES.map(({ rules }) => rules),
    ]),
  )
  .option("--runs <count>", "battles behind each figure", wholeNumber(100, 1_000_000), 20_000)
  .option("--seed <seed>", "the same seed gives the same report", wholeNumber(0, 2 ** 32 - 1), 1)
  .addOption(new Option("--society", "only the simulated society").conflicts(["league", "runs"]))
  .addOption(new Option("--write", `put the report into ${PAGE}`).conflicts("league"))
  .parse()
  .opts<{ league?: string; runs: number; seed: number; society?: true; write?: true }>();

interface LeagueFinding extends Finding {
  readonly name: string;
}

/** The page has room for the figures alone, without the cases that gave them. */
function cellOf(finding: Finding | undefined): string {
  return finding ? finding.measured.replace(/ \(.*?\)|\. .*| of cups.*/g, "") + markOf(finding) : "";
}

async function reportLeagues(): Promise<void> {
  const named = leagueByName(LEAGUES, league ?? "");
  const leagues = named ? [named] : NEWEST_LEAGUES;

  const findings = leagues.flatMap((simulated): LeagueFinding[] => {
    console.error(`Simulating ${simulated.name}…`);
    return measureBalance(simulated, runs, seed).map((finding) => ({ ...finding, name: simulated.name }));
  });
  const allMet = findings.every(({ met }) => met);
  if (!allMet) process.exitCode = 1;

  // Most targets hold for every league, so each is stated once, with its leagues under it.
  const byTarget = [...Map.groupBy(findings, ({ target }) => target)];
  const outcome = allMet ? "Every target is met." : "A target is missed.";
  const summary = `Each figure comes from about ${runs.toLocaleString("en")} battles, with seed ${seed}. ${outcome}`;
  const lineOf = (finding: LeagueFinding): string => `  - ${finding.name}: ${finding.measured}${markOf(finding)}`;
  const list = markdownList(byTarget.map(([target, found]) => [target, ...found.map(lineOf)].join("\n")));
  process.stdout.write(`${summary}\n\n${list}\n`);
  if (!write) return;

  const names = leagues.map(({ name }) => name);
  const rows = byTarget.map(([target, found]) => [
    target,
    ...names.map((name) => cellOf(found.find((finding) => finding.name === name))),
  ]);
  const balance = `${summary}\n\n${markdownTable(["Target", ...names], rows)}`;
  await refresh([markdownPage(PAGE, { balance, society: KEEP })], COMMAND);
}

async function reportSociety(): Promise<void> {
  console.error("Simulating a society…");
  const { findings, summary, tables, chart } = measureSociety(seed);
  process.stdout.write(`${summary}\n\n${tables}\n\n`);
  if (findings.some(({ met }) => !met)) process.exitCode = 1;
  if (write) {
    const page = markdownPage(PAGE, { balance: KEEP, society: summary });
    await refresh([page, { path: CHART, text: chart }], COMMAND);
  }
}

if (league === undefined) await reportSociety();
if (!society) await reportLeagues();
