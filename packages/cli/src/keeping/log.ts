import { type Logger, pino } from "pino";
import { redact } from "../operator/secrets.ts";
import type { ServiceOptions } from "./options.ts";

/** Lines of JSON, or readable ones on a terminal. A dry run logs to standard error, which leaves its report alone. */
export async function openLog({ json, dryRun, logLevel }: ServiceOptions): Promise<Logger> {
  const stream = dryRun ? process.stderr : process.stdout;
  const settings = { level: logLevel, timestamp: pino.stdTimeFunctions.isoTime, hooks: { streamWrite: redact } };
  if (json || !stream.isTTY) return pino(settings, stream);
  const { build } = await import("pino-pretty");
  return pino(
    settings,
    build({ destination: stream, include: "time,level,hash", singleLine: true, translateTime: "SYS:HH:MM:ss" }),
  );
}
