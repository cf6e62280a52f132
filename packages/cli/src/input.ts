import { createReadStream } from "node:fs";
import { chardet } from "jschardet";
import { z } from "zod";
import { readFailure, textOf } from "#node/files";
import { type Module, type ModuleId, MODULES, modulesOf, SLOTS } from "#rules";
import { figure, printable } from "./terminal.ts";
import { MAX_FILE_BYTES, MAX_NAME_LENGTH } from "./limits.ts";

const LONGEST_QUOTE = 40;

/** Excel saves CSV as Windows-1252 unless it is told otherwise, and nothing in the file says so. */
const UNMARKED_ENCODINGS = { includeEncodings: ["utf-8", "windows-1252"], maxBytes: MAX_FILE_BYTES };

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

/** Reads a file, or standard input for "-", in any usual encoding. Whatever fails is reported with the file's name. */
export async function readTextFile<Content>(path: string, parse: (text: string) => Content): Promise<Content> {
  try {
    const bytes = await readBytes(path);
    if (WORKBOOK_SIGNATURES.includes(bytes.toString("hex", 0, 4))) {
      throw new Error("this is a workbook. Save the sheet as CSV.");
    }
    const text = textOf(bytes, chardet.detect(bytes, UNMARKED_ENCODINGS).encoding ?? undefined);
    if (text.trim() === "") throw new Error("it is empty. The examples folder has files to start from.");
    return parse(text);
  } catch (cause) {
    const message = readFailure(path === "-" ? "standard input" : path, cause);
    throw new Error(message.split("\n").map(printable).join("\n"), { cause });
  }
}

/** A user's value, short enough for a message. */
export function quoted(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "a list" : "an object";
  const text = printable(String(value));
  const short = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  return typeof value === "string" ? `"${short}"` : short;
}

/** Of scenarios and rosters alike. */
const FORMAT_VERSION = 1;
const MOST_FAULTS_SHOWN = 5;

const QUOTED_LITERAL = /^(-?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?|true|false)$/i;

/** Forms and spreadsheets' exports put numbers, and true and false, in quotes. */
export function unquoted<Value>(schema: z.ZodType<Value>): z.ZodType<Value> {
  return z.preprocess((given) => {
    const text = typeof given === "string" ? given.trim().toLowerCase() : "";
    if (!QUOTED_LITERAL.test(text)) return given;
    return /\d/.test(text) ? Number(text) : text === "true";
  }, schema);
}

/** The one of these names that a person meant, in whatever letter case it was written. */
export function nameAmong<Name extends string>(names: readonly Name[], text: string): Name | undefined {
  const plain = text.normalize("NFKC").trim().toLowerCase();
  return names.find((name) => name.toLowerCase() === plain);
}

export function moduleNamed(text: string): Module | undefined {
  return MODULES.find(({ name }) => nameAmong([name], text));
}

function modulesNamed(names: readonly string[], context: z.RefinementCtx): ModuleId[] {
  const unknown = names.find((text) => !moduleNamed(text));
  if (unknown !== undefined) {
    context.addIssue(`The game has no module ${quoted(unknown)}. The page's Lab shows them all.`);
    return z.NEVER;
  }
  const modules = names.flatMap((text) => moduleNamed(text) ?? []);
  return SLOTS.map((slotName, slot) => {
    const [module, ...more] = modules.filter((given) => given.slot === slot);
    if (module && more.length === 0) return module.id;
    const choices = modulesOf(slot).map(({ name }) => name);
    context.addIssue(`A build needs exactly one ${slotName} module, of ${choices.join(", ")}.`);
    return z.NEVER;
  });
}

export function choice<const Name extends string>(names: readonly Name[], error?: string): z.ZodType<Name> {
  return z.preprocess((given) => (typeof given === "string" && nameAmong(names, given)) || given, z.enum(names, error));
}

const newer = z.number().gt(FORMAT_VERSION);
const upgrade = `This release reads format version ${FORMAT_VERSION}. Upgrade Botarena`;
export const version = unquoted(
  z.literal(FORMAT_VERSION, { error: ({ input }) => (newer.safeParse(input).success ? upgrade : null) }),
).optional();

export const label = z.string().trim().min(1).max(MAX_NAME_LENGTH);

export function between(least: number, most: number): z.ZodType<number> {
  return unquoted(z.number().min(least).max(most));
}

export function wholeBetween(least: number, most: number): z.ZodType<number> {
  return unquoted(z.number().min(least).max(most).int());
}

/** An object that refuses a key that it does not know, and says which it knows. */
export function fields<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape).join(", ");
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys" ? `Unknown key ${quoted(issue.keys[0])}: expected one of ${known}` : null,
  });
}

/** The length is checked first, so that a huge list is refused before its items are read. */
export function listOf<Item>(item: z.ZodType<Item>, least: number, most: number, what: string): z.ZodType<Item[]> {
  const error = `Expected a list of ${least} to ${figure(most)} ${what}`;
  return z.array(z.unknown(), error).min(least, error).max(most, error).pipe(z.array(item));
}

/** A bot's modules, one for each slot, from their names in any order: as a list, or as one text. */
export const build: z.ZodType<ModuleId[]> = z.preprocess(
  (given) => (typeof given === "string" ? given.split(/[\s,;]+/).filter(Boolean) : given),
  listOf(label, 1, MODULES.length, "module names").transform(modulesNamed),
);

/** `JSON.parse` keeps the last of two equal keys without a word. */
function refuseRepeatedKeys(text: string): void {
  const open: Set<string>[] = [];
  for (const { 0: token, 1: key, 2: colon, index } of text.matchAll(/("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[{}]/g)) {
    if (token === "{") open.push(new Set());
    else if (token === "}") open.pop();
    else if (key && colon) {
      const name = JSON.parse(key) as string;
      if (open.at(-1)?.has(name)) {
        const line = text.slice(0, index).split("\n").length;
        throw new Error(`line ${line}: the key ${quoted(name)} comes twice. Keep one.`);
      }
      open.at(-1)?.add(name);
    }
  }
}

export function parseJson(text: string): unknown {
  const value = located("it is not JSON", (): unknown => JSON.parse(text));
  refuseRepeatedKeys(text);
  return value;
}

/** Puts the place before the message of whatever `read` throws. */
export function located<Value>(place: string, read: () => Value): Value {
  try {
    return read();
  } catch (cause) {
    throw new Error(`${place}: ${(cause as Error).message}`, { cause });
  }
}

export function validate<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const { success, data, error } = schema.safeParse(value);
  if (success) return data;
  throw new Error(`it is not as expected.\n${z.prettifyError({ issues: error.issues.slice(0, MOST_FAULTS_SHOWN) })}`);
}
