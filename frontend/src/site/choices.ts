import { useMemo } from "react";
import { useSearch } from "wouter/use-browser-location";

/** `undefined` or an empty text takes a choice out of the address, which is how a default is written. */
export type ChoiceChanges = Readonly<Record<string, string | number | undefined>>;

/** Changes some choices and keeps the others. Back leaves the screen, unless the change is `undoable`. */
function choose(changes: ChoiceChanges, { undoable = false } = {}): void {
  const address = new URL(location.href);
  for (const [name, value = ""] of Object.entries(changes)) {
    if (value === "") address.searchParams.delete(name);
    else address.searchParams.set(name, String(value));
  }
  // A slash, as in `league=gauntlet/2`, needs no escape.
  address.search = address.search.replaceAll("%2F", "/");
  history[undoable ? "pushState" : "replaceState"](history.state, "", address);
}

/** A screen's choices. They live in the address, so that Back, a reload and a shared link all keep them. */
export function useChoices(): readonly [URLSearchParams, typeof choose] {
  const search = useSearch();
  return [useMemo(() => new URLSearchParams(search), [search]), choose];
}

/** Anybody can type an address, so whatever is not a whole number up to `most` counts as no choice. */
export function wholeNumber(text: string | null | undefined, most = Number.MAX_SAFE_INTEGER): number | undefined {
  return text && /^\d+$/.test(text) && Number(text) <= most ? Number(text) : undefined;
}
