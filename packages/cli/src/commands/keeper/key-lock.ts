// One run at a time may send with a key.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Logger } from "pino";
import type { Address } from "viem";
import { NeedsPersonError, type Network, PassingFaultError } from "#node";
import { takeLock } from "../../lock.ts";

export const LOCK_EXPIRY_MS = 10_000;

/** What a run does with the key. The holder leaves this in a note beside the lock. */
interface Holder {
  readonly role: string;
  readonly arena: string;
  readonly once: boolean;
}

interface KeyUse {
  readonly holder: Holder;
  readonly address: Address;
  readonly network: Network;
  readonly lockDir: string | undefined;
  readonly log: Logger;
  /** It is aborted if the lock is lost. */
  readonly stop: AbortController;
}

/** One lock for each nonce: a key on a chain. Local chains all share one id, so they go by port. */
function lockPath({ lockDir = tmpdir(), network, address }: KeyUse): string {
  const chain = network.isLocal ? `local-${new URL(network.rpcUrls[0]).port}` : network.chain.id;
  return join(lockDir, `botarena-${chain}-${address}.lock`);
}

/** Nothing, if the run that holds the key does this run's work too, as a keeper does a watcher's, or has left no note. */
function conflictOf({ holder: own, address }: KeyUse, note: string): Error | undefined {
  let other: Holder;
  try {
    other = JSON.parse(readFileSync(note, "utf8")) as Holder;
  } catch {
    return undefined;
  }
  if (other.arena === own.arena && [own.role, "keeper"].includes(other.role)) return undefined;
  const message = `${address} is in use by a ${other.role} of the arena ${other.arena}, so the arena ${own.arena} has no ${own.role}. Give each its own key.`;
  return other.once ? new PassingFaultError(message) : new NeedsPersonError(message);
}

/** Does the work under the key's lock. It is false if a single run leaves the work to the run that has the lock. */
export async function whileHoldingKey(use: KeyUse, work: () => Promise<void>): Promise<boolean> {
  const { holder, address, log, stop } = use;
  const path = lockPath(use);
  const note = `${path}.json`;
  const loss = new PassingFaultError(`Another run has taken the lock of ${address}, so this one ended.`);
  const release = await takeLock({
    path,
    flag: "--lock-dir",
    expiryMs: LOCK_EXPIRY_MS,
    waitsForEver: !holder.once,
    signal: stop.signal,
    onWait: () => {
      const conflict = conflictOf(use, note);
      if (conflict) log.warn(conflict.message);
      else log.info(`Another run holds the lock of ${address}; waiting for it`);
    },
    onLost: () => stop.abort(loss),
  });
  if (!release) {
    const conflict = holder.once && !stop.signal.aborted && conflictOf(use, note);
    if (conflict) throw conflict;
    return false;
  }
  try {
    // A killed run leaves its note. The new one is made afresh, so that a link in a shared folder is not followed.
    rmSync(note, { force: true });
    writeFileSync(note, JSON.stringify(holder), { flag: "wx" });
    await work();
    return true;
  } finally {
    if (stop.signal.reason !== loss) rmSync(note, { force: true });
    await release();
  }
}
