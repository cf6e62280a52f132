import { type Command, InvalidArgumentError, Option } from "commander";
import { port, wholeNumber } from "../flags.ts";
import { LOOPBACK } from "../local/ports.ts";
import { addKeyOptions, addNetworkOptions, type KeyOptions, type NetworkOptions } from "../operator/options.ts";

const DAY = 86_400;

/** What `arena keeper` and `arena watch` share. Times are in seconds. */
export interface ServiceOptions extends NetworkOptions, KeyOptions {
  readonly once?: boolean;
  readonly dryRun?: boolean;
  readonly json?: boolean;
  /** Gwei, as it was typed. */
  readonly maxFee?: string;
  /** Ether, as it was typed. */
  readonly lowBalance?: string;
  readonly interval?: number;
  readonly resendAfter?: number;
  readonly lockDir?: string;
  readonly logLevel: string;
  readonly metricsPort?: number;
  readonly metricsHost: string;
  readonly stuckAfter: number;
}

function amount(unit: string, decimals: number): (text: string) => string {
  return (text) => {
    if (new RegExp(`^(?=.*\\d)\\d{0,9}(\\.\\d{0,${decimals}})?$`).test(text)) return text;
    throw new InvalidArgumentError(`Expected a number of ${unit}, such as 0.5, with at most ${decimals} decimals.`);
  };
}

function seconds(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) >= 0.1 && Number(text) <= DAY) return Number(text);
  throw new InvalidArgumentError(`Expected a number of seconds from 0.1 to ${DAY}.`);
}

/** A flag that its `ARENA_` variable can set too: `--max-fee` is `ARENA_MAX_FEE`. */
export function setting(flags: string, help: string): Option {
  const option = new Option(flags, help);
  return option.env(`ARENA_${option.name().toUpperCase().replaceAll("-", "_")}`);
}

export function addServiceOptions(command: Command): Command {
  command
    .option("--once", "do what there is to do, and exit")
    .option("--dry-run", "print what would be sent, send nothing, and exit")
    .option("--json", "write JSON, also to a terminal");
  addKeyOptions(addNetworkOptions(command));
  const settings = [
    setting("--max-fee <gwei>", "the most to pay for one gas (default: 20)").argParser(amount("gwei", 9)),
    setting("--low-balance <ether>", "warn below this balance (default: 0.01)").argParser(amount("ether", 18)),
    setting("--interval <seconds>", "a service's pause when idle (default: 5, or 1 locally)").argParser(seconds),
    setting("--resend-after <seconds>", "offer more when not mined by then (default: 15)").argParser(seconds),
    setting("--lock-dir <folder>", "where the key's lock is kept (default: the folder for temporary files)"),
    setting("--log-level <level>", "the least that is logged")
      .choices(["debug", "info", "warn", "error"])
      .default("info"),
    setting("--metrics-port <port>", "serve /metrics and /health on this port").argParser(port),
    setting("--metrics-host <address>", "the address to serve them on").default(LOOPBACK),
    setting("--stuck-after <seconds>", "fail /health when held up for this long")
      .argParser(wholeNumber(1, DAY))
      .default(120),
  ];
  for (const option of settings) command.addOption(option);
  return command.addHelpText(
    "after",
    "\nExit codes: 0 done or nothing to do, 75 a passing fault, any other needs a person.",
  );
}
