import { Command } from "commander";
import { version } from "./package.ts";

/** Each of these declares its flags only, and imports its work when it runs, so that `--help` stays quick. */
const COMMANDS: readonly ((program: Command) => void)[] = [];

export function createProgram(): Command {
  const program = new Command("arena").description("Botarena, an on-chain battle arena").version(version);
  for (const declare of COMMANDS) declare(program);
  return program;
}
