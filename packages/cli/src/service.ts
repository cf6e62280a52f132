import { setFlagsFromString } from "node:v8";
import { type Logger, pino } from "pino";
import { redact } from "#client/node";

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
  const look = { include: "time,level,hash,block,head,path", singleLine: true, translateTime: "SYS:HH:MM:ss" };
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
