import type { Command } from "commander";
import { examples } from "../flags.ts";
import { addServiceOptions } from "../keeping/options.ts";
import type { WatchOptions } from "../keeping/roles.ts";

export function declareWatch(program: Command): void {
  addServiceOptions(program.command("watch"))
    .description("recompute every result, and dispute the wrong ones")
    .option("--resolve", "also have the Referee settle the battles that no keeper did")
    .addHelpText("after", examples("arena watch", "arena watch --dry-run", "arena watch --once --resolve"))
    .action(async (options: WatchOptions) => {
      const { watch } = await import("../keeping/roles.ts");
      await watch(options);
    });
}
