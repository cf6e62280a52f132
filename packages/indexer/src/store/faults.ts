import { NeedsPersonError, PassingFaultError } from "#node";

/** A fault that waiting will not mend. */
export class StoreRefusedError extends NeedsPersonError {
  override readonly name = "StoreRefusedError";
}

/** The other writer may be stopping, or dead with its lock not yet expired, so this is waited for. */
export class StoreLockedError extends PassingFaultError {
  override readonly name = "StoreLockedError";

  constructor(store: string) {
    super(`Another indexer is writing to ${store}. Stop it, or start this one with --api-only.`);
  }
}

export function diskFull(name: string, cause: unknown): PassingFaultError {
  return new PassingFaultError(`The disk of ${name} is full. Free some space.`, { cause });
}

/** SQLITE_FULL, and SQLITE_IOERR_SHMSIZE for a log whose index cannot grow. */
const SQLITE_FULL: readonly unknown[] = [13, 4874];
/** The system's words, and PostgreSQL's. */
const NO_SPACE: readonly unknown[] = ["ENOSPC", "EDQUOT", "53100"];

export function isDiskFull(error: unknown): boolean {
  const { code, errcode } = error as { code?: unknown; errcode?: unknown };
  return NO_SPACE.includes(code) || SQLITE_FULL.includes(errcode);
}

/** SQLite's words for a wrong statement, a missing right, a read-only, damaged or foreign file, and a broken constraint. */
const SQLITE_LASTING = [1, 3, 8, 11, 14, 19, 26];
/** PostgreSQL's classes for wrong data, credentials, database, schema, statement and rights. */
const POSTGRES_LASTING = /^(0A|22|23|28|2B|3D|3F|42)/;
const SYSTEM_LASTING = /^E(ACCES|PERM|ROFS|NOTDIR|EXIST|NAMETOOLONG|LOOP)$/;

/** Whether waiting cannot cure a database's error. An unknown one may pass. */
export function isLasting(error: unknown): boolean {
  const { code = "", errcode = 0 } = error as { code?: string; errcode?: number };
  // SQLite's extended codes have the primary one in their low byte.
  return SQLITE_LASTING.includes(errcode & 0xff) || POSTGRES_LASTING.test(code) || SYSTEM_LASTING.test(code);
}
