import { type Command, InvalidArgumentError, Option } from "commander";
import type { RatedCombo } from "#rules";
import { MAX_EFFECT, MAX_LINEUPS, MAX_SQUAD_SIZE } from "../../limits.ts";
import type { RateFlags } from "./run.ts";
import { readingsOf } from "./sheet-numbers.ts";
import { examples, wholeNumber } from "../../flags.ts";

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
    .action(async (file: string, flags: RateFlags) => (await import("./run.ts")).rate(file, flags));
}
