import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import type { Trust } from "#client";
import type { Hex, League } from "#rules";
import { NeedsPersonError } from "./faults.ts";
import { itemsOf } from "./secrets.ts";

export interface TrustOptions {
  /** Each may hold several code hashes, between commas or spaces. */
  readonly trustReferee?: readonly string[];
  /** Each may hold several files, between commas. */
  readonly twin?: readonly string[];
}

const TWIN_MEMBERS = {
  rules: "string",
  key: "string",
  name: "string",
  squadSize: "number",
  tacticsCount: "number",
  fight: "function",
  narrate: "function",
} as const satisfies Record<keyof League, string>;

/** Runs the file, which only the person at the command line can name. */
export async function loadTwin(path: string): Promise<League> {
  if (!existsSync(path))
    throw new NeedsPersonError(`There is no twin at ${resolve(path)}. Check --twin or ARENA_TWIN.`);
  const { default: twin } = (await import(pathToFileURL(path).href).catch((cause: unknown) => {
    throw new NeedsPersonError(`The twin ${path} could not be loaded: ${String(cause)}`, { cause });
  })) as { default?: Record<string, unknown> | null };
  const lacking = Object.entries(TWIN_MEMBERS).filter(([name, type]) => typeof twin?.[name] !== type);
  if (lacking.length === 0) return twin as unknown as League;
  const names = lacking.map(([name]) => name).join(", ");
  throw new NeedsPersonError(`The default export of ${path} must be a League, and lacks ${names}.`);
}

/** It is never taken from a record or a site, since a watcher takes nothing on the operator's word. */
export async function trustOf(options: TrustOptions): Promise<Trust | undefined> {
  const codeHashes = itemsOf(options.trustReferee).map((text, place): Hex => {
    const digits = text.toLowerCase().replace(/^0x/, "");
    if (/^[\da-f]{64}$/.test(digits)) return `0x${digits}`;
    throw new NeedsPersonError(
      `Item ${place + 1} of --trust-referee or ARENA_TRUST_REFEREE is not a code hash of 64 hex digits. \`arena admin league check ADDRESS\` prints a Referee's.`,
    );
  });
  const files = itemsOf(options.twin, /\s*,\s*/);
  if (codeHashes.length > 0) return { codeHashes, twins: await Promise.all(files.map(loadTwin)) };
  if (files.length === 0) return undefined;
  throw new NeedsPersonError("A twin counts only for a trusted Referee. Name its code hash with --trust-referee too.");
}
