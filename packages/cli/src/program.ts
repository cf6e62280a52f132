import { inspect } from "node:util";
import { Command } from "commander";
import { ownFailure } from "#node/faults";
import { redact } from "#node/secrets";
import { declareAdmin } from "./commands/admin/command.ts";
import { declareBeacon } from "./commands/beacon/command.ts";
import { declareCup } from "./commands/cup/command.ts";
import { declareDemo } from "./commands/demo/command.ts";
import { declareDeploy } from "./commands/deploy/command.ts";
import { declareKeeper } from "./commands/keeper/command.ts";
import { declareRate } from "./commands/rate/command.ts";
import { declareReplay } from "./commands/replay/command.ts";
import { declareReport } from "./commands/report/command.ts";
import { declareServe } from "./commands/serve/command.ts";
import { declareSimulate } from "./commands/simulate/command.ts";
import { declareStatus } from "./commands/status/command.ts";
import { declareWatch } from "./commands/watch/command.ts";
import { examples } from "./flags.ts";
import { version } from "#node/package";

/** Each of these declares its flags only, and imports its work when it runs, so that `--help` stays quick. */
const COMMANDS: readonly ((program: Command) => void)[] = [
  declareDemo,
  declareBeacon,
  declareKeeper,
  declareWatch,
  declareCup,
  declareReplay,
  declareDeploy,
  declareServe,
  declareStatus,
  declareReport,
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

/** An error is a line or two that names its cause and its remedy. `ARENA_DEBUG=1` adds the stack. */
export async function reportFailure(error: unknown): Promise<void> {
  // Only a library's error is worth loading viem for: a calculator's refusal should stay quick.
  const isPlain = error instanceof Error && error.name === "Error" && !("data" in error);
  const { message, exitCode } =
    ownFailure(error) ??
    (isPlain ? { message: error.message, exitCode: 1 } : (await import("#node/explain")).explainFailure(error));
  console.error(redact(`error: ${message}`));
  // A string that was cut short could end in half a secret, which would no longer be recognised.
  if (process.env.ARENA_DEBUG) console.error(redact(inspect(error, { depth: 8, maxStringLength: null })));
  process.exitCode = exitCode;
}
