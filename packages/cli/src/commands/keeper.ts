import type { Command } from "commander";
import { examples, wholeNumber } from "../flags.ts";
import { addServiceOptions, setting } from "../keeping/options.ts";
import type { KeeperOptions } from "../keeping/roles.ts";

export function declareKeeper(program: Command): void {
  addServiceOptions(program.command("keeper"))
    .description("start and settle battles, and dispute other keepers' wrong results")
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
    )
    .action(async (options: KeeperOptions) => {
      const { keep } = await import("../keeping/roles.ts");
      await keep(options);
    });
}
