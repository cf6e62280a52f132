import { existsSync } from "node:fs";
import { parse } from "dotenv";
import { NeedsPersonError } from "#client/node/faults";
import { readSettingsFile } from "#client/node/files";

const DEFAULT_FILE = ".env";
/** With the prefixes that sh, cmd and PowerShell have taught people. */
const SETTING = /^(?:export\s+|set\s+|\$env:)?(ARENA_\w+|DATABASE_URL\b)(.*)$/i;
const CURLY_QUOTED = /^[“”„‘’](.*)[“”‘’](\s+#.*)?$/;
/** Two ways to give one thing. The first would be preferred, but not from .env over the second from the environment. */
const RIVALS = [
  ["ARENA_KEYSTORE", "ARENA_PRIVATE_KEY"],
  ["ARENA_PASSWORD_FILE", "ARENA_KEYSTORE_PASSWORD"],
] as const;

function valueOf(text: string): string | undefined {
  const curly = CURLY_QUOTED.exec(text);
  if (curly) return curly[1];
  // As in a shell, a # inside a bare value is part of it. dotenv would cut a password short there.
  if (!/^["'`]/.test(text)) return text.replace(/(^|\s)#.*/, "").trim();
  return /^(["'`]).*\1\s*(#.*)?$/.test(text) ? parse(`VALUE=${text}`).VALUE : undefined;
}

/** Botarena's settings in a .env file. Other programs' lines are left alone. No error quotes a value. */
export function parseDotenv(text: string, path: string): Record<string, string> {
  if (text.includes("\0")) throw new NeedsPersonError(`${path} is not text in one encoding. Save it as UTF-8.`);
  const settings: Record<string, string> = {};
  for (const [index, line] of text.split(/\r\n|\r|\n/).entries()) {
    const [, written, rest = ""] = SETTING.exec(line.replace(/[\u200b\u2060]/g, "").trim()) ?? [];
    if (!written) continue;
    const name = written.toUpperCase();
    const fault = (problem: string): Error => new NeedsPersonError(`${path}, line ${index + 1}: ${problem}`);
    if (!/^\s*[=:]/.test(rest)) throw fault("expected NAME=value.");
    const value = valueOf(rest.trim().slice(1).trim());
    if (value === undefined) throw fault(`the quotes of ${name} do not close. Keep the value on one line.`);
    if (value === "") continue;
    if ((settings[name] ?? value) !== value) throw fault(`${name} is set twice, to different values. Keep one.`);
    settings[name] = value;
  }
  return settings;
}

/**
 * Fills in the variables that the environment leaves unset or empty, and returns the names in the file. Only a file
 * that was named has to exist.
 */
export function loadDotenv(path: string | undefined): string[] {
  if (path === undefined && !existsSync(DEFAULT_FILE)) return [];
  const file = path ?? DEFAULT_FILE;
  const settings = parseDotenv(readSettingsFile(file, "The settings file"), file);
  const outranked = RIVALS.filter(([, rival]) => process.env[rival]).map(([name]): string => name);
  for (const [name, value] of Object.entries(settings)) if (!outranked.includes(name)) process.env[name] ||= value;
  return Object.keys(settings);
}
