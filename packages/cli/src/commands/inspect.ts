import type { Command } from "commander";
import { collect, examples, wholeNumber } from "../flags.ts";
import type { ReplayFlags } from "../replay/index.ts";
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
    .action(async (flags: StatusFlags) => (await import("../status/index.ts")).status(flags));
}

export function declareReplay(program: Command): void {
  const command = program
    .command("replay")
    .description("print a battle blow by blow from chain data, and check its recorded result (exit code 2 if wrong)")
    .argument("<id>", "the battle's number", wholeNumber(1, 2 ** 32 - 1))
    .option("--json", "print JSON");
  addNetworkOptions(command)
    .addHelpText("after", examples("arena replay 1", "arena replay 42 --rpc-url https://node.example --json"))
    .action(async (id: number, flags: ReplayFlags) => (await import("../replay/index.ts")).replay(id, flags));
}
