import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { lock } from "proper-lockfile";
import { systemFault } from "#node";

/** The holder touches its lock every second. One that nobody has touched for this long was left by a dead process. */
export const LOCK_EXPIRY_MS = 10_000;
const TOUCH_MS = 1000;
const RETRY_MS = 250;

/** What a run does with the key. The holder leaves this in a note beside the lock. */
export interface Holder {
  readonly role: string;
  readonly arena: string;
  readonly once: boolean;
}

export interface LockRequest {
  /** The lock is a folder of this name. */
  readonly path: string;
  readonly holder: Holder;
  /** How long to wait for another holder. */
  readonly waitMs: number;
  readonly signal: AbortSignal;
  readonly onWait: () => void;
  /** This process stood still for so long that another took the lock. */
  readonly onLost: () => void;
}

const notePath = (path: string): string => `${path}.json`;

/** Nothing, if the holder left no note, as release 1 does. */
export function holderOf(path: string): Holder | undefined {
  try {
    return JSON.parse(readFileSync(notePath(path), "utf8")) as Holder;
  } catch {
    return undefined;
  }
}

/** Waits for the lock, and returns the function that frees it. Nothing, if the wait ends or the signal aborts first. */
export async function takeLock(request: LockRequest): Promise<(() => Promise<void>) | undefined> {
  const { path, holder, waitMs, signal, onWait, onLost } = request;
  const settings = { lockfilePath: path, realpath: false, stale: LOCK_EXPIRY_MS, update: TOUCH_MS };
  let isLost = false;
  const onCompromised = (): void => {
    isLost = true;
    onLost();
  };
  for (let tries = 0; tries * RETRY_MS <= waitMs && !signal.aborted; tries++) {
    try {
      const release = await lock(path, { ...settings, onCompromised });
      // A killed run leaves its note. The new one is made afresh, so that a link in a shared folder is not followed.
      rmSync(notePath(path), { force: true });
      writeFileSync(notePath(path), JSON.stringify(holder), { flag: "wx" });
      return async () => {
        // A lock that was lost is another's, with its note. One that is left behind expires.
        if (isLost) return;
        rmSync(notePath(path), { force: true });
        await release().catch(() => undefined);
      };
    } catch (cause) {
      const { code } = cause as NodeJS.ErrnoException;
      if (code !== "ELOCKED") {
        const message = `The lock ${path} cannot be made (${code}). Name a folder that this user may write with --lock-dir.`;
        throw systemFault(code, message, { cause });
      }
    }
    if (tries === 0) onWait();
    await sleep(RETRY_MS);
  }
  return undefined;
}
