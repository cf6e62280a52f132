import { InvalidArgumentError, Option, program } from "commander";
import { format } from "prettier";
import { LEAGUES } from "#rules";
import { markdownPage, markdownTable } from "../generate/markdown.ts";
import { staleFiles, writeFile } from "../generate/write.ts";
import { measureBalance } from "./measure.ts";

const PAGE = "docs/balance.md";

function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
  };
}

const { league, runs, seed, write } = program
  .name("npm run balance --")
  .description("Simulates the whole population of bots, and fails if a league misses a balance target.")
  .addOption(new Option("--league <league>", "only this league").choices(LEAGUES.map(({ key }) => key)))
  .option("--runs <count>", "battles behind each figure", wholeNumber(100, 1_000_000), 20_000)
  .option("--seed <seed>", "the same seed gives the same table", wholeNumber(0, 2 ** 32 - 1), 1)
  .addOption(new Option("--write", `put the table into ${PAGE}`).conflicts("league"))
  .parse()
  .opts<{ league?: string; runs: number; seed: number; write?: true }>();

const sections = [`From ${runs.toLocaleString("en")} battles a figure, with seed ${seed}.`];
for (const measured of LEAGUES.filter(({ key }) => key === (league ?? key))) {
  console.error(`Simulating ${measured.name}…`);
  const findings = measureBalance(measured, runs, seed);
  const rows = findings.map((finding) => [finding.target, finding.measured, finding.met ? "yes" : "**NO**"]);
  sections.push(`### ${measured.name}`, markdownTable(["target", "measured", "met"], rows));
  if (findings.some(({ met }) => !met)) process.exitCode = 1;
}

const report = await format(sections.join("\n\n"), { parser: "markdown" });
process.stdout.write(report);
if (write) (await staleFiles([markdownPage(PAGE, { balance: report })])).forEach(writeFile);
