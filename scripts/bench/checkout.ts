import { execFileSync } from "node:child_process";
import { inFolder } from "../tasks/process.ts";

export function outputOf(program: string, args: readonly string[], cwd?: string): string {
  return execFileSync(program, args, { cwd, encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

/** Lends a fresh clone of a commit, with the commit's short name. */
export function inClone<Result>(
  revision: string,
  use: (clone: string, commit: string) => Promise<Result>,
): Promise<Result> {
  const commit = outputOf("git", ["rev-parse", "--short", "--verify", `${revision}^{commit}`]);
  return inFolder((clone) => {
    outputOf("git", ["clone", "--quiet", "--no-checkout", ".", clone]);
    outputOf("git", ["checkout", "--quiet", "--detach", commit], clone);
    return use(clone, commit);
  });
}
