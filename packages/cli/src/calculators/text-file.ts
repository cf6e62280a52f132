import { createReadStream } from "node:fs";
import { decodeText } from "#client/node/files";
import { figure, printable } from "../terminal.ts";
import { MAX_FILE_BYTES } from "./limits.ts";

const LONGEST_QUOTE = 40;

const READ_FAILURES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file. Check the path.",
  EISDIR: "this is a folder. Name a file in it.",
  EACCES: "it may not be read. Check its permissions.",
};

/** How .xlsx and .ods files begin, and how .xls files do. */
const WORKBOOK_SIGNATURES = ["504b0304", "d0cf11e0"];

/** It streams, because a pipe has no size to check beforehand. */
async function readBytes(path: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of (path === "-" ? process.stdin : createReadStream(path)) as AsyncIterable<Buffer>) {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) throw new Error(`it is over the limit of ${figure(MAX_FILE_BYTES)} bytes. Shorten it.`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function textOf(bytes: Buffer): string {
  if (WORKBOOK_SIGNATURES.includes(bytes.toString("hex", 0, 4))) {
    throw new Error("this is a workbook. Save the sheet as CSV.");
  }
  const text = decodeText(bytes);
  if (text.includes("\0")) throw new Error("this is not text. Save it as UTF-8.");
  if (text.trim() === "") throw new Error("it is empty. The examples folder has files to start from.");
  return text;
}

/** Reads a file, or standard input for "-", in any usual encoding. Whatever fails is reported with the file's name. */
export async function readTextFile<Content>(path: string, parse: (text: string) => Content): Promise<Content> {
  try {
    return parse(textOf(await readBytes(path)));
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    const name = path === "-" ? "standard input" : path;
    const lines = (READ_FAILURES[code] ?? message).split("\n").map(printable);
    throw new Error(`${printable(name)}: ${lines.join("\n")}`, { cause: error });
  }
}

/** A user's value, short enough for a message. */
export function quoted(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "a list" : "an object";
  const text = printable(String(value));
  const short = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  return typeof value === "string" ? `"${short}"` : short;
}
