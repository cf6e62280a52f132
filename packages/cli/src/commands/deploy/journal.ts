import { existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { lock } from "proper-lockfile";
import { type Address, type Client, getAddress, type Hex, isHash } from "viem";
import * as z from "zod/mini";
import { toJson } from "#client";
import {
  type DeployProgress,
  NeedsPersonError,
  PassingFaultError,
  readJsonFile,
  receiptOf,
  type RunOptions,
  writeWhole,
} from "#node";
import { flagOf } from "../../terminal.ts";
import type { Plan } from "./plan.ts";

/** Releases 1 and 2 wrote version 1, which has the same fields. */
const JOURNAL_VERSION = 2;
const START_OVER = "delete the journal to pay for a fresh start";
/** The lock of a run that was killed expires after this long. */
const LOCK_STALE_MS = 5000;
const LOCK_RETRY_MS = 250;
const LOCK_SETTINGS = {
  realpath: false,
  stale: LOCK_STALE_MS,
  retries: { retries: (1.5 * LOCK_STALE_MS) / LOCK_RETRY_MS, factor: 1, minTimeout: LOCK_RETRY_MS },
  // A process that was suspended loses its lock. The default, to throw from a timer, would print a stack.
  onCompromised: (): void => undefined,
};

const whole = z.int().check(z.nonnegative());
const hash = z.custom<Hex>((text) => typeof text === "string" && isHash(text));
const storedJournal = z.object({
  version: z.literal([1, JOURNAL_VERSION]),
  settings: z.record(z.string(), z.string()),
  firstBlock: whole,
  attempts: z.record(z.string(), z.object({ nonce: whole, hashes: z.array(hash) })),
});

export function journalPath(recordPath: string): string {
  return `${recordPath}.journal`;
}

/** The note of a deployment that has begun and has no record yet. It holds no secret. */
export class Journal {
  readonly #path: string;
  /** All that must be the same for a run to finish another's work. */
  readonly #settings: Readonly<Record<string, string>>;

  constructor(recordPath: string, chainId: number, deployer: Address, plan: Plan, addsCupsTo?: Address) {
    const { parameters, drand, keepers, admin, predecessor, cups } = plan;
    this.#path = journalPath(recordPath);
    this.#settings = {
      chainId: String(chainId),
      deployer,
      ...Object.fromEntries(Object.entries(parameters).map(([name, value]) => [name, String(value)])),
      beacon: drand.chainHash,
      keeper: keepers.join(" "),
      admin: admin ?? "",
      succeeds: predecessor?.arena ?? "",
      runningFee: String(cups.runningFee),
      forbidStakes: String(!cups.allowsStakes),
      addCups: addsCupsTo ?? "",
    };
  }

  #stored(): z.infer<typeof storedJournal> | undefined {
    if (!existsSync(this.#path)) return undefined;
    const { data } = storedJournal.safeParse(readJsonFile(this.#path, "The journal"));
    if (data) return data;
    throw new NeedsPersonError(
      `${this.#path} is not a journal of version ${JOURNAL_VERSION}.\nFinish with the Botarena that began it, or ${START_OVER}.`,
    );
  }

  /** An older release deploys other contracts, so its work is not finished. The chain tells how far it came. */
  async refuseOlder(client: Client): Promise<void> {
    const stored = this.#stored();
    if (!stored || stored.version === JOURNAL_VERSION) return;
    const done: string[] = [];
    for (const [step, { hashes }] of Object.entries(stored.attempts)) {
      const receipt = await receiptOf(client, hashes);
      if (receipt?.status !== "success") continue;
      done.push(receipt.contractAddress ? `${step} at ${getAddress(receipt.contractAddress)}` : step);
    }
    const release = "patience" in stored.settings ? 2 : 1;
    const steps =
      done.length === 0 ? "None of its steps is mined on this chain" : `These steps are done: ${done.join(", ")}`;
    throw new NeedsPersonError(
      `Release ${release} left the deployment in ${this.#path} half done, and this release cannot finish it. ${steps}.\n` +
        `Run the same command with release ${release} to finish that arena, or ${START_OVER}.`,
    );
  }

  /** What an earlier run left, if there was one. */
  read(): DeployProgress | undefined {
    const stored = this.#stored();
    if (!stored) return undefined;
    const { firstBlock, attempts, settings: begun } = stored;
    const changed = Object.keys(this.#settings).filter((name) => this.#settings[name] !== begun[name]);
    if (changed.length === 0) return { firstBlock, attempts };
    const names = changed.map(
      (name) => ({ chainId: "chain", deployer: "key", version: "release" })[name] ?? flagOf(name),
    );
    throw new NeedsPersonError(
      `The unfinished deployment in ${this.#path} was begun with another ${names.join(", ")}.\nRun it as before, or ${START_OVER}.`,
    );
  }

  /** The options of a run that goes on from this journal, keeps it, and tells its steps. */
  following(): RunOptions {
    return {
      progress: this.read(),
      onProgress: (progress) => this.write(progress),
      onStep: (step) => console.error(`▸ ${step}`),
    };
  }

  write(progress: DeployProgress): void {
    writeWhole(this.#path, `${toJson({ version: JOURNAL_VERSION, settings: this.#settings, ...progress })}\n`);
  }

  remove(): void {
    rmSync(this.#path, { force: true });
  }

  /** Keeps any other run away until `work` is done. */
  async whileLocked<Result>(work: () => Promise<Result>): Promise<Result> {
    mkdirSync(dirname(this.#path), { recursive: true });
    const release = await lock(this.#path, LOCK_SETTINGS).catch((cause: unknown) => {
      if ((cause as NodeJS.ErrnoException).code !== "ELOCKED") throw cause;
      throw new PassingFaultError(`Another \`arena deploy\` is at work on ${this.#path}. Let it finish.`, { cause });
    });
    return work().finally(() => release().catch(() => undefined));
  }
}
