import { inspect } from "node:util";
import { type Failure, ownFailure } from "#client/node/faults";
import { redact } from "#client/node/secrets";

/** Only a library's error is worth loading viem for: a calculator's refusal should stay quick. */
async function failureOf(error: unknown): Promise<Failure> {
  const isPlain = error instanceof Error && error.name === "Error" && !("data" in error);
  if (isPlain) return ownFailure(error) ?? { message: error.message, exitCode: 1 };
  return ownFailure(error) ?? (await import("#client/node/explain")).explainFailure(error);
}

/** An error is a line or two that names its cause and its remedy. `ARENA_DEBUG=1` adds the stack. */
export async function reportFailure(error: unknown): Promise<void> {
  const { message, exitCode } = await failureOf(error);
  console.error(redact(`error: ${message}`));
  // A string that was cut short could end in half a secret, which would no longer be recognised.
  if (process.env.ARENA_DEBUG) console.error(redact(inspect(error, { depth: 8, maxStringLength: null })));
  process.exitCode = exitCode;
}
