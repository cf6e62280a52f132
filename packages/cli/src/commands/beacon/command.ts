import type { Command } from "commander";
import type { NetworkOptions } from "#node/network";
import { examples } from "../../flags.ts";
import { addNetworkOptions } from "../../settings.ts";

export function declareBeacon(program: Command): void {
  addNetworkOptions(program.command("beacon"))
    .description("serve the development beacon for an arena on your own Hardhat node, and mine a block a second")
    .addHelpText("after", examples("arena beacon"))
    .action(async (flags: NetworkOptions) => (await import("./run.ts")).runBeacon(flags));
}
