/** SQLITE_FULL, and SQLITE_IOERR_SHMSIZE for a log whose index cannot grow. */
const SQLITE_FULL: readonly unknown[] = [13, 4874];
/** The system's words, and PostgreSQL's. */
const NO_SPACE: readonly unknown[] = ["ENOSPC", "EDQUOT", "53100"];

export function isDiskFull(error: unknown): boolean {
  const { code, errcode } = error as { code?: unknown; errcode?: unknown };
  return NO_SPACE.includes(code) || SQLITE_FULL.includes(errcode);
}
