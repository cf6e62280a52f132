import { type QueueClock, spreadOf, type Ticket } from "../queue.ts";

const RADIX = 2 ** 11;

/** One league's tickets, field by field. A long queue's columns fit the processor's cache, and its objects do not. */
export interface Columns {
  readonly owners: readonly string[];
  readonly ids: Float64Array;
  readonly times: Float64Array;
  /** The ends of each spread. */
  readonly lows: Float64Array;
  readonly highs: Float64Array;
}

export function columnsOf(tickets: readonly Ticket[], clock: QueueClock): Columns {
  const column = (): Float64Array => new Float64Array(tickets.length);
  const [ids, times, lows, highs] = [column(), column(), column(), column()];
  const owners = tickets.map((ticket, place) => {
    const { low, high } = spreadOf(ticket, clock);
    ids[place] = ticket.id;
    times[place] = ticket.enteredAt;
    lows[place] = low;
    highs[place] = high;
    return ticket.owner;
  });
  return { owners, ids, times, lows, highs };
}

/**
 * The places 0 to `length` − 1, in ascending order of their whole-number keys, the first column foremost. It is a radix
 * sort, so it takes linear time.
 */
export function ascendingPlaces(length: number, ...columns: Float64Array[]): Int32Array {
  let places: Int32Array = new Int32Array(length).map((_, place) => place);
  for (const keys of columns.toReversed()) {
    let least = Infinity;
    let most = -Infinity;
    for (let place = 0; place < length; place++) {
      least = Math.min(least, keys[place] ?? 0);
      most = Math.max(most, keys[place] ?? 0);
    }
    for (let unit = 1; unit <= most - least; unit *= RADIX) places = byDigit(places, keys, least, unit);
  }
  return places;
}

/** One stable pass of counting sort. */
function byDigit(places: Int32Array, keys: Float64Array, least: number, unit: number): Int32Array {
  const digitAt = (place: number): number => (((keys[place] ?? 0) - least) / unit) & (RADIX - 1);
  const starts = new Int32Array(RADIX + 1);
  const add = (digit: number, count: number): number => (starts[digit] = (starts[digit] ?? 0) + count);
  for (let place = 0; place < places.length; place++) add(digitAt(place) + 1, 1);
  for (let digit = 1; digit < RADIX; digit++) add(digit, starts[digit - 1] ?? 0);
  const sorted = new Int32Array(places.length);
  places.forEach((place) => (sorted[add(digitAt(place), 1) - 1] = place));
  return sorted;
}
