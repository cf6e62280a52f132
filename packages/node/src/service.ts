import { once } from "node:events";
import type { Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { serve } from "@hono/node-server";
import type { Hono } from "hono";
import { type Logger, pino } from "pino";
import { explainFailure, summaryOf } from "./explain.ts";
import { EXIT_NEEDS_PERSON, systemFault } from "./faults.ts";
import { redact } from "./secrets.ts";

export interface LogSettings {
  readonly level?: string;
  readonly stream?: NodeJS.WriteStream;
  /** Lines of JSON, or readable ones. By default, readable on a terminal only. */
  readonly json?: boolean | undefined;
}

export async function openLog({
  level = "info",
  stream = process.stdout,
  json = !stream.isTTY,
}: LogSettings): Promise<Logger> {
  const settings = { level, timestamp: pino.stdTimeFunctions.isoTime, hooks: { streamWrite: redact } };
  if (json) return pino(settings, stream);
  const { build } = await import("pino-pretty");
  const look = {
    include: "time,level,hash,spent,earned,block,head,path",
    singleLine: true,
    translateTime: "SYS:HH:MM:ss",
  };
  return pino(settings, build({ ...look, destination: stream, colorize: stream.isTTY === true }));
}

/**
 * V8 sizes its heap by the machine, and on a large one lets a backlog's garbage pile up to several hundred megabytes
 * around some 40 that are live. This acts on the whole process.
 */
export function keepHeapSmall(): void {
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=50");
}

export interface Served {
  readonly server: Server;
  readonly port: number;
  readonly url: string;
  readonly close: () => Promise<void>;
}

/** Serves an app. `flags` are those that change the address, for the error if it is taken. */
export async function listen({ fetch }: Hono, hostname: string, port: number, flags: string): Promise<Served> {
  const server = serve({ fetch, hostname, port, overrideGlobalObjects: false }) as Server;
  await once(server, "listening").catch((cause: unknown) => {
    const { code } = cause as NodeJS.ErrnoException;
    const problem = code === "EADDRINUSE" ? "is in use" : `cannot be opened (${code})`;
    throw systemFault(code, `Port ${port} of ${hostname} ${problem}. Choose another with ${flags}.`, { cause });
  });
  const taken = (server.address() as AddressInfo).port;
  const close = async (): Promise<void> => {
    server.close().closeAllConnections();
    await once(server, "close");
  };
  return { server, port: taken, url: `http://${isIPv6(hostname) ? `[${hostname}]` : hostname}:${taken}`, close };
}

export interface Lifetime {
  readonly signal: AbortSignal;
  readonly log: Logger;
}

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 15_000;

/** Runs a task again and again, until the signal aborts or it gives "done". Each failure in a row doubles the pause. */
export async function repeat({ signal, log }: Lifetime, pauseMs: number, task: () => Promise<unknown>): Promise<void> {
  let failures = 0;
  while (!signal.aborted) {
    let waitMs = pauseMs;
    try {
      if ((await task()) === "done") return;
      if (failures > 1) log.info("The fault has passed.");
      failures = 0;
    } catch (error) {
      waitMs = Math.min(FIRST_RETRY_MS * 2 ** failures++, LONGEST_RETRY_MS);
      // One failure is routine: a reorg between two requests, or a node that is a block behind.
      if (!signal.aborted) log[failures > 1 ? "warn" : "debug"]({ retryMs: waitMs }, summaryOf(error));
    }
    await sleep(waitMs, undefined, { signal }).catch(() => undefined);
  }
}

/** A service's start, tried until it succeeds or needs a person. It gives nothing if the signal aborts first. */
export async function retryStart<Value>(lifetime: Lifetime, start: () => Promise<Value>): Promise<Value | undefined> {
  let started: Promise<Value> | undefined;
  await repeat(lifetime, 0, async () => {
    const attempt = start();
    await attempt.catch((error: unknown) => {
      if (explainFailure(error).exitCode !== EXIT_NEEDS_PERSON) throw error;
    });
    started = attempt;
    return "done";
  });
  return started;
}
