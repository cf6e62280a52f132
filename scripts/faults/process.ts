import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Deployment } from "#client";
import { recordPath, writeRecord } from "#node";
import { packageRoot } from "#node/package";

export interface ArenaProcess {
  readonly child: ChildProcess;
  /** What it has written so far. */
  readonly output: { stdout: string; stderr: string };
  /** The exit code, or the signal that killed it. */
  readonly ended: Promise<number | string>;
}

/** An operator's folder: it holds the arena's record and the locks, and commands run in it with a bare environment. */
export interface Desk {
  readonly folder: string;
  spawn(args: readonly string[], env?: NodeJS.ProcessEnv): ArenaProcess;
  /** Kills what still runs, and removes the folder. */
  close(): Promise<void>;
}

export function createDesk(deployment: Deployment): Desk {
  const folder = mkdtempSync(join(tmpdir(), "botarena-desk-"));
  writeRecord(join(folder, recordPath(deployment.chainId)), deployment);
  const running = new Set<ArenaProcess>();
  return {
    folder,
    spawn(args, env = {}) {
      const child = spawn(process.execPath, [join(packageRoot, "bin/arena.js"), ...args], {
        cwd: folder,
        env: { ARENA_LOCK_DIR: folder, NODE_COMPILE_CACHE: join(folder, "cache"), ...env },
      });
      const output = { stdout: "", stderr: "" };
      for (const name of ["stdout", "stderr"] as const) {
        child[name].setEncoding("utf8").on("data", (text: string) => (output[name] += text));
      }
      const ended = once(child, "close").then(([code, signal]) => {
        running.delete(started);
        return (code ?? signal) as number | string;
      });
      const started = { child, output, ended };
      running.add(started);
      return started;
    },
    async close() {
      for (const { child } of running) child.kill("SIGKILL");
      await Promise.all([...running].map(({ ended }) => ended));
      rmSync(folder, { recursive: true });
    },
  };
}
