import type { Command } from "commander";
import { collect, examples } from "../flags.ts";
import { addNetworkOptions } from "../settings.ts";
import type { StatusFlags } from "../status/index.ts";

export function declareStatus(program: Command): void {
  const command = program
    .command("status")
    .description("show an arena's state, its keepers, and whether each RPC endpoint and relay answers")
    .option("--keeper <address>", "an account to list among the keepers; may be repeated", collect)
    .option("--json", "print JSON");
  addNetworkOptions(command)
    .addHelpText("after", examples("arena status", "arena status --deployment deployments/chain-8453.json --json"))
    .action(async (flags: StatusFlags) => {
      const { status } = await import("../status/index.ts");
      await status(flags);
    });
}
