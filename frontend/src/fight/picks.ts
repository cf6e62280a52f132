import { useEffect, useEffectEvent, useRef, useState } from "react";
import type { Address } from "viem";
import { type Bot, isReady } from "#client";
import { defaultTactics } from "#rules";
import { type ArenaLeague, useNow } from "../chain/arena.ts";
import { botsIn, EMPTY, parseSeats, type Seats, squadsIn } from "../collection/seats.ts";
import { type ChoiceChanges, choose, useChoices, wholeNumber } from "../site/choices.ts";
import { useSite } from "../site/site.ts";
import { Stored, useStored } from "../site/Stored.ts";
import { fullSquads, type Squad } from "./lineup.ts";

export const NO_PICKS: ChoiceChanges = { bot: undefined, tactics: undefined, several: undefined };

/** By arena, player and squad size, so that leagues for one bot share their pick. */
const lastSeats = new Stored<Partial<Record<string, Seats>>>("last seats", {});
/** By arena, league and bot. */
const lastTactics = new Stored<Partial<Record<string, number>>>("last tactics", {});

export interface Entering {
  readonly player: Address;
  readonly bots: readonly Bot[];
  readonly listing: ArenaLeague;
}

export interface Tactics {
  /** Those in the address, which stay whichever bot is picked. Without any: what this bot had last, or the default. */
  readonly of: (id: number) => number;
  readonly remember: (ids: readonly number[], tactics: number) => void;
}

export function useTactics({ listing }: Entering): Tactics {
  const { arena } = useSite().deployment.contracts;
  const choices = useChoices();
  const chosen = listing.tacticsCount > 1 ? wholeNumber(choices.get("tactics"), listing.tacticsCount - 1) : undefined;
  const known = useStored(lastTactics);
  const keyOf = (id: number): string => `${arena}/${listing.id}/${id}`;
  return {
    of: (id) => chosen ?? known[keyOf(id)] ?? defaultTactics(listing),
    remember(ids, tactics) {
      lastTactics.update((all) => ({ ...all, ...Object.fromEntries(ids.map((id) => [keyOf(id), tactics])) }));
    },
  };
}

export interface Picks {
  /** Whole squads, and at least one, though its seats may be empty. */
  readonly seats: Seats;
  /** Those of them that are full. */
  readonly squads: readonly Squad[];
  readonly several: boolean;
  readonly pick: (seats: Seats, several?: boolean) => void;
  /** One set for every ticket, so that what the sliders show is what each is sent with. */
  readonly tactics: number;
  readonly setTactics: (tactics: number) => void;
  /** Makes these seats and tactics the ones that the page comes back to. */
  readonly remember: () => void;
}

/** A center alone stands for the squad that it led last. */
function linkedSeats(text: string, remembered: readonly Seats[]): Seats {
  const seats = parseSeats(text);
  return (seats.length === 1 ? remembered.find(([center]) => center === seats[0]) : undefined) ?? seats;
}

/**
 * The squads in the address. Without any: the last squad, or if that is away or resting, the best one. What is
 * offered then stays until it enters, so that Start never changes under the player's hand.
 */
export function usePicks({ player, bots, listing }: Entering, tactics: Tactics, best: Seats | undefined): Picks {
  const size = listing.squadSize;
  const { deployment, can } = useSite();
  const choices = useChoices();
  const now = useNow();
  const several = can.enterMany && choices.has("several");
  const memoryKey = `${deployment.contracts.arena}/${player}/${size}`;
  const remembered = squadsIn(useStored(lastSeats)[memoryKey] ?? [], size);
  const linked = choices.get("bot");

  const isAtHand = (seats: Seats | undefined): boolean =>
    seats?.every((id) => id !== EMPTY && bots.some((bot) => bot.id === id && isReady(bot, now))) === true;
  const [offered, setOffered] = useState<Seats>();
  const offer = linked === null ? [offered, remembered[0], best].find(isAtHand) : undefined;
  if (offer !== offered) setOffered(offer);

  const squads = squadsIn(linked === null ? (offer ?? [EMPTY]) : linkedSeats(linked, remembered), size);
  const seats = (several ? squads : squads.slice(0, 1)).flat();
  const picked = botsIn(seats, bots);
  const text = seats.join("-");
  const centers = squadsIn(seats, size).flatMap(([center]) => (center ? [center] : []));
  const shownTactics = tactics.of(centers[0] ?? EMPTY);
  const rememberSeats = (): void => lastSeats.update((all) => ({ ...all, [memoryKey]: seats }));

  // What the address says is remembered, whether a click or a link put it there.
  const adopt = useEffectEvent(() => linked !== null && picked.length > 0 && rememberSeats());
  useEffect(() => void adopt(), [linked]);

  // Picks make way for the next offer as they enter. A bot that was away when it was picked stays, and Start says why.
  const away = picked.length > 0 && picked.every(({ entered }) => entered);
  const lastAtHand = useRef<string>(undefined);
  useEffect(() => {
    if (!away) lastAtHand.current = text;
    else if (lastAtHand.current === text) choose({ bot: undefined, several: undefined });
  }, [away, text]);

  return {
    seats,
    squads: fullSquads(seats, size, bots),
    several,
    tactics: shownTactics,
    remember() {
      rememberSeats();
      tactics.remember(centers, shownTactics);
    },
    pick(next, many = several) {
      choose({ league: listing.id, bot: next.join("-") || EMPTY, several: many ? 1 : undefined });
    },
    setTactics(chosen) {
      tactics.remember(centers, chosen);
      choose({ league: listing.id, bot: text, tactics: chosen });
    },
  };
}
