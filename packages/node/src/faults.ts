import { causeOf } from "#client/causes";

/** The chain has a result on record that the rules do not give. */
export const EXIT_WRONG_RESULT = 2;
/** `EX_TEMPFAIL` of sysexits.h. */
export const EXIT_PASSING_FAULT = 75;
/** `EX_CONFIG` of sysexits.h. */
export const EXIT_NEEDS_PERSON = 78;

/** The same command may well succeed a minute later. */
export class PassingFaultError extends Error {
  override readonly name: string = "PassingFaultError";
}

/** The same command will fail again until somebody changes something. */
export class NeedsPersonError extends Error {
  override readonly name: string = "NeedsPersonError";
}

/** The system's errors for what is taken, exhausted or not up yet. */
const PASSING_CODES = /^E(ADDRINUSE|ADDRNOTAVAIL|AI_AGAIN|AGAIN|BUSY|MFILE|NFILE|NOMEM|NOSPC|DQUOT|IO|STALE|TIMEDOUT)$/;

/** A passing fault, or one that needs a person, according to a system error's code. */
export function systemFault(code: string | undefined, message: string, options?: ErrorOptions): Error {
  return new (PASSING_CODES.test(code ?? "") ? PassingFaultError : NeedsPersonError)(message, options);
}

export const NO_FUNDS_MESSAGE = "The account has too little ether for this transaction and its gas. Send it some.";

/** What a person reads, and what a scheduler reads. */
export interface Failure {
  readonly message: string;
  readonly exitCode: number;
}

/** The outermost `PassingFaultError` or `NeedsPersonError`, however deeply viem has wrapped it. */
export function ownFailure(error: unknown): Failure | undefined {
  const own = causeOf<Error>(error, PassingFaultError, NeedsPersonError);
  const exitCode = own instanceof PassingFaultError ? EXIT_PASSING_FAULT : EXIT_NEEDS_PERSON;
  return own && { message: own.message, exitCode };
}

/** Whether the error, however deeply viem has wrapped it, may be gone a minute later. */
export function isPassing(error: unknown): boolean {
  return causeOf(error, PassingFaultError) !== undefined;
}
