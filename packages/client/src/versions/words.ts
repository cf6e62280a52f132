// How a bot and its ticket are packed into one word. All up to `entered` is alike in every version.
import {
  type BotRecord,
  cooldownAfter,
  type CooldownTimes,
  type Entrant,
  lookup,
  squadOf,
  type Traits,
  traitsOf,
} from "#rules";
import type { BotState } from "../model/bot.ts";

/** The role of a center whose battle has started, in version 3. The roles below 3 are the modes of one that waits. */
const STARTED = 4;

interface Life extends Traits, BotRecord {
  readonly bornAt: number;
  /** When the dispute window of its last battle, or of its birth, closes. */
  readonly finalAt: number;
  /** One more than the heat of its last battle, or 0 if it never fought. */
  readonly rung: number;
  readonly entered: boolean;
}

interface BotWord extends Life {
  readonly league: number;
  readonly tactics: number;
  readonly enteredAt: number;
  readonly heat: number;
  /** The next bot of its squad. */
  readonly link: number;
}

/** Gives a word's fields one by one, from its lowest bit. */
function fieldsOf(word: bigint): (bits: number) => number {
  let rest = word;
  return (bits) => {
    const field = Number(BigInt.asUintN(bits, rest));
    rest >>= BigInt(bits);
    return field;
  };
}

function takeLife(take: (bits: number) => number): Life {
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
  };
}

/** A word of version 1 or 2. */
export function unpackBot(word: bigint): BotWord {
  const take = fieldsOf(word);
  return { ...takeLife(take), league: take(8), tactics: take(16), enteredAt: take(36), heat: take(4), link: take(32) };
}

/** A word of version 3, as `contracts/types/Bot.sol` lays it out. Only a squad's last bot has its league and tactics. */
export function unpackBot3(word: bigint): BotWord & { readonly role: number; readonly battle: number } {
  const take = fieldsOf(word);
  const life = takeLife(take);
  const [role, enteredAt, heat, isLast, link] = [take(3), take(36), take(4), take(1) === 1, take(31)];
  const ticket = { league: isLast ? link % 256 : 0, tactics: isLast ? link >> 8 : 0, link: isLast ? 0 : link };
  return { ...life, ...ticket, role, enteredAt, heat, battle: role === STARTED ? link : 0 };
}

export function botOf(word: bigint, times: CooldownTimes): BotState {
  const { generation, modules, bornAt, wins, losses, finalAt, rung, entered } = takeLife(fieldsOf(word));
  const settledAt = finalAt - times.disputeWindow;
  const cooldown = rung === 0 ? { heat: 0, readyAt: finalAt } : cooldownAfter(rung - 1, settledAt, times);
  return { generation, modules, bornAt, wins, losses, entered, lockedUntil: finalAt, ...cooldown };
}

/** A ticket from its squad's words. */
export function entrantOf(ticket: number, squad: readonly BotWord[]): Entrant {
  const fighters = squad.map(({ generation, modules, bornAt, heat }, place) => {
    return { id: squad[place - 1]?.link ?? ticket, generation, modules, bornAt, heat };
  });
  return { squad: squadOf(fighters), tactics: lookup(squad, 0, "fighter").tactics };
}

/** Tickets of one league, from the words of their bots in version 1 or 2: ticket by ticket, and center first. */
export function unpackTickets(
  tickets: readonly number[],
  fighters: readonly bigint[],
): { readonly league: number; readonly entrants: Entrant[] } {
  const words = fighters.map(unpackBot);
  const size = words.length / tickets.length;
  const entrants = tickets.map((ticket, place) => entrantOf(ticket, words.slice(place * size, (place + 1) * size)));
  return { league: lookup(words, 0, "fighter").league, entrants };
}
