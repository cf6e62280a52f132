import { NeedsPersonError } from "./faults.ts";
import { keepUrlSecret } from "./secrets.ts";

/** The distinct URLs of a setting, whose secrets `redact` knows from here on. An error never quotes one. */
export function urlsOf(given: readonly string[] | undefined, setting: string): string[] {
  const texts = (given ?? []).flatMap((text) => text.split(/[\s,;]+/)).filter((text) => text !== "");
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
