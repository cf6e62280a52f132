import { once } from "node:events";
import type { Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { getHeapSpaceStatistics, setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { serve } from "@hono/node-server";
import type { Hono } from "hono";
import { type Logger, pino } from "pino";
import { explainFailure, summaryOf } from "./explain.ts";
import { EXIT_NEEDS_PERSON, systemFault } from "./faults.ts";
import { redact } from "./secrets.ts";
import { systemClock } from "./sender/clock.ts";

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
  // The work goes on if the log's reader has gone, or its disk is full.
  stream.removeAllListeners("error").on("error", () => undefined);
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

/** V8's space for new objects. Loading our modules can grow it to 64 MB or more, and under 8 MB a backlog is slower. */
const NURSERY_BYTES = 16e6;

/**
 * V8 sizes its heap by the machine, and on a large one lets a backlog's garbage pile up to several hundred megabytes
 * around some 40 that are live. This acts on the whole process.
 */
export function keepHeapSmall(): void {
  // A running process cannot set the nursery's size. So this collection shrinks it, and ballast grows it as far as is wanted.
  setFlagsFromString("--expose-gc");
  setFlagsFromString("--semi-space-growth-factor=2");
  runInNewContext("gc({ type: 'major', execution: 'sync', flavor: 'last-resort' })");
  const nurseryBytes = (): number =>
    getHeapSpaceStatistics().find(({ space_name }) => space_name === "new_space")?.space_size ?? Infinity;
  const ballast: unknown[] = [];
  while (nurseryBytes() < NURSERY_BYTES && ballast.length < 1000) ballast.push(new Array(4096));
  setFlagsFromString("--semi-space-growth-factor=1");
  setFlagsFromString("--heap-growing-percent=50");
}

/** A request that hangs need not be waited for, since every program here may stop at any instant. */
const GRACE_MS = 3000;

/** Calls `stop` when the process is told to end, and ends it with `exitCode` if it is still there a moment later. */
export function onStopSignal(exitCode: number, stop: (signal: string) => void): void {
  // Not `once`: with no listener left, the lock library would end the process on the signal.
  for (const signal of ["SIGTERM", "SIGINT", "SIGHUP"]) {
    process.on(signal, () => {
      stop(signal);
      setTimeout(() => process.exit(exitCode), GRACE_MS).unref();
    });
  }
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

interface Closable {
  readonly close: () => Promise<unknown>;
}

/** `open` passes each part that it opens to `keep`. The parts are closed in reverse order, also if `open` fails. */
export async function openParts<Whole>(
  open: (keep: <Part extends Closable>(part: Part) => Part) => Promise<Whole>,
): Promise<Whole & { readonly close: () => Promise<void> }> {
  const parts: Closable[] = [];
  const close = async (): Promise<void> => {
    for (const part of parts.splice(0)) await part.close();
  };
  try {
    return { ...(await open((part) => (parts.unshift(part), part))), close };
  } catch (error) {
    await close();
    throw error;
  }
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
    await systemClock.sleep(waitMs, signal);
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
