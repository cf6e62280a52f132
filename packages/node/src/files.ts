import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { legacyHookDecode as decode } from "@exodus/bytes/encoding-lite.js";
import { NeedsPersonError, systemFault } from "./faults.ts";
import { redactTyped } from "./secrets.ts";

/** What to say after a file's name, by the system's error code. */
export const READ_FAILURES: Readonly<Record<string, string>> = {
  ENOENT: "does not exist. Check the path.",
  EISDIR: "is a folder. Name a file.",
  EACCES: "may not be read by this user. Check its owner and permissions.",
};

/**
 * Reads UTF-8, or UTF-16 with a byte-order mark. The file may hold a password, so no other encoding is guessed.
 * `what` names it in an error, such as "The keystore".
 */
export function readSettingsFile(path: string, what: string): string {
  const name = `${what} ${redactTyped(path)}`;
  let text: string;
  try {
    text = decode(readFileSync(path));
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    // No cause: it would quote the path, and people do put a key where a path belongs.
    throw systemFault(code, `${name} ${READ_FAILURES[code] ?? `cannot be read (${code}).`}`);
  }
  if (text.includes("\0")) throw new NeedsPersonError(`${name} is not text in one encoding. Save it as UTF-8.`);
  return text;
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
