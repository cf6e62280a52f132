import { type Command, InvalidArgumentError, Option } from "commander";

/** A parser for a flag that takes a whole number, ends included. */
export function wholeNumber(least: number, most: number): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) < least || Number(text) > most) {
      throw new InvalidArgumentError(`Expected a whole number from ${least} to ${most}.`);
    }
    return Number(text);
  };
}

export const port: (text: string) => number = wholeNumber(0, 65_535);

/** Text for `addHelpText("after", …)`. */
export function examples(...lines: readonly string[]): string {
  return `\nExamples:\n${lines.map((line) => `  $ ${line}`).join("\n")}`;
}

const DECIMALS = 18;
/** The contracts keep amounts in 96 bits. */
const MOST_WEI = 2n ** 96n - 1n;

/** A parser for an amount in ether, which gives wei. Written by hand so that declaring a flag loads no viem. */
export function etherAmount(text: string): bigint {
  const [, whole, fraction = ""] = /^(?=\.?\d)(\d*)(?:\.(\d{1,18}))?\s*(?:eth|ether)?$/i.exec(text.trim()) ?? [];
  const wei = whole === undefined ? undefined : BigInt(whole + fraction.padEnd(DECIMALS, "0"));
  if (wei === undefined || wei > MOST_WEI) throw new InvalidArgumentError("Expected ether, not wei, such as 0.25.");
  return wei;
}

export function addPriceOptions(command: Command): Command {
  return command
    .option("--entry-fee <ether>", "what a ticket costs", etherAmount)
    .option("--starter-price <ether>", "what a starter costs", etherAmount)
    .option("--forge-price <ether>", "what melting three bots into one costs", etherAmount)
    .option("--keeper-share <ether>", "the part of a battle's four fees that pays the keeper", etherAmount);
}

/** The parser of a flag that may be repeated. */
export function collect(text: string, earlier: readonly string[] = []): string[] {
  return [...earlier, text];
}

/** A flag that its `ARENA_` variable can set too: `--max-fee` is `ARENA_MAX_FEE`. */
export function setting(flags: string, help: string): Option {
  const option = new Option(flags, help);
  return option.env(`ARENA_${option.name().toUpperCase().replaceAll("-", "_")}`);
}

export const logLevelSetting: Option = setting("--log-level <level>", "the least that is logged")
  .choices(["debug", "info", "warn", "error"])
  .default("info");
