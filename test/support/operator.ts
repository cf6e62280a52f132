import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer, type IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { createTestClient, createWalletClient, type Hex, http, keccak256, parseEther, toHex } from "viem";
import { privateKeyToAccount } from "viem/accounts";
import { startChain } from "#local/world";
import { chainOf } from "#node";
import { packageRoot } from "#node/package";
import { createProgram } from "../../packages/cli/src/program.ts";

/** Any id but the local one makes a chain public. */
export const PUBLIC_CHAIN_ID = 777_001;

/** A key that no development tool prints. */
export function ownKey(name: string): Hex {
  return keccak256(toHex(`an operator's ${name}`));
}

/** A local node that passes for a public chain. */
export async function startPublicChain(hardfork?: string) {
  const { url, close } = await startChain(0, { chainId: PUBLIC_CHAIN_ID, ...(hardfork && { hardfork }) });
  const shared = { chain: chainOf(PUBLIC_CHAIN_ID), transport: http(url, { retryCount: 0, timeout: 60_000 }) };
  const node = createTestClient({ ...shared, mode: "hardhat" });
  async function fundedWallet(key: Hex) {
    const account = privateKeyToAccount(key);
    await node.setBalance({ address: account.address, value: parseEther("100") });
    return createWalletClient({ ...shared, account, pollingInterval: 20 });
  }
  return { url, node, fundedWallet, close };
}

export interface MockReply {
  readonly status?: number;
  readonly headers?: Record<string, string>;
  readonly body?: unknown;
}

/** An HTTP server whose handler gives JSON, text, or "hang" for no reply at all. */
export async function startMock(
  handle: (body: string, request: IncomingMessage) => MockReply | "hang" | Promise<MockReply | "hang">,
) {
  const server = createServer((request, response) => {
    void text(request).then(async (sent) => {
      const reply = await handle(sent, request);
      if (reply === "hang") return;
      const { status = 200, headers, body = "" } = reply;
      response.writeHead(status, headers).end(typeof body === "string" ? body : JSON.stringify(body));
    });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  return { host, url: `http://${host}`, close: () => void server.close().closeAllConnections() };
}

/** A folder that is removed when the suite ends. */
export function scratchFolder() {
  const folder = { path: "", file: (name: string) => join(folder.path, name) };
  before(() => (folder.path = mkdtempSync(join(tmpdir(), "botarena-operator-"))));
  after(() => rmSync(folder.path, { recursive: true, force: true }));
  return folder;
}

/** Runs a script of the project with no setting in its environment but `env`, as cron would. */
export function runBare(script: string, line: string, cwd: string, env: NodeJS.ProcessEnv = {}) {
  const child = spawn(process.execPath, [join(packageRoot, script), ...line.split(" ")], {
    cwd,
    env: { NODE_COMPILE_CACHE: process.env.NODE_COMPILE_CACHE, ...env },
    stdio: ["ignore", "pipe", "pipe"],
  });
  const output = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"] as const)
    child[name].setEncoding("utf8").on("data", (more) => (output[name] += more));
  const ended = once(child, "close").then(([code]) => ({ ...output, code }));
  return Object.assign(ended, { child, output });
}

/** Runs a command in this process, which spares starting Node for each, with no setting in its environment but `env`. */
export async function runHere(args: readonly string[], env: NodeJS.ProcessEnv) {
  const [environment, realConsole] = [process.env, { ...console }];
  const [out, err]: [string[], string[]] = [[], []];
  process.env = env;
  Object.assign(console, { log: (line: string) => out.push(line), error: (line: string) => err.push(line) });
  try {
    await createProgram().parseAsync(args, { from: "user" });
    return { stdout: out.join("\n"), stderr: err.join("\n"), code: process.exitCode ?? 0 };
  } finally {
    process.env = environment;
    process.exitCode = undefined;
    Object.assign(console, realConsole);
  }
}

/** The error of a promise that must fail. */
export async function rejectionOf(promise: Promise<unknown>) {
  const [outcome] = await Promise.allSettled([promise]);
  if (outcome.status === "fulfilled") throw new Error("Expected a failure.");
  return outcome.reason;
}
