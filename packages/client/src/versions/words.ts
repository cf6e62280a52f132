// How versions 1 and 2 pack a bot and its ticket into one word.
import {
  type BotRecord,
  cooldownAfter,
  type CooldownTimes,
  type Entrant,
  type Fighter,
  lookup,
  type Traits,
  traitsOf,
} from "#rules";
import type { BotState } from "../model/bot.ts";

export interface BotWord extends Traits, BotRecord {
  readonly bornAt: number;
  /** When the dispute window of its last battle, or of its birth, closes. */
  readonly finalAt: number;
  /** One more than the heat of its last battle, or 0 if it never fought. */
  readonly rung: number;
  readonly entered: boolean;
  readonly league: number;
  readonly tactics: number;
  readonly enteredAt: number;
  readonly heat: number;
  /** The next bot of its squad. */
  readonly link: number;
}

export function unpackBot(word: bigint): BotWord {
  let rest = word;
  const take = (bits: number): number => {
    const field = Number(BigInt.asUintN(bits, rest));
    rest >>= BigInt(bits);
    return field;
  };
  const { generation, modules } = traitsOf(take(32));
  return {
    generation,
    modules,
    bornAt: take(36),
    wins: take(20),
    losses: take(20),
    finalAt: take(36),
    rung: take(4),
    entered: take(1) === 1,
    league: take(8),
    tactics: take(16),
    enteredAt: take(36),
    heat: take(4),
    link: take(32),
  };
}

export function botOf(word: bigint, times: CooldownTimes): BotState {
  const { generation, modules, bornAt, wins, losses, finalAt, rung, entered } = unpackBot(word);
  const settledAt = finalAt - times.disputeWindow;
  const cooldown = rung === 0 ? { heat: 0, readyAt: finalAt } : cooldownAfter(rung - 1, settledAt, times);
  return { generation, modules, bornAt, wins, losses, entered, lockedUntil: finalAt, ...cooldown };
}

/** A ticket from its squad's words. */
export function entrantOf(ticket: number, squad: readonly BotWord[]): Entrant {
  const fighter = (place: number): Fighter => {
    const { generation, modules, bornAt, heat } = lookup(squad, place, "fighter");
    return { id: squad[place - 1]?.link ?? ticket, generation, modules, bornAt, heat };
  };
  const wings = squad.slice(1).map((_, wing) => fighter(wing + 1));
  return { squad: [fighter(0), ...wings], tactics: lookup(squad, 0, "fighter").tactics };
}

/** Tickets of one league, from the words of their bots: ticket by ticket, and center first. */
export function unpackTickets(
  tickets: readonly number[],
  fighters: readonly bigint[],
): { readonly league: number; readonly entrants: Entrant[] } {
  const words = fighters.map(unpackBot);
  const size = words.length / tickets.length;
  const entrants = tickets.map((ticket, place) => entrantOf(ticket, words.slice(place * size, (place + 1) * size)));
  return { league: lookup(words, 0, "fighter").league, entrants };
}
