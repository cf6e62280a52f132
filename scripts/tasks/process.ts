import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";

export class ToolFailedError extends Error {
  override readonly name = "ToolFailedError";
}

/** The script behind a dependency's command. Running it with this Node needs neither a shell nor the PATH. */
export function toolScript(name: string, command = name): string {
  const folder = join("node_modules", name);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as {
    bin: string | Record<string, string>;
  };
  return join(folder, typeof bin === "string" ? bin : (bin[command] ?? ""));
}

export const TOOL_ENVIRONMENT: NodeJS.ProcessEnv = { ...process.env, HARDHAT_DISABLE_TELEMETRY: "true" };

/**
 * Runs a script with its output on standard error, which keeps standard output free for JSON. The output is piped
 * because Hardhat, on a terminal, fetches a banner from the internet.
 */
export async function runScript(script: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): Promise<void> {
  const child = spawn(process.execPath, [script, ...args], {
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...TOOL_ENVIRONMENT, ...env },
  });
  child.stdout.pipe(process.stderr);
  child.stderr.pipe(process.stderr);
  const [code] = (await once(child, "close")) as [number | null];
  if (code !== 0) throw new ToolFailedError(`${[script, ...args].join(" ")} failed.`);
}
