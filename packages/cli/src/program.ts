import { Command } from "commander";
import { declareRate } from "./commands/rate.ts";
import { declareSimulate } from "./commands/simulate.ts";
import { version } from "./package.ts";

/** Each of these declares its flags only, and imports its work when it runs, so that `--help` stays quick. */
const COMMANDS: readonly ((program: Command) => void)[] = [declareSimulate, declareRate];

export function createProgram(): Command {
  const program = new Command("arena").description("Botarena, an on-chain battle arena").version(version);
  for (const declare of COMMANDS) declare(program);
  return program;
}
