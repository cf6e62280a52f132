import { type ArenaParameters, ether } from "#client";
import { columns, printable } from "../calculators/wording.ts";

export type Row = readonly [label: string, value: string];

/** The flag of `arena deploy` that sets a parameter. */
export function flagOf(parameter: string): string {
  return `--${parameter.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
}

export function parameterRows(parameters: ArenaParameters): Row[] {
  return (Object.entries(parameters) as [string, bigint | number][]).map(([name, value]) => [
    name.charAt(0).toUpperCase() + flagOf(name).slice(3).replace("-", " "),
    typeof value === "bigint" ? ether(value) : `${value} s`,
  ]);
}

/** A label stands before the first of its values only. */
export function listRows(label: string, values: readonly string[], ifNone = "none"): Row[] {
  return values.length === 0 ? [[label, ifNone]] : values.map((value, index) => [index === 0 ? label : "", value]);
}

export function table(rows: readonly Row[]): string {
  return columns(rows, []).map(printable).join("\n");
}

/** Amounts become decimal strings of wei, as in a deployment record. */
export function toJson(value: unknown): string {
  return JSON.stringify(value, (_, part: unknown) => (typeof part === "bigint" ? String(part) : part), 2);
}

export function warn(text: string): void {
  console.error(`warning: ${text}`);
}
