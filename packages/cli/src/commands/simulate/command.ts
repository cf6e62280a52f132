import type { Command } from "commander";
import { examples, wholeNumber } from "../../flags.ts";
import { DEFAULT_RUNS, MAX_RUNS } from "../../limits.ts";
import type { SimulateFlags } from "./run.ts";

export function declareSimulate(program: Command): void {
  program
    .command("simulate")
    .description("play a scenario many times, and print its win rates and how long it lasts")
    .argument("<file>", "a Classic, Gauntlet or War scenario in JSON, or - for standard input")
    .option(
      "--runs <count>",
      `fights to play, up to ${MAX_RUNS}; 1 prints the fight (default: ${DEFAULT_RUNS}, fewer for large armies)`,
      wholeNumber(1, MAX_RUNS),
    )
    .option("--seed <seed>", "any number or word; the same seed gives the same output (default: random)")
    .option("--twin <file>", "a TypeScript file with the rules of a league of your own, which is run")
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples(
        "arena simulate examples/war.json",
        "arena simulate examples/gauntlet.json --runs 1 --seed 7",
        "arena simulate examples/league/bout.json --twin examples/league/sumo.ts",
      ),
    )
    .action(async (file: string, flags: SimulateFlags) => (await import("./run.ts")).simulate(file, flags));
}
