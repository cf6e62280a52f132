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

/** The one of those two that a system error's code calls for. */
export function systemFault(code: string | undefined, message: string, options?: ErrorOptions): Error {
  return new (PASSING_CODES.test(code ?? "") ? PassingFaultError : NeedsPersonError)(message, options);
}

export const NO_FUNDS_MESSAGE = "The account has too little ether for this transaction and its gas. Send it some.";

const MAX_CAUSES = 12;

/** An error and its causes, the outermost first. */
export function causesOf(error: unknown): Error[] {
  const causes: Error[] = [];
  for (let cause = error; cause instanceof Error && causes.length < MAX_CAUSES; cause = cause.cause) causes.push(cause);
  return causes;
}

/** What a person reads, and what a scheduler reads. */
export interface Failure {
  readonly message: string;
  readonly exitCode: number;
}

/** The outermost of the two errors above, however deeply viem has wrapped it. */
export function ownFailure(error: unknown): Failure | undefined {
  for (const cause of causesOf(error)) {
    if (cause instanceof PassingFaultError) return { message: cause.message, exitCode: EXIT_PASSING_FAULT };
    if (cause instanceof NeedsPersonError) return { message: cause.message, exitCode: EXIT_NEEDS_PERSON };
  }
  return undefined;
}

/** Whether the error, however deeply viem has wrapped it, may be gone a minute later. */
export function isPassing(error: unknown): boolean {
  return causesOf(error).some((cause) => cause instanceof PassingFaultError);
}
