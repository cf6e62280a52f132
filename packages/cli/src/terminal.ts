import { createInterface } from "node:readline/promises";
import { NeedsPersonError } from "#node/faults";

export type Row = readonly [label: string, value: string];

/** The flag of `arena deploy` that sets a parameter. */
export function flagOf(parameter: string): string {
  return `--${parameter.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

/** A label stands before the first of its values only. */
export function listRows(label: string, values: readonly string[], ifNone = "none"): Row[] {
  return values.length === 0 ? [[label, ifNone]] : values.map((value, index) => [index === 0 ? label : "", value]);
}

export function table(rows: readonly Row[]): string {
  return columns(rows, []).map(printable).join("\n");
}

export function warn(text: string): void {
  console.error(`warning: ${text}`);
}

/** Returns only if the person agrees, at the terminal or beforehand with `--yes`. */
export async function confirm(question: string, { yes }: { readonly yes?: boolean }): Promise<void> {
  if (yes) return;
  if (!process.stdin.isTTY) throw new NeedsPersonError(`${question} There is no terminal to ask at, so add --yes.`);
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  // Ctrl-C and Ctrl-D reject, and mean no.
  const answer = await terminal.question(`${question} [y/N] `).catch(() => "");
  terminal.close();
  if (!/^y(es)?$/i.test(answer.trim())) throw new Error("Cancelled. Nothing was sent.");
}

/** A user's text, made safe for a terminal. */
export function printable(text: string): string {
  return text.replace(/[\p{Cc}\p{Bidi_Control}]/gu, " ");
}

export function figure(value: number, decimals = 0): string {
  return value.toLocaleString("en", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

/** Rows in aligned columns. Those named in `numeric` align right. */
export function columns(rows: readonly (readonly string[])[], numeric: readonly number[]): string[] {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, cell.length)));
  const pad = (cell: string, at: number): string =>
    numeric.includes(at) ? cell.padStart(widths[at] ?? 0) : cell.padEnd(widths[at] ?? 0);
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}
