import { execFileSync } from "node:child_process";
import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

export const LOADER = "scripts/bench/indexer/load.ts";
/** The loader imports this and deploys nothing, so ours spares the other commit minutes of compiling. */
const BYTECODE = "packages/node/src/generated/bytecode.ts";

/** Lends a checkout whose loader can run: a built one that is named by its folder, or a clone of a commit. */
export async function withCheckout<Result>(against: string, use: (folder: string) => Promise<Result>): Promise<Result> {
  if (existsSync(join(against, LOADER))) return use(resolve(against));
  const clone = mkdtempSync(join(tmpdir(), "botarena-against-"));
  const run = (program: string, args: string[], cwd?: string): string =>
    execFileSync(program, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
  try {
    const commit = run("git", ["rev-parse", "--verify", `${against}^{commit}`]);
    console.error(`Installing ${against}…`);
    run("git", ["clone", "--quiet", "--no-checkout", ".", clone]);
    run("git", ["checkout", "--quiet", "--detach", commit], clone);
    run("npm", ["ci", "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error"], clone);
    cpSync(BYTECODE, join(clone, BYTECODE));
    return await use(clone);
  } finally {
    rmSync(clone, { recursive: true, force: true });
  }
}
