import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";

/** The script behind a dependency's command. Running it with this Node needs neither a shell nor the PATH. */
export function toolScript(name: string, command = name): string {
  const folder = join("node_modules", name);
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as {
    bin: string | Record<string, string>;
  };
  return join(folder, typeof bin === "string" ? bin : (bin[command] ?? ""));
}

export const TOOL_ENVIRONMENT: NodeJS.ProcessEnv = { ...process.env, HARDHAT_DISABLE_TELEMETRY: "true" };

/** The Node that ran npm, which may be older than the one that runs this. */
export const USERS_NODE = process.env.npm_node_execpath ?? process.execPath;
export const USERS_ENVIRONMENT = {
  ...process.env,
  PATH: `${dirname(USERS_NODE)}${delimiter}${process.env.PATH ?? ""}`,
};

/** Gives `use` the line in which a server says where it listens, and stops the server afterwards. */
export async function whileServing<Result>(
  server: ChildProcess & { readonly stdout: Readable },
  use: (line: string) => Promise<Result>,
): Promise<Result> {
  const ended = once(server, "exit");
  try {
    for await (const line of createInterface({ input: server.stdout }))
      if (line.includes("http://")) return await use(line);
    throw new Error("The server ended before it opened.");
  } finally {
    server.kill();
    await ended;
  }
}

interface RunOptions {
  readonly cwd?: string;
  readonly env?: NodeJS.ProcessEnv;
  /** By default, lines go to standard error, which keeps standard output free for JSON. */
  readonly onLine?: (line: string) => void;
}

/** Runs a script and its arguments. The output is piped because Hardhat, on a terminal, fetches a banner. */
export async function succeeds(command: readonly string[], options: RunOptions = {}): Promise<boolean> {
  const { cwd, env, onLine = console.error } = options;
  const child = spawn(process.execPath, command, {
    cwd,
    stdio: ["ignore", "pipe", "pipe"],
    env: { ...TOOL_ENVIRONMENT, ...env },
  });
  for (const input of [child.stdout, child.stderr]) createInterface({ input }).on("line", onLine);
  const [code] = (await once(child, "close")) as [number | null];
  return code === 0;
}

/** Lends an empty folder, and then removes it. */
export async function inFolder<Result>(work: (folder: string) => Promise<Result>, parent = tmpdir()): Promise<Result> {
  const folder = mkdtempSync(join(parent, "botarena-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/** Inside the project, so that a copy finds its node_modules. */
const COPIES = ".cache/copies";
const COPIED = [
  "package.json",
  "tsconfig.json",
  "hardhat.config.ts",
  "contracts",
  "packages",
  "releases",
  "scripts",
  "test",
];

/** Lends a copy of the sources, in which other contracts can be built without touching the project's own build. */
export function inCopy<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  mkdirSync(COPIES, { recursive: true });
  return inFolder((folder) => {
    for (const path of COPIED) cpSync(path, join(folder, path), { recursive: true });
    return work(folder);
  }, COPIES);
}

/** Builds a copy's contracts and runs its contract tests. */
export async function testCopy(
  folder: string,
  args: readonly string[],
  options: { readonly env?: NodeJS.ProcessEnv; readonly echo?: boolean } = {},
): Promise<{ readonly passed: boolean; readonly output: string }> {
  const lines: string[] = [];
  const onLine = options.echo ? console.error : (line: string): unknown => lines.push(line);
  const command = [resolve(toolScript("hardhat")), "test", "mocha", ...args];
  return { passed: await succeeds(command, { cwd: folder, env: options.env, onLine }), output: lines.join("\n") };
}
