import { once } from "node:events";
import type { Server } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { serve } from "@hono/node-server";
import type { Hono } from "hono";
import { type Logger, pino } from "pino";
import { explainFailure } from "./explain.ts";
import { NeedsPersonError } from "./faults.ts";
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

export function portFailure(cause: unknown, host: string, port: number, flags: string): Error {
  const { code } = cause as NodeJS.ErrnoException;
  const problem = code === "EADDRINUSE" ? "is in use" : `cannot be opened (${code})`;
  return new NeedsPersonError(`Port ${port} of ${host} ${problem}. Choose another with ${flags}.`, { cause });
}

/** Serves an app. `flags` are those that change the address, for the error if it is taken. */
export async function listen(
  { fetch }: Hono,
  hostname: string,
  port: number,
  flags: string,
): Promise<{ server: Server; port: number }> {
  const server = serve({ fetch, hostname, port, overrideGlobalObjects: false }) as Server;
  await once(server, "listening").catch((cause: unknown) => {
    throw portFailure(cause, hostname, port, flags);
  });
  return { server, port: (server.address() as AddressInfo).port };
}

export interface Lifetime {
  readonly signal: AbortSignal;
  readonly log: Logger;
}

/** Takes turns until the demo ends or a turn gives "done". A turn reads the chain afresh, so a failed one is only noted. */
export async function repeat({ signal, log }: Lifetime, pauseMs: number, turn: () => Promise<unknown>): Promise<void> {
  while (!signal.aborted) {
    try {
      if ((await turn()) === "done") return;
    } catch (error) {
      if (!signal.aborted) log.warn(explainFailure(error).message);
    }
    await sleep(pauseMs, undefined, { signal }).catch(() => undefined);
  }
}
