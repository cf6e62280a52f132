import { type Command, InvalidArgumentError, Option } from "commander";
import { collect, etherAmount, examples, wholeNumber } from "../../flags.ts";
import { DAY, LAST_CUP_GENERATION, MOST_CUP_PLACES } from "../../limits.ts";
import { addKeyOptions, addNetworkOptions, type ReadingFlags } from "../../settings.ts";
import type { CreateFlags } from "./create.ts";
import type { EnterFlags } from "./enter.ts";
import type { RunFlags } from "./run.ts";

const LONGEST_NOTICE = 14 * DAY;
const UNITS: readonly (readonly [RegExp, number])[] = [
  [/^(s|secs?|seconds?)$/i, 1],
  [/^(m|mins?|minutes?)$/i, 60],
  [/^(h|hours?)$/i, 3600],
  [/^(d|days?)$/i, DAY],
  [/^(w|weeks?)$/i, 7 * DAY],
];
const CUP = ["<cup>", "the cup's number, or its link"] as const;

function notice(text: string): number {
  const [, count, unit = ""] = /^(\d+(?:\.\d+)?)\s*(\w+)$/.exec(text.trim()) ?? [];
  const seconds = Math.round(Number(count) * (UNITS.find(([names]) => names.test(unit))?.[1] ?? NaN));
  if (seconds > 0 && seconds <= LONGEST_NOTICE) return seconds;
  throw new InvalidArgumentError("Expected a time with its unit, such as 30m, 12h or 6d, of at most 14 days.");
}

function declareCreate(cup: Command): void {
  const command = cup
    .command("create")
    .description("host a cup, and print its number")
    .option("--league <name>", "classic, gauntlet or war", "classic")
    .option("--title <text>", "what players see it called")
    .option("--places <count>", "2 for a challenge (default: 16, or one a guest)", wholeNumber(2, MOST_CUP_PLACES))
    .addOption(
      new Option("--closes-in <time>", "when entries close, unless it fills").argParser(notice).default(DAY, "1d"),
    )
    .option("--own-bots", "entrants bring bots that they own, in place of any build")
    .addOption(
      new Option("--generation <number>", "of every build (default: the starters')")
        .argParser(wholeNumber(0, LAST_CUP_GENERATION))
        .conflicts("ownBots"),
    )
    .option("--stake <ether>", "what each entrant puts in the pot", etherAmount)
    .option("--prize <ether>", "what you put in the pot", etherAmount)
    .option("--pay-fees", "pay every place's running fee; what is not spent comes back")
    .option("--guests <file>", "admit only these addresses, one a line")
    .addOption(new Option("--link", "admit only those who have the link").conflicts("guests"))
    .option("--site <url>", "the arena's page, for the link that is printed")
    .option("--json", "print JSON");
  addKeyOptions(addNetworkOptions(command)).action(async (flags: CreateFlags) =>
    (await import("./create.ts")).createCup(flags),
  );
}

function declareEnter(cup: Command): void {
  const command = cup
    .command("enter")
    .description("seal an entry and send it, or change the one that you have")
    .argument(...CUP)
    .option("--build <modules>", "a bot's seven modules, between commas; repeat it for a squad, center first", collect)
    .option("--bot <id>", "in a cup of own bots, one of yours; repeat it for a squad", collect)
    .option("--flee-below <percent>", "in Gauntlet, the health at which to flee")
    .option("--defend-below <percent>", "in Gauntlet, the health at which to defend")
    .addOption(
      new Option("--lineup <file>", "all of that as JSON, like examples/lineup.json").conflicts([
        "build",
        "bot",
        "fleeBelow",
        "defendBelow",
      ]),
    )
    .option("--wait", "stay, open the entry as soon as entries close, and then do as `cup run` does")
    .option("--yes", "do not ask before paying a stake")
    .option("--json", "print JSON");
  addKeyOptions(addNetworkOptions(command)).action(async (name: string, flags: EnterFlags) =>
    (await import("./enter.ts")).enterCup(name, flags),
  );
}

export function declareCup(program: Command): void {
  const cup = program
    .command("cup")
    .description("host, enter, show and run cups and challenges")
    .addHelpText(
      "after",
      examples(
        'arena cup create --title "Friday cup" --league war --closes-in 2d --prize 0.05',
        "arena cup create --places 2 --link --site https://arena.example",
        "arena cup enter 7 --build Horns,Boiler,Claws,Wheel,Solar,Flame,Visor --wait",
        "arena cup show 7",
        "arena cup run 7 --wait",
      ),
    );
  declareCreate(cup);
  declareEnter(cup);

  const show = cup
    .command("show")
    .description("print a cup and check it (exit code 2 if wrong), or list the newest")
    .argument("[cup]", CUP[1])
    .option("--json", "print JSON");
  addNetworkOptions(show).action(async (name: string | undefined, flags: ReadingFlags) =>
    (await import("./show.ts")).showCup(name, flags),
  );

  const run = cup
    .command("run")
    .description("take a cup's steps that are due, and once it has ended withdraw what cups owe you")
    .argument(...CUP)
    .option("--wait", "go on until the cup has ended")
    .option("--json", "print JSON");
  addKeyOptions(addNetworkOptions(run)).action(async (name: string, flags: RunFlags) =>
    (await import("./run.ts")).runCup(name, flags),
  );
}
