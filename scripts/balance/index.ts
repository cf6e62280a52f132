import { Option, program } from "commander";
import { LEAGUES, NEWEST_LEAGUES } from "#rules";
import { wholeNumber } from "../../packages/cli/src/flags.ts";
import { KEEP, markdownList, markdownPage } from "../generate/markdown.ts";
import { staleFiles, writeFile } from "../generate/write.ts";
import { measureBalance } from "./measure.ts";
import { measureSociety } from "./society/index.ts";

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

async function reportLeagues(): Promise<void> {
  const version = LEAGUES.find(({ rules }) => rules === league);
  const leagues = version ? [version] : NEWEST_LEAGUES.filter(({ key }) => key === (league ?? key));

  // Most targets hold for every league, so each is stated once, with its leagues under it.
  const linesByTarget = new Map<string, string[]>();
  for (const simulated of leagues) {
    console.error(`Simulating ${simulated.name}…`);
    for (const { target, measured, met } of measureBalance(simulated, runs, seed)) {
      const line = `  - ${simulated.name}: ${measured}${met ? "" : " **MISSED**"}`;
      linesByTarget.set(target, [...(linesByTarget.get(target) ?? []), line]);
      if (!met) process.exitCode = 1;
    }
  }

  const summary = `From ${runs.toLocaleString("en")} battles a figure, with seed ${seed}.`;
  const outcome = process.exitCode ? "A target is missed." : "Every target is met.";
  const targets = markdownList([...linesByTarget].map(([target, lines]) => [target, ...lines].join("\n")));
  const report = `${summary} ${outcome}\n\n${targets}\n`;
  process.stdout.write(report);
  if (write) (await staleFiles([markdownPage(PAGE, { balance: report, society: KEEP })])).forEach(writeFile);
}

async function reportSociety(): Promise<void> {
  console.error("Simulating a society…");
  const { findings, summary, tables, chart } = measureSociety(seed);
  process.stdout.write(`\n${summary}\n\n${tables}\n`);
  if (findings.some(({ met }) => !met)) process.exitCode = 1;
  if (write) {
    const page = markdownPage(PAGE, { balance: KEEP, society: summary });
    (await staleFiles([page, { path: CHART, text: chart }])).forEach(writeFile);
  }
}

if (!society) await reportLeagues();
if (league === undefined) await reportSociety();
