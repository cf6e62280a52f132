import { unescape } from "node:querystring";
import { NeedsPersonError } from "./faults.ts";

const MASK = "***";
/** Anything shorter would blank out ordinary words and numbers. */
const SHORTEST_SECRET = 8;
/** Such as "arbitrum" or "config.json" in a URL's path. */
const ORDINARY_WORD = /^[a-z_-]{1,15}(\.json)?$/;
const URL_IN_TEXT = /\b([a-z][a-z0-9+]{1,15}:\/\/)([^\s"\\/]*@)?([^\s"'\\?#]*)(\?[^\s"'\\]+)?/gi;

/** Each secret of this process, with what is shown in its place. */
const secrets = new Map<string, string>();
let pattern: RegExp | undefined;

function hide(secret: string, standIn: string): void {
  secrets.set(secret.toLowerCase(), standIn);
  const longestFirst = [...secrets.keys()].sort((a, b) => b.length - a.length);
  pattern = new RegExp(longestFirst.map((text) => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|"), "gi");
}

/** From now on, `redact` hides this text. */
export function keepSecret(secret: string): void {
  if (secret.length >= SHORTEST_SECRET) hide(secret, MASK);
}

/** Providers put API keys in the path, the query or the user info, and some quote them back in their errors. */
export function keepUrlSecret(text: string): void {
  const url = URL.parse(text);
  if (!url?.host) return keepSecret(text);
  const pieces = [url.username, url.password, ...url.pathname.split("/"), ...url.searchParams.values()];
  for (const piece of pieces.filter((given) => !ORDINARY_WORD.test(given) || given === url.password)) {
    keepSecret(piece);
    keepSecret(unescape(piece));
  }
  if (url.pathname.length > 1 && url.pathname !== "/config.json") hide(url.host + url.pathname, `${url.host}/${MASK}`);
}

/** Hides the secrets that this process knows, and the user info and query of any URL. A line of JSON stays JSON. */
export function redact(text: string): string {
  const masked = text.replace(
    URL_IN_TEXT,
    (_, scheme: string, user: string | undefined, place: string, query: string | undefined) =>
      `${scheme}${user ? `${MASK}@` : ""}${place}${query ? `?${MASK}` : ""}`,
  );
  return pattern ? masked.replace(pattern, (secret) => secrets.get(secret.toLowerCase()) ?? MASK) : masked;
}

/** For text that quotes what a person typed, where 64 hex digits are more likely a misplaced key than a hash. */
export function redactTyped(text: string): string {
  return redact(text).replace(/[0-9a-f]{60,}/gi, MASK);
}

/** The items of a setting that may be repeated, and may hold several between commas or spaces. */
export function itemsOf(given: readonly string[] = [], separator = /[\s,;]+/): string[] {
  return given.flatMap((text) => text.trim().split(separator)).filter(Boolean);
}

/** The distinct URLs of a setting, whose secrets `redact` knows from here on. An error never quotes one. */
export function urlsOf(given: readonly string[] | undefined, setting: string): string[] {
  const texts = itemsOf(given);
  texts.forEach(keepUrlSecret);
  for (const [index, text] of texts.entries()) {
    const which = texts.length > 1 ? `URL ${index + 1} of ${setting}` : setting;
    if (!/^https?:\/\//i.test(text) || !URL.canParse(text)) {
      throw new NeedsPersonError(`${which} is not a URL that begins with http:// or https://. Correct it.`);
    }
    if (/\$\{?[A-Z_]{2}|[<>]/.test(text)) {
      throw new NeedsPersonError(`${which} holds a placeholder or a variable, which is not expanded. Write it out.`);
    }
  }
  return [...new Set(texts)];
}

/** All of a URL that may be shown. */
export function hostOf(url: string): string {
  return new URL(url).host;
}
