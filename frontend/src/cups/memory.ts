// What this browser keeps about cups. None of it is ever sent, and a cup ends well without any of it.
import { useEffect, useMemo } from "react";
import type { Address, Hex } from "viem";
import { useLocationProperty } from "wouter/use-browser-location";
import { type Cup, entryIndexOf, isLinkSecret, linkKeyOf, opensEntry } from "#client";
import type { CupLineup } from "#rules";
import { useSite } from "../site/site.ts";
import { Recent, useStored } from "../site/Stored.ts";
import { useTimer } from "../ui/useTimer.ts";
import { keyOfCup } from "./words.ts";

const linkSecrets = new Recent<readonly [linkKey: Address, secret: string]>("cup links");

export function keepLinkSecret(secret: string): void {
  linkSecrets.add([linkKeyOf(secret), secret]);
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
  const [, kept] = useStored(linkSecrets).find(([key]) => key === linkKey) ?? [];
  useEffect(() => void (fitting && keepLinkSecret(fitting)), [fitting]);
  const putBack = (): void => history.replaceState(history.state, "", `${location.search}#key=${kept}`);
  // A moment later, since a screen that opens with a fragment is not scrolled to its top.
  useTimer(kept && !fitting && takesEntries ? 0 : undefined, putBack, kept);
  return { secret: fitting ?? kept, isWrong: given !== null && !fitting };
}

/** A host seals theirs before the cup has an id, so each is kept with its cup's closing time. */
const ownSeals = new Recent<readonly [secret: Hex, closesAt: number, lineup: CupLineup]>("cup entries");

export interface OwnSeal {
  /** It opens the entry. */
  readonly secret: Hex;
  /** As it was shown. Asking the node about its bots would give them away. */
  readonly lineup: CupLineup;
}

export function keepOwnSeal({ closesAt }: Pick<Cup, "closesAt">, { secret, lineup }: OwnSeal): void {
  const squad = lineup.squad.map(({ id, generation, modules }) => ({ id, generation, modules }));
  ownSeals.add([secret, closesAt, { squad, tactics: lineup.tactics }]);
}

/** Finds a player's sealed entry, if it was sealed in this browser. */
export function useOwnSeals(): (cup: Cup, player: Address | undefined) => OwnSeal | undefined {
  const { deployment } = useSite();
  const kept = useStored(ownSeals);
  return (cup, player) => {
    const place = player && entryIndexOf(cup, player);
    if (place === undefined) return undefined;
    const own = kept.find(([secret, at]) => at === cup.closesAt && opensEntry(deployment, cup, place, secret));
    return own && { secret: own[0], lineup: own[2] };
  };
}

const MOST_WATCHED = 5000;
const watchedFights = new Recent<readonly [cup: string, fight: number]>("cup fights watched", MOST_WATCHED);

export function markWatched(cup: Cup, fights: readonly number[]): void {
  watchedFights.add(...fights.map((fight) => [keyOfCup(cup), fight] as const));
}

/** The fights of a cup whose results the reader has seen. */
export function useWatched(cup: Cup): readonly number[] {
  const kept = useStored(watchedFights);
  const key = keyOfCup(cup);
  return useMemo(() => kept.flatMap(([of, fight]) => (of === key ? fight : [])), [kept, key]);
}

/** Tells of a cup whether it has a champion whom the reader has yet to see win. */
export function useHidesChampion(): (cup: Cup) => boolean {
  const kept = useStored(watchedFights);
  return (cup) => {
    const [key, final] = [keyOfCup(cup), cup.verdicts.length - 1];
    return !!cup.champion && final >= 0 && !kept.some(([of, fight]) => of === key && fight === final);
  };
}

/** The cups that this browser has seen a player take part in, so that they are found with no indexer. */
export const ownCups = new Recent<readonly [player: Address, id: number]>("own cups");

/** The keys of news that needs no card any more. */
export const heardNews = new Recent<string>("cup news heard");
