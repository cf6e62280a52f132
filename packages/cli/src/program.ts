import { Command } from "commander";
import { declareAdmin } from "./commands/admin.ts";
import { declareDemo } from "./commands/demo.ts";
import { declareDeploy } from "./commands/deploy.ts";
import { declareKeeper, declareWatch } from "./commands/keeper.ts";
import { declareRate } from "./commands/rate.ts";
import { declareReplay } from "./commands/replay.ts";
import { declareServe } from "./commands/serve.ts";
import { declareSimulate } from "./commands/simulate.ts";
import { declareStatus } from "./commands/status.ts";
import { examples } from "./flags.ts";
import { version } from "./package.ts";

/** Each of these declares its flags only, and imports its work when it runs, so that `--help` stays quick. */
const COMMANDS: readonly ((program: Command) => void)[] = [
  declareDemo,
  declareKeeper,
  declareWatch,
  declareReplay,
  declareDeploy,
  declareServe,
  declareStatus,
  declareAdmin,
  declareSimulate,
  declareRate,
];

export function createProgram(): Command {
  const program = new Command("arena").description("Botarena, an on-chain battle arena").version(version);
  program.addHelpText("after", examples("arena demo", "arena keeper --once", "arena replay 1", "arena help deploy"));
  for (const declare of COMMANDS) declare(program);
  return program;
}
