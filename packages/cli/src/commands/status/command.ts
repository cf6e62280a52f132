import type { Command } from "commander";
import { collect, etherAmount, examples, setting } from "../../flags.ts";
import { addNetworkOptions, addTrustOptions } from "../../settings.ts";
import type { StatusFlags } from "./run.ts";

export function declareStatus(program: Command): void {
  const command = program
    .command("status")
    .description("show an arena's state, its keepers, and whether each RPC endpoint and relay answers")
    .option("--keeper <address>", "an account to list among the keepers; may be repeated", collect)
    .addOption(
      setting("--low-balance <ether>", "warn of a keeper with less than this (default: 0.01)").argParser(etherAmount),
    )
    .option("--check", "print only the warnings, and exit with 78 if there are any")
    .option("--json", "print JSON");
  addTrustOptions(addNetworkOptions(command), { takesTwins: false })
    .addHelpText(
      "after",
      examples("arena status --check", "arena status --deployment deployments/chain-8453.json --json"),
    )
    .action(async (flags: StatusFlags) => (await import("./run.ts")).status(flags));
}
