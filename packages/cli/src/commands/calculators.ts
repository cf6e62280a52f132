import { type Command, InvalidArgumentError, Option } from "commander";
import type { RatedCombo } from "#rules";
import { DEFAULT_RUNS, MAX_EFFECT, MAX_LINEUPS, MAX_RUNS, MAX_SQUAD_SIZE } from "../calculators/limits.ts";
import type { RateOptions } from "../calculators/rate.ts";
import { readingsOf } from "../calculators/sheet-numbers.ts";
import type { SimulateOptions } from "../calculators/simulate.ts";
import { examples, wholeNumber } from "../flags.ts";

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
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples("arena simulate examples/war.json", "arena simulate examples/gauntlet.json --runs 1 --seed 7"),
    )
    .action(async (file: string, options: SimulateOptions) => {
      const { simulate } = await import("../calculators/simulate.ts");
      await simulate(file, options);
    });
}

function addCombo(text: string, earlier: readonly RatedCombo[] = []): RatedCombo[] {
  const [effect = NaN, usage = NaN, ...rest] = text.split(":").map((part) => readingsOf(part)["."]);
  if (rest.length === 0 && effect >= 0 && effect <= MAX_EFFECT && usage >= 0 && usage <= 1) {
    return [...earlier, { effect, usage }];
  }
  throw new InvalidArgumentError("Expected an effect and a usage, such as 0.05:0.8 or 5%:80%.");
}

export function declareRate(program: Command): void {
  program
    .command("rate")
    .description("rate the bots of a roster, and find its best lineups")
    .argument("<file>", "a roster in CSV or JSON (name, stat, effect, usage, kind), or - for standard input")
    .option("--squad-size <bots>", `bots in a lineup, up to ${MAX_SQUAD_SIZE}`, wholeNumber(1, MAX_SQUAD_SIZE), 3)
    .option("--combo <effect:usage>", "a combo that every lineup has; may be repeated", addCombo)
    .option("--top <count>", `lineups to show, up to ${MAX_LINEUPS}`, wholeNumber(1, MAX_LINEUPS), 10)
    .option("--base <name>", "the bot that is 100 on the standardised scale (default: the best)")
    .addOption(
      new Option("--decimal <mark>", "the decimal mark, where a sheet leaves it open").choices(["point", "comma"]),
    )
    .option("--json", "print JSON")
    .addHelpText(
      "after",
      examples("arena rate examples/roster.csv", "arena rate examples/roster.csv --squad-size 5 --combo 5%:80%"),
    )
    .action(async (file: string, options: RateOptions) => {
      const { rate } = await import("../calculators/rate.ts");
      await rate(file, options);
    });
}
