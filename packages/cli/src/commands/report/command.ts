import type { Command } from "commander";
import { examples, setting, wholeNumber } from "../../flags.ts";
import { addNetworkOptions } from "../../settings.ts";
import type { ReportFlags } from "./run.ts";

export function declareReport(program: Command): void {
  const command = program
    .command("report")
    .description("show players, battles, waits, income and keepers' pay, by day")
    .option("--days <count>", "how many days, up to and with today", wholeNumber(1, 366), 30)
    .option("--site <url>", "ask this site, and no node")
    .addOption(
      setting(
        "--database <place>",
        "the store of `arena serve` (default: DATABASE_URL; with no store, the chain's logs)",
      ),
    )
    .option("--json", "print JSON");
  addNetworkOptions(command)
    .addHelpText("after", examples("arena report --days 7", "arena report --site https://arena.example.org --json"))
    .action(async (flags: ReportFlags) => (await import("./run.ts")).report(flags));
}
