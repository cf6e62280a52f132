import { isUtf8 } from "node:buffer";
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { NeedsPersonError } from "./faults.ts";
import { redactTyped } from "./secrets.ts";

/** Editors and spreadsheets also save UTF-16, with or without a mark, and Windows-1252. No file says which. */
function encodingOf(bytes: Buffer): string {
  if (/^(fffe|..00)/.test(bytes.toString("hex", 0, 2))) return "utf-16le";
  if (/^(feff|00)/.test(bytes.toString("hex", 0, 2))) return "utf-16be";
  return isUtf8(bytes) ? "utf-8" : "windows-1252";
}

export function decodeText(bytes: Buffer): string {
  // Joined and re-saved files gather more byte-order marks, and DOS tools end a file with Ctrl-Z.
  return new TextDecoder(encodingOf(bytes)).decode(bytes).replaceAll("\uFEFF", "").replaceAll("\x1a", "");
}

const READ_FAILURES: Readonly<Record<string, string>> = {
  ENOENT: "does not exist. Check the path.",
  EISDIR: "is a folder. Name a file.",
  EACCES: "may not be read by this user. Check its owner and permissions.",
};

/** Reads a file that a person may have saved from any editor. `what` names it in an error, such as "The keystore". */
export function readSettingsFile(path: string, what: string): string {
  try {
    return decodeText(readFileSync(path));
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    // No cause: it would quote the path, and people do put a key where a path belongs.
    throw new NeedsPersonError(`${what} ${redactTyped(path)} ${READ_FAILURES[code] ?? `cannot be read (${code}).`}`);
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
