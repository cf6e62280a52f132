import type { DigitSource } from "./hash.ts";
import { lookup } from "./lookup.ts";

/** A stream of draws. Each has a name, so that a test can script them and notice one out of order. */
export interface Rolls {
  /** A uniform whole number, ends included, of at most 2^21 values: 32 bits times more would not fit a double. */
  int(name: string, low: number, high: number): number;
}

/** Mulberry32. The algorithm is part of the rules: `Rolls.sol` is its twin. */
export class SeededRolls implements Rolls, DigitSource {
  #state = 0;

  constructor(key: number) {
    this.#state = key | 0;
  }

  /** The next 32 bits, unsigned. */
  next(): number {
    const state = (this.#state = (this.#state + 0x6d2b79f5) | 0);
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return (mixed ^ (mixed >>> 14)) >>> 0;
  }

  int(_name: string, low: number, high: number): number {
    return low + (((this.next() * (high - low + 1)) / 0x1_0000_0000) | 0);
  }

  /** For simulations, in place of what a real battle takes from a hash: its rivals and its lots. */
  take(radix: number): number {
    return Math.floor((this.next() / 2 ** 32) * radix);
  }

  oneOf<Item>(items: readonly Item[]): Item {
    return lookup(items, this.take(items.length), "item");
  }
}

/** `chance` is in thousandths. */
export function comesUp(rolls: Rolls, name: string, chance: number): boolean {
  return rolls.int(name, 0, 999) < chance;
}
