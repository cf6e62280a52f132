import { printable } from "../terminal.ts";

const LONGEST_QUOTE = 40;

/** A user's value, short enough for a message. */
export function quoted(value: unknown): string {
  if (typeof value === "object" && value !== null) return Array.isArray(value) ? "a list" : "an object";
  const text = printable(String(value));
  const short = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  return typeof value === "string" ? `"${short}"` : short;
}
