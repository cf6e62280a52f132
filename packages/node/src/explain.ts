import { BaseError } from "viem";
import { contractErrorOf, explainContractError, layersOf } from "#client";
import { EXIT_NEEDS_PERSON, EXIT_PASSING_FAULT, type Failure, NO_FUNDS_MESSAGE, ownFailure } from "./faults.ts";
import { redact } from "./secrets.ts";
import { refusalIn } from "./sender/backend.ts";

const LONGEST_DETAIL = 200;
const PASSING_NAMES = /TimeoutError$|^(HttpRequest|BlockNotFound|FeeCapTooLow|Relay|BadSignature)Error$/;

function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, " ").trim();
}

function failureOf(error: unknown): Failure {
  // Node fails with one of these, and no message, when each address of a host refuses.
  if (error instanceof AggregateError) return failureOf(error.errors[0]);
  const revert = contractErrorOf(error);
  if (revert) return { message: explainContractError(revert), exitCode: EXIT_NEEDS_PERSON };
  const mayPass = [...layersOf(error)].some(({ name }) => PASSING_NAMES.test(String(name)));
  const exitCode = mayPass ? EXIT_PASSING_FAULT : 1;
  if (!(error instanceof BaseError))
    return { message: error instanceof Error ? error.message : String(error), exitCode };

  const details = oneLine(redact(error.details ?? "")).slice(0, LONGEST_DETAIL);
  const refusal = refusalIn(details);
  if (refusal === "no-funds") return { message: NO_FUNDS_MESSAGE, exitCode: EXIT_NEEDS_PERSON };
  if (refusal !== "unclear") {
    const message = "Another transaction of this account was in the way. Try again once it is mined.";
    return { message, exitCode: EXIT_PASSING_FAULT };
  }
  const summary = oneLine(error.shortMessage);
  const message = details && !summary.includes(details) ? `${summary}\nThe node said: ${details}` : summary;
  return { message, exitCode };
}

/** Any error as a line or two that is safe to log, and the exit code that it calls for. */
export function explainFailure(error: unknown): Failure {
  const { message, exitCode } = ownFailure(error) ?? failureOf(error);
  return { message: redact(message), exitCode };
}

/** That message on one line, for a log or for part of a sentence. */
export function summaryOf(error: unknown): string {
  return oneLine(explainFailure(error).message);
}
