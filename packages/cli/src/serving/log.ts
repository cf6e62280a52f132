import { type Logger, pino } from "pino";
import { redact } from "../operator/secrets.ts";

/** Lines of JSON, or readable ones on a terminal. */
export async function openSiteLog(level: string, json: boolean | undefined): Promise<Logger> {
  const readable = process.stdout.isTTY && !json;
  const stream = readable
    ? (await import("pino-pretty")).build({ include: "time,level,block,head,path", singleLine: true })
    : process.stdout;
  return pino({ level, timestamp: pino.stdTimeFunctions.isoTime, hooks: { streamWrite: redact } }, stream);
}
