import { useMemo, useSyncExternalStore } from "react";
import { type Address, getAddress, isAddress } from "viem";
import { useSearch } from "wouter/use-browser-location";
import { Signal } from "./Signal.ts";

/** `undefined` or an empty text takes a choice out of the address, which is how a default is written. */
export type ChoiceChanges = Readonly<Record<string, string | number | undefined>>;

/** Safari throws once a page has written its address 100 times in 30 seconds. */
const QUIET_MS = 400;

/** Choices that are on screen, and wait to be written over the address that they were made at. */
let held: { readonly over: string; readonly address: URL } | undefined;
let timer: ReturnType<typeof setTimeout> | undefined;
const heldChanged = new Signal();

function hold(next: typeof held): void {
  held = next;
  heldChanged.send();
}

function heldAddress(): URL | undefined {
  return held?.over === location.href ? held.address : undefined;
}

function write(): void {
  const address = heldAddress();
  if (address) history.replaceState(history.state, "", address);
  if (held) hold(undefined);
}

/** Writing renders the screen, which would put a radio button or a checkbox back before its click is heard. */
function writeBeforeClick({ target }: Event): void {
  if (!(target instanceof HTMLInputElement)) write();
}

/** A drag or a typed word is written as it ends. A click is written at once, and finds the address up to date. */
function writeSoon(address: URL): void {
  hold({ over: location.href, address });
  if (timer === undefined) write();
  clearTimeout(timer);
  timer = setTimeout(() => {
    timer = undefined;
    write();
  }, QUIET_MS);
  addEventListener("click", writeBeforeClick, { capture: true });
  addEventListener("click", write);
}

/** Changes some choices and keeps the others. Back leaves the screen, unless the change is `undoable`. */
export function choose(changes: ChoiceChanges, { undoable = false } = {}): void {
  const address = new URL(heldAddress() ?? location.href);
  for (const [name, value = ""] of Object.entries(changes)) {
    if (value === "") address.searchParams.delete(name);
    else address.searchParams.set(name, String(value));
  }
  // A slash, as in `league=gauntlet/2`, needs no escape.
  address.search = address.search.replaceAll("%2F", "/");
  if (!undoable) return writeSoon(address);
  write();
  history.pushState(history.state, "", address);
}

/** A screen's choices. They live in the address, so that Back, a reload and a shared link all keep them. */
export function useChoices(): URLSearchParams {
  const written = useSearch();
  const search = useSyncExternalStore(heldChanged.subscribe, heldAddress)?.search ?? written;
  return useMemo(() => new URLSearchParams(search), [search]);
}

/** A list's page, from 0, and the way to turn it. The address counts from 1. */
export function usePageChoice(): readonly [page: number, turn: (page: number) => void] {
  const choices = useChoices();
  return [(wholeNumber(choices.get("page")) || 1) - 1, (to) => choose({ page: to > 0 ? to + 1 : undefined })];
}

/** Anybody can type an address, so whatever is not a whole number up to `most` counts as no choice. */
export function wholeNumber(text: string | null | undefined, most = Number.MAX_SAFE_INTEGER): number | undefined {
  return text && /^\d+$/.test(text) && Number(text) <= most ? Number(text) : undefined;
}

/** The account that a text names, whatever its letters' case. */
export function accountIn(text: string | null): Address | undefined {
  const small = text?.toLowerCase();
  return small && isAddress(small) ? getAddress(small) : undefined;
}

/** An address in capitals has no checksum, like one in small letters. */
export function hasChecksum(address: string): boolean {
  return /[a-f]/.test(address) && /[A-F]/.test(address);
}

export function failsChecksum(typed: string, account: Address): boolean {
  return hasChecksum(typed) && typed.slice(2) !== account.slice(2);
}
