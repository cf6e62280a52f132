import { type Command, InvalidArgumentError, Option } from "commander";
import { NeedsPersonError } from "#client/node/faults";
import { keepUrlSecret, redactTyped } from "#client/node/secrets";
import { DEFAULT_RPC_URL } from "#client/node/ports";
import { collect } from "./flags.ts";

const VARIABLES_WITHOUT_FLAGS = [
  "ARENA_PRIVATE_KEY",
  "ARENA_KEYSTORE_PASSWORD",
  "ARENA_EXPLORER_KEY",
  "ARENA_DEBUG",
  "DATABASE_URL",
];

function parsed(option: Option, name: string, text: string): unknown {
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
    console.error(`warning: ${redactTyped(name)} is no setting of Botarena, and is ignored. Check its spelling.`);
  }
}

/** Commander has read the environment before .env is known, so the flags that are still unset get a second look. */
async function applyDotenv(command: Command): Promise<void> {
  const { loadDotenv } = await import("./dotenv.ts");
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
    .addOption(new Option("--rpc-url <url>", rpcHelp).env("ARENA_RPC_URL").argParser(collect))
    .addOption(new Option("--deployment <file>", recordHelp).env("ARENA_DEPLOYMENT"))
    .addOption(new Option("--relay <url>", relayHelp).env("ARENA_RELAY").argParser(collect))
    .option("--dotenv <file>", "a file of ARENA_ settings (default: .env, if there is one)")
    .configureOutput({ outputError: writeUsageError })
    .hook("preAction", applyDotenv);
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
    .addOption(new Option("--keystore <file>", keystoreHelp).env("ARENA_KEYSTORE"))
    .addOption(new Option("--password-file <file>", passwordHelp).env("ARENA_PASSWORD_FILE"))
    .addOption(new Option("--private-key <key>").hideHelp().argParser(refuseKeyFlag));
}
