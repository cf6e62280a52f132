import { z } from "zod";
import { figure } from "../terminal.ts";
import { quoted } from "./text-file.ts";

/** Of scenarios and rosters alike. */
const FORMAT_VERSION = 1;
const MOST_FAULTS_SHOWN = 5;

const newer = z.number().gt(FORMAT_VERSION);
const upgrade = `This release reads format version ${FORMAT_VERSION}. Upgrade Botarena`;
export const version = z
  .literal(FORMAT_VERSION, { error: ({ input }) => (newer.safeParse(input).success ? upgrade : null) })
  .optional();

export const label = z.string().trim().min(1).max(100);

export function between(least: number, most: number): z.ZodNumber {
  return z.number().min(least).max(most);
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
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (cause) {
    throw new Error(`it is not JSON: ${(cause as Error).message}`, { cause });
  }
  refuseRepeatedKeys(text);
  return value;
}

export function validate<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const { success, data, error } = schema.safeParse(value);
  if (success) return data;
  throw new Error(`it is not as expected.\n${z.prettifyError({ issues: error.issues.slice(0, MOST_FAULTS_SHOWN) })}`);
}
