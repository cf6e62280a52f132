import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { NeedsPersonError } from "#client/node";

/** The holder touches its lock every second. One that nobody has touched for this long was left by a dead process. */
export const LOCK_EXPIRY_MS = 10_000;
const TOUCH_MS = 1000;
const RETRY_MS = 250;

export interface LockRequest {
  /** The lock is a folder of this name. */
  readonly path: string;
  /** How long to wait for another holder. */
  readonly waitMs: number;
  readonly signal: AbortSignal;
  readonly onWait: () => void;
  /** This process stood still for so long that another took the lock. */
  readonly onLost: () => void;
}

/** Waits for the lock, and returns the function that frees it. Nothing, if the wait ends or the signal aborts first. */
export async function takeLock(request: LockRequest): Promise<(() => Promise<void>) | undefined> {
  const { path, waitMs, signal, onWait, onLost } = request;
  const settings = { lockfilePath: path, realpath: false, stale: LOCK_EXPIRY_MS, update: TOUCH_MS };
  for (let tries = 0; tries * RETRY_MS <= waitMs && !signal.aborted; tries++) {
    try {
      const release = await lock(path, { ...settings, onCompromised: onLost });
      // A lock that was lost cannot be freed, and one that is left behind expires.
      return () => release().catch(() => undefined);
    } catch (cause) {
      const { code } = cause as NodeJS.ErrnoException;
      if (code !== "ELOCKED") {
        const message = `The lock ${path} cannot be made (${code}). Name a folder that this user may write with --lock-dir.`;
        throw new NeedsPersonError(message, { cause });
      }
    }
    if (tries === 0) onWait();
    await sleep(RETRY_MS);
  }
  return undefined;
}
