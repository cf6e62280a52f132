import { type Command, InvalidArgumentError } from "commander";
import { DEFAULT_PAGE_PORT, LOOPBACK } from "#node/ports";
import { itemsOf } from "#node/secrets";
import { examples, logLevelSetting, port, setting, wholeNumber } from "../../flags.ts";
import type { ServeFlags } from "./run.ts";
import { addNetworkOptions, addTrustOptions } from "../../settings.ts";

/** The parser of a flag that takes several words, between commas or spaces, and may be repeated. */
function wordList(form: RegExp, expected: string): (text: string, earlier?: readonly string[]) => string[] {
  return (text, earlier = []) => {
    const items = itemsOf([text]);
    const wrong = items.findIndex((item) => !form.test(item));
    if (wrong >= 0) throw new InvalidArgumentError(`Item ${wrong + 1} of the list is not ${expected}.`);
    return [...earlier, ...items];
  };
}

export function declareServe(program: Command): void {
  const command = addTrustOptions(addNetworkOptions(program.command("serve")), { takesTwins: false })
    .description("follow the chain, and serve the API and the page from one port")
    .option("--api-only", "serve a store that another process writes, and leave the chain to that one")
    .option("--json", "log JSON, also to a terminal");
  const settings = [
    setting("--behind-proxy [count]", "tell clients apart by the X-Forwarded-For of this many proxies in front")
      .preset("1")
      .argParser(wholeNumber(0, 10)),
    setting("--host <address>", "the address to listen on").default(LOOPBACK),
    setting("--port <port>", "the port to listen on").argParser(port).default(DEFAULT_PAGE_PORT),
    setting("--public-url <url>", "where players find the site, with any path that a proxy puts it under"),
    setting("--successor-site <url>", "the site of the arena that succeeds this one, to which players are then led"),
    setting("--predecessor-site <url>", "the site of the arena that this one succeeds"),
    // The keeper's variable is ARENA_METRICS_PORT, and the two may share a .env.
    setting("--metrics-port <port>", "serve /metrics and /health on this port")
      .env("ARENA_SITE_METRICS_PORT")
      .argParser(port),
    setting("--metrics-host <address>", "the address to serve them on").default(LOOPBACK),
    setting(
      "--hide-names <list>",
      "nicknames not to show; an address hides its nickname and its cups' titles",
    ).argParser(wordList(/^(0x[\da-f]{40}|[a-z][\w-]{2,19})$/i, "a nickname or an address")),
    setting("--hide-cups <list>", "the numbers of cups whose titles are not shown").argParser(
      wordList(/^[1-9]\d{0,8}$/, "a cup's number"),
    ),
    setting("--database <place>", "a SQLite file or postgres:// URL (default: DATABASE_URL, or botarena-<id>.sqlite)"),
    setting("--public-rpc-url <url>", "an endpoint to publish for the page's reads (default: this server's /rpc)"),
    setting("--wallet-rpc-url <url>", "an endpoint to publish for wallets to add (default: the public one)"),
    setting("--poll-ms <ms>", "the pause between looks at the chain (default: 2000, or 200 locally)").argParser(
      wholeNumber(50, 30_000),
    ),
    logLevelSetting,
  ];
  for (const option of settings) command.addOption(option);
  command
    .addHelpText(
      "after",
      examples(
        "arena serve --port 3001",
        "arena serve --deployment deployments/chain-8453.json --host 0.0.0.0 --public-rpc-url https://rpc.example.org",
        "arena serve --behind-proxy --public-url https://example.org/arena --metrics-port 9466",
        "DATABASE_URL=postgres://botarena@localhost/botarena arena serve --api-only",
      ),
    )
    .action(async (flags: ServeFlags) => (await import("./run.ts")).serve(flags));
}
