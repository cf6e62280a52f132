import { existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname } from "node:path";
import { type Address, type Client, getAddress } from "viem";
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
import { hash } from "#node/rpc/hex";
import { takeLock } from "../../lock.ts";
import { flagOf } from "../../terminal.ts";
import type { Plan } from "./plan.ts";

/** Releases 1 and 2 wrote version 1, which has the same fields. */
const JOURNAL_VERSION = 2;
const START_OVER = "delete the journal to pay for a fresh start";
const LOCK_EXPIRY_MS = 5000;

const whole = z.int().check(z.nonnegative());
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

  remove(): void {
    rmSync(this.#path, { force: true });
  }

  /** Has `work` go on from this journal, keep it and tell its steps, while any other run is kept away. */
  async follow<Result>(work: (options: RunOptions) => Promise<Result>): Promise<Result> {
    mkdirSync(dirname(this.#path), { recursive: true });
    const release = await takeLock({ path: `${this.#path}.lock`, flag: "--deployment", expiryMs: LOCK_EXPIRY_MS });
    if (!release) throw new PassingFaultError(`Another \`arena deploy\` is at work on ${this.#path}. Let it finish.`);
    try {
      const result = await work({
        progress: this.read(),
        onProgress: (progress) =>
          writeWhole(this.#path, `${toJson({ version: JOURNAL_VERSION, settings: this.#settings, ...progress })}\n`),
        onStep: (step) => console.error(`▸ ${step}`),
      });
      this.remove();
      return result;
    } catch (error) {
      if (existsSync(this.#path)) console.error("Stopped. Nothing is lost: the same command goes on from here.");
      throw error;
    } finally {
      await release();
    }
  }
}
