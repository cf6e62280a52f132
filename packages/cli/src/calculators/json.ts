import { z } from "zod";
import { figure } from "../terminal.ts";
import { quoted } from "./wording.ts";

/** Of scenarios and rosters alike. */
const FORMAT_VERSION = 1;

export const version = z.literal(FORMAT_VERSION).optional();

export function between(least: number, most: number): z.ZodNumber {
  const error = `expected a number from ${least} to ${most}`;
  return z.number({ error }).min(least, { error }).max(most, { error });
}

export function wholeBetween(least: number, most: number): z.ZodNumber {
  const error = `expected a whole number from ${least} to ${most}`;
  return z.number({ error }).int({ error }).min(least, { error }).max(most, { error });
}

export const label = z.string({ error: "expected a name in quotes" }).trim().min(1).max(100, "expected a shorter name");

/** An object that refuses a key that it does not know, and says which it knows. */
export function fields<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const keys = Object.keys(shape).join(", ");
  return z.strictObject(shape, {
    error: ({ code }) => (code === "unrecognized_keys" ? `expected one of ${keys}` : `expected an object with ${keys}`),
  });
}

/** The length is checked first, so that a huge list is refused before its items are read. */
export function listOf<Item extends z.ZodType>(
  item: Item,
  least: number,
  most: number,
  what: string,
): z.ZodType<z.output<Item>[]> {
  const error = `expected a list of ${least} to ${figure(most)} ${what}`;
  return z.array(z.unknown(), { error }).min(least, { error }).max(most, { error }).pipe(z.array(item));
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

function refuseNewerVersion(value: unknown): void {
  const found = (value as { version?: unknown } | null)?.version;
  if (typeof found === "number" && found > FORMAT_VERSION) {
    throw new Error(
      `it has format version ${found}, but this release reads version ${FORMAT_VERSION}. Upgrade Botarena.`,
    );
  }
}

export function parseJson(text: string): unknown {
  let value: unknown;
  try {
    value = JSON.parse(text);
  } catch (error) {
    const reason = (error as Error).message.replace(/\s+/g, " ");
    throw new Error(`it is not JSON (${reason}). Check its quotes, commas and brackets, and remove comments.`, {
      cause: error,
    });
  }
  refuseRepeatedKeys(text);
  refuseNewerVersion(value);
  return value;
}

/** Of a union's forms, the one that the value was meant to have is the one that failed inside the value. */
function flatten(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  const isInside = ({ code, path }: z.core.$ZodIssue): boolean => code === "unrecognized_keys" || path.length > 0;
  const meant = issue.code === "invalid_union" ? issue.errors.find((issues) => issues.some(isInside)) : undefined;
  return meant?.flatMap((inner) => flatten({ ...inner, path: [...issue.path, ...inner.path] })) ?? [issue];
}

function describe(issue: z.core.$ZodIssue, root: unknown): string {
  const pathOf = (keys: readonly PropertyKey[]): string => z.core.toDotPath(keys).slice(0, 200) || "the top level";
  if (issue.code === "unrecognized_keys") {
    return `${pathOf([...issue.path, ...issue.keys.slice(0, 1)])}: unknown key, ${issue.message}.`;
  }
  const found = issue.path.reduce((value, key) => (value as Record<PropertyKey, unknown> | undefined)?.[key], root);
  const fault = found === undefined ? "but it is missing" : `not ${quoted(found)}`;
  const isPlain = issue.code !== "custom" && !(Array.isArray(found) && issue.code.startsWith("too_"));
  return `${pathOf(issue.path)}: ${issue.message}${isPlain ? `, ${fault}` : ""}.`;
}

function expectation(issue: z.core.$ZodRawIssue): string | undefined {
  return issue.code === "invalid_value" ? `expected ${issue.values.map(quoted).join(" or ")}` : undefined;
}

/** Throws the first fault, with its path and what was expected. A misspelt key goes before the gap that it leaves. */
export function validate<Schema extends z.ZodType>(schema: Schema, value: unknown): z.output<Schema> {
  const result = schema.safeParse(value, { error: expectation });
  if (result.success) return result.data;
  const issues = result.error.issues.flatMap(flatten);
  const first = issues.find(({ code }) => code === "unrecognized_keys") ?? issues[0];
  throw new Error(first && describe(first, value));
}
