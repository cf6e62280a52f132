import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { legacyHookDecode as decode } from "@exodus/bytes/encoding-lite.js";
import { NeedsPersonError, systemFault } from "./faults.ts";
import { redactTyped } from "./secrets.ts";

const READ_FAILURES: Readonly<Record<string, string>> = {
  ENOENT: "does not exist. Check the path.",
  EISDIR: "is a folder. Name a file.",
  EACCES: "may not be read by this user. Check its owner and permissions.",
};

/** A byte-order mark names the encoding. Without one, it is `unmarked`, or else UTF-8. */
export function textOf(bytes: Uint8Array, unmarked?: string): string {
  const text = decode(bytes, unmarked);
  if (text.includes("\0")) throw new Error("this is not text in one encoding. Save it as UTF-8.");
  return text;
}

/** Why the file of this name could not be read. The system's own message would quote the path. */
export function readFailure(name: string, error: unknown): string {
  const { syscall, code = "", message } = error as NodeJS.ErrnoException;
  return syscall ? `${name} ${READ_FAILURES[code] ?? `cannot be read (${code}).`}` : `${name}: ${message}`;
}

/** The file may hold a password, so its encoding is never guessed. `what` names it, such as "The keystore". */
export function readSettingsFile(path: string, what: string): string {
  try {
    return textOf(readFileSync(path));
  } catch (error) {
    // No cause: it would quote the path, and people do put a key where a path belongs.
    throw systemFault((error as NodeJS.ErrnoException).code, readFailure(`${what} ${redactTyped(path)}`, error));
  }
}

export function readJsonFile(path: string, what: string): unknown {
  const text = readSettingsFile(path, what);
  try {
    return JSON.parse(text);
  } catch (error) {
    // The parser's message may quote the text, which may be a key, so only the place is taken from it.
    const place = /\(line \d+ column \d+\)$/.exec((error as Error).message)?.[0];
    const problem = text.trim() === "" ? "is empty" : `is not JSON${place ? ` ${place}` : ""}`;
    throw new NeedsPersonError(`${what} ${path} ${problem}. Check the path, or restore the file from a backup.`);
  }
}

/** An interruption leaves the old file or the new one, never a part of one. */
export function writeWhole(path: string, text: string): void {
  mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}.tmp`;
  writeFileSync(draft, text, { flush: true });
  renameSync(draft, path);
}
