import { BaseError } from "viem";

/** An error in one line. viem's own message would hold the node's URL, which may hold an API key. */
export function summaryOf(error: unknown): string {
  if (error instanceof AggregateError) return summaryOf(error.errors[0]);
  if (error instanceof BaseError) return `${error.shortMessage} ${error.details ?? ""}`.replace(/\s+/g, " ").trim();
  return error instanceof Error ? error.message : String(error);
}

/** SQLITE_FULL, and SQLITE_IOERR_SHMSIZE for a log whose index cannot grow. */
const SQLITE_FULL: readonly unknown[] = [13, 4874];
/** The system's words, and PostgreSQL's. */
const NO_SPACE: readonly unknown[] = ["ENOSPC", "EDQUOT", "53100"];

export function isDiskFull(error: unknown): boolean {
  const { code, errcode } = error as { code?: unknown; errcode?: unknown };
  return NO_SPACE.includes(code) || SQLITE_FULL.includes(errcode);
}
