import { type Command, InvalidArgumentError, Option } from "commander";
import * as Value from "ox/Value";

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

/** No real amount of ether or gwei comes near this, so a larger number was meant as wei. */
const TOO_LARGE = 10n ** 9n;

/** Wei, from a number of this unit. ox is used for it, because loading viem would slow `--help`. */
function weiOf(number: string, unit: "ether" | "gwei"): bigint {
  const decimals = Value.exponents[unit];
  const refusal = new InvalidArgumentError(`Expected ${unit}, not wei, such as 0.25.`);
  let wei: bigint;
  try {
    wei = Value.from(number.trim(), decimals);
  } catch {
    throw refusal;
  }
  const isRounded = (number.trim().split(".")[1]?.length ?? 0) > decimals;
  if (wei < 0n || wei >= TOO_LARGE * 10n ** BigInt(decimals) || isRounded) throw refusal;
  return wei;
}

export const etherAmount = (text: string): bigint => weiOf(text.replace(/eth(er)?\s*$/i, ""), "ether");
export const gweiAmount = (text: string): bigint => weiOf(text.replace(/gwei\s*$/i, ""), "gwei");

export const PRICE_NAMES = ["entryFee", "starterPrice", "forgePrice", "keeperShare"] as const;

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
