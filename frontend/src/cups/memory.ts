// What this browser keeps about cups. None of it is ever sent, and a cup ends well without any of it.
import { useEffect, useMemo } from "react";
import type { Address, Hex } from "viem";
import { useLocationProperty } from "wouter/use-browser-location";
import { type Cup, entryIndexOf, isLinkSecret, linkKeyOf, opensEntry } from "#client";
import { useSite } from "../site/site.ts";
import { Stored, useStored } from "../site/Stored.ts";
import { useTimer } from "../ui/useTimer.ts";

const MOST_KEPT = 500;

type Kept<Value> = readonly (readonly [key: string, value: Value])[];
/** Keeps the newest values, each under its key. */
type Shelf<Value> = Stored<Kept<Value>>;

function keep<Value>(shelf: Shelf<Value>, key: string, value: Value): void {
  shelf.update((kept) => [[key, value] as const, ...kept.filter(([other]) => other !== key)].slice(0, MOST_KEPT));
}

function useKept<Value>(shelf: Shelf<Value>): ReadonlyMap<string, Value> {
  const kept = useStored(shelf);
  return useMemo(() => new Map(kept), [kept]);
}

type Named = Pick<Cup, "id" | "closesAt">;

/** A local chain that restarts uses the same ids again. */
export function keyOfCup({ id, closesAt }: Named): string {
  return `${id}/${closesAt}`;
}

/** By the address of each one's key. */
const linkSecrets = new Stored<Kept<string>>("cup links", []);

export function keepLinkSecret(secret: string): void {
  keep(linkSecrets, linkKeyOf(secret), secret);
}

export interface LinkState {
  /** The cup's own, from the address or from an earlier visit. */
  readonly secret: string | undefined;
  /** The address has a key, and it is not this cup's. */
  readonly isWrong: boolean;
}

export function fitsLink({ linkKey }: Pick<Cup, "linkKey">, text: string | null | undefined): text is string {
  return !!text && isLinkSecret(text) && linkKeyOf(text) === linkKey;
}

/** While a cup takes entries, the address is its invitation, so a key that is known is put back in the fragment. */
export function useLinkSecret({ linkKey }: Cup, takesEntries: boolean): LinkState {
  const given = new URLSearchParams(useLocationProperty(() => location.hash).slice(1)).get("key");
  const fitting = useMemo(() => (fitsLink({ linkKey }, given) ? given : undefined), [linkKey, given]);
  const kept = useKept(linkSecrets).get(linkKey ?? "");
  useEffect(() => void (fitting && keepLinkSecret(fitting)), [fitting]);
  const putBack = (): void => history.replaceState(history.state, "", `${location.search}#key=${kept}`);
  // A moment later, since a screen that opens with a fragment is not scrolled to its top.
  useTimer(kept && !fitting && takesEntries ? 0 : undefined, putBack, kept);
  return { secret: fitting ?? kept, isWrong: given !== null && !fitting };
}

/** Each secret, with the closing time of its cup. A host seals theirs before the cup has an id. */
const entrySecrets = new Stored<Kept<number>>("cup entries", []);

export function keepEntrySecret({ closesAt }: Pick<Cup, "closesAt">, secret: Hex): void {
  keep(entrySecrets, secret, closesAt);
}

/** Finds what opens a player's sealed entry, if it was sealed in this browser. */
export function useEntrySecrets(): (cup: Cup, player: Address) => Hex | undefined {
  const { deployment } = useSite();
  const kept = useStored(entrySecrets);
  return (cup, player) => {
    const place = entryIndexOf(cup, player);
    const secrets = kept.filter(([, closesAt]) => closesAt === cup.closesAt).map(([secret]) => secret as Hex);
    return place === undefined ? undefined : secrets.find((secret) => opensEntry(deployment, cup, place, secret));
  };
}

const NONE_WATCHED: readonly number[] = [];
const watchedFights = new Stored<Kept<readonly number[]>>("cup fights watched", []);

export function markWatched(cup: Named, fights: readonly number[]): void {
  const [, before = []] = watchedFights.get().find(([key]) => key === keyOfCup(cup)) ?? [];
  keep(watchedFights, keyOfCup(cup), [...new Set([...before, ...fights])]);
}

/** The fights of a cup whose results the reader has seen. */
export function useWatched(): (cup: Named) => readonly number[] {
  const kept = useKept(watchedFights);
  return (cup) => kept.get(keyOfCup(cup)) ?? NONE_WATCHED;
}

/** Tells of a cup whether it has a champion whom the reader has yet to see win. */
export function useHidesChampion(): (cup: Cup) => boolean {
  const watchedOf = useWatched();
  return (cup) => !!cup.champion && cup.verdicts.length > 0 && !watchedOf(cup).includes(cup.verdicts.length - 1);
}

const ownCups = new Stored<Kept<{ readonly player: Address; readonly id: number }>>("own cups", []);

export function keepOwnCup(player: Address, id: number): void {
  keep(ownCups, `${player}/${id}`, { player, id });
}

/** The cups that this browser has seen the player take part in, so that they are found with no indexer. */
export function useKeptCupIds(player: Address): number[] {
  return useStored(ownCups).flatMap(([, own]) => (own.player === player ? own.id : []));
}

const heardNews = new Stored<Kept<true>>("cup news heard", []);

export function markHeard(key: string): void {
  keep(heardNews, key, true);
}

export function useHeard(): ReadonlyMap<string, true> {
  return useKept(heardNews);
}
