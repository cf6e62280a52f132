import type { Command } from "commander";
import { examples } from "../../flags.ts";
import { declareRole } from "../keeper/command.ts";

export function declareWatch(program: Command): void {
  declareRole(program.command("watch"), "watcher")
    .description("recompute every result, dispute the wrong ones, and open cups' entries that keepers have left")
    .option("--resolve", "also have the Referee settle the battles that no keeper did, and draw and judge such cups")
    .addHelpText("after", examples("arena watch", "arena watch --dry-run", "arena watch --once --resolve"));
}
