import { type Command, Option } from "commander";
import { DEFAULT_PAGE_PORT, DEFAULT_RPC_PORT } from "#node/ports";
import type { DemoFlags } from "./run.ts";
import { examples, port, wholeNumber } from "../../flags.ts";
import { MOST_CUP_PLACES } from "../../limits.ts";

const MAX_BATTLES = 10_000;

export function declareDemo(program: Command): void {
  program
    .command("demo")
    .description("run the whole game on this machine: chain, beacon, keeper, sparring players and page")
    .option("--port <port>", `the port of the page and the API (default: ${DEFAULT_PAGE_PORT})`, port)
    .option("--rpc-port <port>", `the port of the chain (default: ${DEFAULT_RPC_PORT})`, port)
    .option("--no-keeper", "leave the keeper's work to `arena keeper`, or to the players")
    .option("--cheating-keeper", "add a keeper that lies, to be caught; with --no-keeper, catching it is up to you")
    .option("--headless", "play battles among the sparring players on free ports, print each when final, and exit")
    .option("--battles <count>", "with --headless: how many (default: 1)", wholeNumber(1, MAX_BATTLES))
    .option("--league <name>", "with --headless: classic, gauntlet or war (default: classic)")
    .option("--echoes", "with --headless: each battle is one ticket against echoes")
    .addOption(
      new Option("--cup <entrants>", "with --headless: play one sealed cup of so many, in place of battles")
        .argParser(wholeNumber(2, MOST_CUP_PLACES))
        .conflicts(["battles", "echoes", "cheatingKeeper"]),
    )
    .option("--json", "print JSON, an object a line")
    .addHelpText(
      "after",
      examples(
        "arena demo",
        "arena demo --cheating-keeper --no-keeper",
        "arena demo --headless --battles 3 --league war --json",
        "arena demo --headless --echoes --battles 8 --cheating-keeper",
        "arena demo --headless --cup 11 --league gauntlet",
      ),
    )
    .action(async (flags: DemoFlags) => (await import("./run.ts")).runDemo(flags));
}
