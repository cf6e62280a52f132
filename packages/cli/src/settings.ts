import { existsSync } from "node:fs";
import { type Command, InvalidArgumentError, Option } from "commander";
import { parse } from "dotenv";
import type { KeyOptions, NetworkOptions } from "#node";
import { NeedsPersonError } from "#node/faults";
import { readSettingsFile } from "#node/files";
import { keepUrlSecret, redactTyped } from "#node/secrets";
import { DEFAULT_RPC_URL } from "#node/ports";
import { collect, setting } from "./flags.ts";
import { warn } from "./terminal.ts";

/** Of a command that reads an arena. */
export interface ReadingFlags extends NetworkOptions {
  readonly json?: boolean;
}

/** Of one that may send. */
export interface SigningFlags extends ReadingFlags, KeyOptions {
  readonly dryRun?: boolean;
  readonly yes?: boolean;
}

const DEFAULT_FILE = ".env";
/** One of our names, outside a comment: before the line's first =, or in a later assignment. */
const NAMED_SETTING = /^(?:[^#]*\s(?=\w+=)|[^#=]*?\b)(ARENA_\w+|DATABASE_URL)\b/i;
/** dotenv would cut a bare value short at its #, and keep a quote that is curly or does not close. */
const MISREAD_VALUE = /^[^=:]*[=:](?:#|\s*(?:[^\s"'`#][^#]*(?<!\s)#|[“”„‘’]|(["'`])(?!.*\1\s*(?:#.*)?$)))/;
/** Only a shell would expand these or take them off. In the path of a file to write, they would name a new folder. */
const UNEXPANDED_PATH = /^["'~$]|\$\{/;
/** Two ways to give one thing. The first would be preferred, but not from .env over the second from the environment. */
const RIVALS = [
  ["ARENA_KEYSTORE", "ARENA_PRIVATE_KEY"],
  ["ARENA_PASSWORD_FILE", "ARENA_KEYSTORE_PASSWORD"],
] as const;

function variablesIn(text: string): Record<string, string> {
  return Object.fromEntries(Object.entries(parse(text)).map(([name, value]) => [name.toUpperCase(), value]));
}

/**
 * Botarena's settings in a .env file. dotenv skips what it cannot read, which would leave a default in force, so a line
 * that names a setting must set it. No error quotes a value.
 */
export function readDotenv(path: string): Record<string, string> {
  const text = readSettingsFile(path, "The settings file");
  const variables = variablesIn(text);
  const settings: Record<string, string> = {};
  for (const [index, line] of text.split(/\r\n?|\n/).entries()) {
    const name = NAMED_SETTING.exec(line)?.[1]?.toUpperCase();
    if (!name) continue;
    const refusal = (remedy: string): Error =>
      new NeedsPersonError(`${path}, line ${index + 1} does not set ${redactTyped(name)}. ${remedy}`);
    const value = variablesIn(line)[name];
    if (value === undefined) throw refusal("Write NAME=value, alone on the line.");
    if (MISREAD_VALUE.test(line)) throw refusal("Put its value between two straight quotes, on one line.");
    if (value !== "" && value !== variables[name]) throw refusal("Another line overrides it. Keep one.");
    settings[name] = variables[name] ?? value;
  }
  return settings;
}

/**
 * Fills in the variables that the environment leaves unset or empty, and returns the names in the file. Only a file
 * that was named has to exist.
 */
function loadDotenv(path: string | undefined): string[] {
  if (path === undefined && !existsSync(DEFAULT_FILE)) return [];
  const settings = readDotenv(path ?? DEFAULT_FILE);
  const outranked = RIVALS.filter(([, rival]) => process.env[rival]).map(([name]): string => name);
  for (const [name, value] of Object.entries(settings)) if (!outranked.includes(name)) process.env[name] ||= value;
  return Object.keys(settings);
}

const VARIABLES_WITHOUT_FLAGS = [
  "ARENA_PRIVATE_KEY",
  "ARENA_KEYSTORE_PASSWORD",
  "ARENA_EXPLORER_KEY",
  "ARENA_DEBUG",
  "DATABASE_URL",
];

function parsed(option: Option, name: string, text: string): unknown {
  if (/<(file|folder)>/.test(option.flags) && UNEXPANDED_PATH.test(text)) {
    throw new NeedsPersonError(`${name} holds a quote, a ~ or a variable, which is not expanded. Write the path out.`);
  }
  try {
    return option.parseArg ? option.parseArg<unknown>(text, undefined) : text;
  } catch (cause) {
    if (!(cause instanceof InvalidArgumentError)) throw cause;
    throw new NeedsPersonError(`${name} is invalid. ${cause.message}`, { cause });
  }
}

function variablesOf(command: Command): string[] {
  return [...command.options.flatMap(({ envVar }) => envVar ?? []), ...command.commands.flatMap(variablesOf)];
}

/** A misspelt name would leave its default in force, unseen. One .env serves every command, so all of them count. */
function warnOfUnknown(names: readonly string[], command: Command): void {
  let program = command;
  while (program.parent) program = program.parent;
  const known = [...VARIABLES_WITHOUT_FLAGS, ...variablesOf(program)];
  for (const name of names.filter((given) => !known.includes(given))) {
    warn(`${redactTyped(name)} is no setting of Botarena, and is ignored. Check its spelling.`);
  }
}

/** Commander has read the environment before .env is known, so the flags that are still unset get a second look. */
function applyDotenv(command: Command): void {
  const names = loadDotenv(command.getOptionValue("dotenv") as string | undefined);
  if (command.parent) warnOfUnknown(names, command);
  for (const option of command.options) {
    const [key, name] = [option.attributeName(), option.envVar];
    if (!name || option.isBoolean() || command.getOptionValueSource(key) === "cli") continue;
    const text = process.env[name]?.trim();
    command.setOptionValueWithSource(key, text ? parsed(option, name, text) : option.defaultValue, "env");
  }
}

/** Commander's own errors quote the command line. */
function writeUsageError(text: string, write: (text: string) => void): void {
  for (const [url] of text.matchAll(/\w+:\/\/[^\s']+/g)) keepUrlSecret(url);
  write(redactTyped(text));
}

/**
 * Declares the flags of `openNetwork`, and has .env loaded before the command runs. Any other flag of the command that
 * takes a value and names a variable with `.env("ARENA_…")` is then read from .env too.
 */
export function addNetworkOptions(command: Command): Command {
  const rpcHelp = `a JSON-RPC endpoint; repeat it for failover (default: ${DEFAULT_RPC_URL})`;
  const recordHelp = "the arena's record, or the URL of a site's config.json (default: deployments/chain-<id>.json)";
  const relayHelp = "a drand relay; repeat it for failover (default: those of the record)";
  return command
    .addOption(setting("--rpc-url <url>", rpcHelp).argParser(collect))
    .addOption(setting("--deployment <file>", recordHelp))
    .addOption(setting("--relay <url>", relayHelp).argParser(collect))
    .option("--dotenv <file>", "a file of ARENA_ settings (default: .env, if there is one)")
    .configureOutput({ outputError: writeUsageError })
    .hook("preAction", applyDotenv);
}

/** Declares the flags by which `openNetwork` serves a league of the operator's own. */
export function addTrustOptions(command: Command, { takesTwins = true } = {}): Command {
  const trustHelp = "serve the league whose Referee has this code hash; repeat it for several";
  command.addOption(setting("--trust-referee <hash>", trustHelp).argParser(collect));
  const twinHelp = "a TypeScript file with a trusted Referee's rules, which is run; repeat it for several";
  return takesTwins ? command.addOption(setting("--twin <file>", twinHelp).argParser(collect)) : command;
}

/** A site's address, without a slash at its end. */
export function siteUrlOf(given: string, flag: string): string {
  const url = URL.parse(given);
  if (url && /^https?:$/.test(url.protocol) && url.href === url.origin + url.pathname)
    return url.href.replace(/\/$/, "");
  throw new NeedsPersonError(`${flag} takes an address such as https://example.org/arena, with no user name or query.`);
}

function refuseKeyFlag(): never {
  throw new NeedsPersonError(
    "A key is never taken from a flag, which other users can see. Set ARENA_PRIVATE_KEY, or use --keystore.",
  );
}

/** Declares the flags of `openWallet`. */
export function addKeyOptions(command: Command): Command {
  const keystoreHelp = "an encrypted JSON keystore to sign with, in place of ARENA_PRIVATE_KEY";
  const passwordHelp = "a file with the keystore's password, in place of ARENA_KEYSTORE_PASSWORD";
  return command
    .addOption(setting("--keystore <file>", keystoreHelp))
    .addOption(setting("--password-file <file>", passwordHelp))
    .addOption(new Option("--private-key <key>").hideHelp().argParser(refuseKeyFlag));
}
