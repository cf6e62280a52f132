import { type Command, InvalidArgumentError } from "commander";
import { LOOPBACK } from "#node/ports";
import { etherAmount, examples, gweiAmount, logLevelSetting, port, setting, wholeNumber } from "../../flags.ts";
import { DAY } from "../../limits.ts";
import type { RoleFlags } from "./run.ts";
import { addKeyOptions, addNetworkOptions, addTrustOptions } from "../../settings.ts";

function seconds(text: string): number {
  if (/^\d*\.?\d+$/.test(text) && Number(text) >= 0.1 && Number(text) <= DAY) return Number(text);
  throw new InvalidArgumentError(`Expected a number of seconds from 0.1 to ${DAY}.`);
}

/** The flags and the action that the keeper and the watcher share. */
export function declareRole(command: Command, role: "keeper" | "watcher"): Command {
  command
    .action(async (flags: RoleFlags) => (await import("./run.ts")).runRole(role, flags))
    .option("--once", "do what there is to do, and exit")
    .option("--dry-run", "print what would be sent, send nothing, and exit")
    .option("--json", "write JSON, also to a terminal");
  addTrustOptions(addKeyOptions(addNetworkOptions(command)));
  const settings = [
    setting("--max-fee <gwei>", "the most to pay for one gas (default: 20)").argParser(gweiAmount),
    setting("--low-balance <ether>", "below this, warn and withdraw the credit (default: 0.01)").argParser(etherAmount),
    setting("--interval <seconds>", "a service's pause when idle (default: 5, or 1 locally)").argParser(seconds),
    setting("--resend-after <seconds>", "offer more when not mined by then (default: 15)").argParser(seconds),
    setting("--lock-dir <folder>", "where the key's lock is kept (default: the folder for temporary files)"),
    logLevelSetting,
    setting("--metrics-port <port>", "as a service, serve /metrics and /health on this port").argParser(port),
    setting("--metrics-host <address>", "the address to serve them on").default(LOOPBACK),
    setting("--metrics-file <file>", "keep the metrics in this file, for node_exporter; it works with --once too"),
    setting("--stuck-after <seconds>", "count as unhealthy when held up for this long")
      .argParser(wholeNumber(1, DAY))
      .default(120),
  ];
  for (const option of settings) command.addOption(option);
  return command.addHelpText(
    "after",
    "\nExit codes: 0 done or nothing to do, 75 a passing fault, any other needs a person.",
  );
}

export function declareKeeper(program: Command): void {
  declareRole(program.command("keeper"), "keeper")
    .description("start and settle battles, run cups, and dispute other keepers' wrong results")
    .option("--wait-for-profit", "start nothing until a batch would pay for its gas, or the grace period nears its end")
    .addOption(
      setting("--wait <seconds>", "with --once, wait for rounds due this soon (default: 45)").argParser(
        wholeNumber(0, 240),
      ),
    )
    .addOption(
      setting("--max-gas <gas>", "the most gas in one batch (default: 16777216)").argParser(
        wholeNumber(500_000, 16_777_216),
      ),
    )
    .addHelpText(
      "after",
      examples("arena keeper --once", "arena keeper --dry-run", "arena keeper --max-fee 0.5 --metrics-port 9464"),
    );
}
