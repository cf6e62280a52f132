/** An error is a line or two that names its cause and its remedy. `ARENA_DEBUG=1` adds the stack. */
export function reportFailure(error: unknown): void {
  console.error(`error: ${error instanceof Error ? error.message : String(error)}`);
  if (process.env.ARENA_DEBUG) console.error(error);
  process.exitCode = 1;
}
