import type { Command } from "commander";
import { examples, wholeNumber } from "../../flags.ts";
import { addNetworkOptions } from "../../settings.ts";
import type { ReplayFlags } from "./run.ts";

export function declareReplay(program: Command): void {
  const command = program
    .command("replay")
    .description("print a battle blow by blow from chain data, and check its recorded result (exit code 2 if wrong)")
    .argument("<id>", "the battle's number", wholeNumber(1, 2 ** 32 - 1))
    .option("--json", "print JSON");
  addNetworkOptions(command)
    .addHelpText("after", examples("arena replay 1", "arena replay 42 --rpc-url https://node.example --json"))
    .action(async (id: number, flags: ReplayFlags) => (await import("./run.ts")).replay(id, flags));
}
