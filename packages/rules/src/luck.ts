import { hashWords, type Hex } from "./hash.ts";
import { type Rolls, SeededRolls } from "./rolls.ts";

/** There are 4! ways to seat four tickets. */
export const SEATINGS = 24;

/** The stream of a bout that belongs to neither side: the line of enemies, the weather. */
export const FIELD = 2;

/** All the chance in one battle. */
export interface Luck {
  /** Which of the `SEATINGS` the bracket takes. */
  readonly seating: number;
  /** Opens the stream of one side of a bout (0, 1 or `FIELD`). Open each stream once. */
  rolls(bout: number, side: number): Rolls;
}

export interface SeedInputs {
  readonly randomness: Hex;
  readonly chainId: number;
  readonly arena: Hex;
  readonly battleId: number;
}

export function battleSeed({ randomness, chainId, arena, battleId }: SeedInputs): Hex {
  return hashWords(randomness, chainId, arena, battleId);
}

/** The luck of a real battle. */
export function luckOf(seed: Hex): Luck {
  return {
    seating: Number(BigInt(seed) % BigInt(SEATINGS)),
    rolls: (bout, side) => new SeededRolls(Number(hashWords(seed, bout, side).slice(0, 10))),
  };
}

/** The seed nearest to this word that gives this seating. */
export function seedWithSeating(word: bigint, seating: number): Hex {
  return `0x${(word - (word % BigInt(SEATINGS)) + BigInt(seating)).toString(16).padStart(64, "0")}`;
}

/** Luck for simulations: the same odds with no hashing, which would cost more than the fights. */
export function simulatedLuck(source: SeededRolls): Luck {
  return { seating: source.int("seating", 0, SEATINGS - 1), rolls: () => new SeededRolls(source.next()) };
}
