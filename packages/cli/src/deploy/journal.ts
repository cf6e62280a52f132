import { existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { lock } from "proper-lockfile";
import { type Address, type Hex, isHash } from "viem";
import * as z from "zod/mini";
import { type DeployProgress, NeedsPersonError, PassingFaultError, readJsonFile, writeWhole } from "#client/node";
import { flagOf, toJson } from "../terminal.ts";
import type { Plan } from "./plan.ts";

const JOURNAL_VERSION = 1;
/** The lock of a run that was killed expires after this long. */
const LOCK_STALE_MS = 5000;
const LOCK_RETRY_MS = 250;

const whole = z.int().check(z.nonnegative());
const hash = z.custom<Hex>((text) => typeof text === "string" && isHash(text));
const storedJournal = z.object({
  version: z.literal(JOURNAL_VERSION),
  settings: z.record(z.string(), z.string()),
  firstBlock: whole,
  attempts: z.record(z.string(), z.object({ nonce: whole, hashes: z.array(hash) })),
});

/** All that must be the same for a run to finish another's work. */
type Settings = Readonly<Record<string, string>>;

/** The note of a deployment that has begun and has no record yet. It holds no secret. */
export interface Journal {
  /** What an earlier run left, if there was one. */
  read(): DeployProgress | undefined;
  write(progress: DeployProgress): void;
  remove(): void;
  /** Keeps any other run away until `work` is done. */
  whileLocked<Result>(work: () => Promise<Result>): Promise<Result>;
}

export function journalPath(recordPath: string): string {
  return `${recordPath}.journal`;
}

function settingsOf(chainId: number, deployer: Address, { parameters, drand, keepers, admin }: Plan): Settings {
  return {
    chainId: String(chainId),
    deployer,
    ...Object.fromEntries(Object.entries(parameters).map(([name, value]) => [name, String(value)])),
    beacon: drand.chainHash,
    keeper: keepers.join(" "),
    admin: admin ?? "",
  };
}

function readJournal(path: string, settings: Settings): DeployProgress {
  const stored = storedJournal.safeParse(readJsonFile(path, "The journal"));
  const startOver = "delete the journal to pay for a fresh start";
  if (!stored.success) {
    throw new NeedsPersonError(
      `${path} is not a journal of version ${JOURNAL_VERSION}.\nFinish with the Botarena that began it, or ${startOver}.`,
    );
  }
  const { firstBlock, attempts, settings: begun } = stored.data;
  const changed = Object.keys(settings).filter((name) => settings[name] !== begun[name]);
  if (changed.length === 0) return { firstBlock, attempts };
  const names = changed.map((name) => ({ chainId: "chain", deployer: "key" })[name] ?? flagOf(name));
  throw new NeedsPersonError(
    `The unfinished deployment in ${path} was begun with another ${names.join(", ")}.\nRun it as before, or ${startOver}.`,
  );
}

async function takeLock(path: string): Promise<() => Promise<void>> {
  mkdirSync(dirname(path), { recursive: true });
  const retries = { retries: (1.5 * LOCK_STALE_MS) / LOCK_RETRY_MS, factor: 1, minTimeout: LOCK_RETRY_MS };
  // A process that was suspended loses its lock. The default, to throw from a timer, would print a stack.
  const onCompromised = (): void => undefined;
  return lock(path, { realpath: false, stale: LOCK_STALE_MS, retries, onCompromised }).catch((cause: unknown) => {
    if ((cause as NodeJS.ErrnoException).code !== "ELOCKED") throw cause;
    throw new PassingFaultError(`Another \`arena deploy\` is at work on ${path}. Let it finish.`, { cause });
  });
}

export function journalFor(recordPath: string, chainId: number, deployer: Address, plan: Plan): Journal {
  const [path, settings] = [journalPath(recordPath), settingsOf(chainId, deployer, plan)];
  return {
    read: () => (existsSync(path) ? readJournal(path, settings) : undefined),
    write: (progress) => writeWhole(path, `${toJson({ version: JOURNAL_VERSION, settings, ...progress })}\n`),
    remove: () => rmSync(path, { force: true }),
    async whileLocked(work) {
      const release = await takeLock(path);
      return work().finally(() => release().catch(() => undefined));
    },
  };
}
