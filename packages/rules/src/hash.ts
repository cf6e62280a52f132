import { keccak_256 } from "@noble/hashes/sha3.js";
import { bytesToHex, hexToBytes } from "@noble/hashes/utils.js";

export type Hex = `0x${string}`;

/** `keccak256(abi.encode(...words))` for unsigned words. */
export function hashWords(...words: readonly (Hex | bigint | number)[]): Hex {
  const encoded = words.map((word) => BigInt(word).toString(16).padStart(64, "0")).join("");
  return `0x${bytesToHex(keccak_256(hexToBytes(encoded)))}`;
}

export interface DigitSource {
  /** A whole number from 0 to `radix` − 1. */
  take(radix: number): number;
}

/** Takes small uniform numbers out of one hash, as the digits of a mixed-radix number. */
export class Digits implements DigitSource {
  #rest: bigint;

  constructor(hash: Hex) {
    this.#rest = BigInt(hash);
  }

  take(radix: number): number {
    const digit = this.#rest % BigInt(radix);
    this.#rest /= BigInt(radix);
    return Number(digit);
  }
}
