import { createHash } from "node:crypto";
import { existsSync, globSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const STAMPS = ".cache/steps";

export interface Step {
  readonly name: string;
  /** Shown while it runs. */
  readonly doing: string;
  /** Globs of the files that it reads. */
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly run: () => Promise<void>;
}

function digestOf(globs: readonly string[]): string {
  const hash = createHash("sha256");
  for (const path of globSync([...globs]).sort()) {
    if (statSync(path).isFile()) hash.update(path).update(readFileSync(path));
  }
  return hash.digest("hex");
}

/** Runs a step, unless its outputs exist and its inputs are as they were when it last succeeded. */
export async function runUnlessFresh(step: Step): Promise<void> {
  const stamp = join(STAMPS, step.name);
  const digest = digestOf(step.inputs);
  if ([stamp, ...step.outputs].every((path) => existsSync(path)) && readFileSync(stamp, "utf8") === digest) return;

  console.error(`▸ ${step.doing}`);
  rmSync(stamp, { force: true });
  await step.run();
  mkdirSync(STAMPS, { recursive: true });
  writeFileSync(stamp, digest);
}
