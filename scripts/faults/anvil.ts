import { spawn } from "node:child_process";
import { once } from "node:events";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";
import { LOOPBACK } from "#node";
import type { LocalChain } from "#local";

/** The binary itself: the package's launcher would put a second process in between. */
function anvilPath(): string {
  const platform = `${process.platform}-${process.arch === "x64" ? "amd64" : process.arch}`;
  const file = process.platform === "win32" ? "anvil.exe" : "anvil";
  return createRequire(import.meta.url).resolve(`@foundry-rs/anvil-${platform}/bin/${file}`);
}

/** An anvil node on a free port, which mines each transaction at once. */
export async function startAnvil(): Promise<LocalChain> {
  const child = spawn(anvilPath(), ["--host", LOOPBACK, "--port", "0", "--hardfork", "osaka"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const closed = once(child, "close");
  for await (const line of createInterface(child.stdout)) {
    const port = /^Listening on .*:(\d+)/.exec(line)?.[1];
    if (!port) continue;
    // It logs every request, and would stall on a full pipe.
    setImmediate(() => child.stdout.resume());
    const close = async (): Promise<void> => {
      child.kill("SIGKILL");
      await closed;
    };
    return { url: `http://${LOOPBACK}:${port}`, port: Number(port), close };
  }
  throw new Error("anvil ended before it listened.");
}
