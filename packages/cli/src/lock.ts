import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { systemFault } from "#node";

const TOUCH_MS = 1000;
const RETRY_MS = 250;
/** A run waits this much longer than it takes the lock of a killed run to expire. */
const SLACK_MS = 2000;

export interface LockRequest {
  /** The lock is a folder of this name. */
  readonly path: string;
  /** The flag that moves it. */
  readonly flag: string;
  /** The holder touches its lock every second. One that nobody has touched for this long was left by a dead process. */
  readonly expiryMs: number;
  /** Wait for a living holder too. */
  readonly waitsForEver?: boolean;
  readonly signal?: AbortSignal;
  readonly onWait?: () => void;
  /** This process stood still for so long that another took the lock. */
  readonly onLost?: () => void;
}

/** Waits for the lock, and returns the function that frees it. Nothing, if the wait ends or the signal aborts first. */
export async function takeLock(request: LockRequest): Promise<(() => Promise<void>) | undefined> {
  const { path, flag, expiryMs, waitsForEver, signal, onWait, onLost } = request;
  const waitMs = waitsForEver ? Infinity : expiryMs + SLACK_MS;
  // Without a handler of its own, a lost lock throws from a timer.
  const onCompromised = (): void => onLost?.();
  const settings = { lockfilePath: path, realpath: false, stale: expiryMs, update: TOUCH_MS, onCompromised };
  for (let tries = 0; tries * RETRY_MS <= waitMs && !signal?.aborted; tries++) {
    try {
      const release = await lock(path, settings);
      // A lock that was lost is another's, and one that is left behind expires.
      return () => release().catch(() => undefined);
    } catch (cause) {
      const { code } = cause as NodeJS.ErrnoException;
      // Of two runs that find a lock expired, one may remove the new lock of the other.
      const isContested = code === "ELOCKED" || (code === "ENOENT" && existsSync(dirname(path)));
      if (!isContested) {
        const message = `The lock ${path} cannot be made (${code}). Name a folder that this user may write with ${flag}.`;
        throw systemFault(code, message, { cause });
      }
    }
    if (tries === 0) onWait?.();
    await sleep(RETRY_MS);
  }
  return undefined;
}
