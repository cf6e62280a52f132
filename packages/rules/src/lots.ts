import { botIdOf, LOT_UNIT } from "./bot.ts";
import { type EntrantIndex, SEATS } from "./bracket.ts";
import { Digits, type DigitSource, hashWords, type Hex } from "./hash.ts";
import type { BattleInputs, Entrant } from "./league.ts";
import { lookup } from "./lookup.ts";
import { variantOf, type Versioned } from "./variants.ts";

/** The orders in which four entrants can draw the lots 0 to 3. */
export const LOT_ORDERS = SEATS.length;

/**
 * The inputs with lots drawn from these digits, in an arena that draws lots. A Referee gives a level bout to the higher
 * id, so each entrant's lot goes above the number in its center's id.
 */
export function takeLots(inputs: BattleInputs, digits: DigitSource, terms?: Versioned): BattleInputs {
  if (!variantOf(terms).drawsLots) return inputs;
  const { startedAt, entrants } = inputs;
  const lots = lookup(SEATS, digits.take(LOT_ORDERS), "order of lots");
  const marked = (place: EntrantIndex): Entrant => {
    const [center, ...wings] = entrants[place].squad;
    const id = botIdOf(center) + lots[place] * LOT_UNIT;
    return { squad: [{ ...center, id }, ...wings], tactics: entrants[place].tactics };
  };
  return { startedAt, entrants: [marked(0), marked(1), marked(2), marked(3)] };
}

/** Whether these inputs have had their lots drawn. Without lots, no id has a 1 above its number. */
export function hasLots({ entrants }: BattleInputs): boolean {
  return entrants.some(({ squad: [center] }) => Math.floor(center.id / LOT_UNIT) === 1);
}

/** A battle's inputs as its Referee is handed them, once its seed is known. Drawing again changes nothing. */
export function drawLots(inputs: BattleInputs, seed: Hex, terms?: Versioned): BattleInputs {
  return takeLots(inputs, new Digits(hashWords(seed, 0)), terms);
}
