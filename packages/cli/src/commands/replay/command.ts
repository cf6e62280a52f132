import type { Command } from "commander";
import { examples, wholeNumber } from "../../flags.ts";
import { addNetworkOptions, addTrustOptions, type ReadingFlags } from "../../settings.ts";

const anId = wholeNumber(1, 2 ** 32 - 1);

export function declareReplay(program: Command): void {
  const command = program
    .command("replay")
    .description("print a battle or a cup blow by blow from chain data, and check its result (exit code 2 if wrong)")
    .argument("[id]", "the battle's number", anId)
    .option("--cup <id>", "a cup's number, in place of a battle's", anId)
    .option("--json", "print JSON");
  addTrustOptions(addNetworkOptions(command))
    .addHelpText(
      "after",
      examples("arena replay 1", "arena replay --cup 7", "arena replay 42 --rpc-url https://node.example --json"),
    )
    .action(async (id: number | undefined, { cup, ...flags }: ReadingFlags & { readonly cup?: number }) => {
      if (id !== undefined && cup === undefined) return (await import("./run.ts")).replay(id, flags);
      if (id === undefined && cup !== undefined) return (await import("./cup.ts")).replayCup(cup, flags);
      throw new Error("Name either a battle, as in `arena replay 1`, or a cup, as in `arena replay --cup 1`.");
    });
}
