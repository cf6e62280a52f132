import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join, resolve } from "node:path";
import { TOOL_ENVIRONMENT, toolScript } from "./process.ts";

/** Inside the project, so that a copy finds its node_modules. */
const COPIES = ".cache/copies";
const COPIED = ["package.json", "tsconfig.json", "hardhat.config.ts", "contracts", "packages", "scripts", "test"];

/** Lends a copy of the sources, in which other contracts can be built without touching the project's own build. */
export async function inCopy<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  mkdirSync(COPIES, { recursive: true });
  const folder = mkdtempSync(join(COPIES, "copy-"));
  try {
    for (const path of COPIED) cpSync(path, join(folder, path), { recursive: true });
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Builds a copy's contracts and runs its contract tests. */
export async function testCopy(
  folder: string,
  args: readonly string[],
  options: { readonly env?: NodeJS.ProcessEnv; readonly echo?: boolean } = {},
): Promise<{ readonly passed: boolean; readonly output: string }> {
  const child = spawn(process.execPath, [resolve(toolScript("hardhat")), "test", "mocha", ...args], {
    cwd: folder,
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...TOOL_ENVIRONMENT, ...options.env },
  });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      output += text;
      if (options.echo) process.stderr.write(text);
    });
  }
  const [code] = (await once(child, "close")) as [number | null];
  return { passed: code === 0, output };
}
