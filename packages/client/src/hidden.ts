import { type Address, type Hex, keccak256, stringToBytes } from "viem";

/** What an operator does not show on their site. Only the words go: the player and the cup stay. */
export interface Hidden {
  /** Hashes of nicknames and addresses, so that publishing the list does not repeat the words. */
  readonly names: readonly Hex[];
  readonly cups: readonly number[];
}

/** Words that a user chose: a nickname, or with `cup` the title of that cup. */
export interface ChosenText {
  readonly text: string;
  /** The nickname's holder, or the cup's host. */
  readonly author: Address;
  readonly cup?: number;
}

function hashOf(name: string): Hex {
  return keccak256(stringToBytes(name.toLowerCase()));
}

/** An address among `names` stands for any nickname that it takes, and for the title of every cup that it hosts. */
export function hiddenOf(names: readonly string[], cups: readonly number[]): Hidden {
  return { names: names.map(hashOf), cups };
}

/** The text, or an empty one if it is hidden, as if its author had chosen none. */
export function unlessHidden(hidden: Hidden | undefined, { text, author, cup }: ChosenText): string {
  if (!hidden || !text) return text;
  const isListed = cup === undefined ? hidden.names.includes(hashOf(text)) : hidden.cups.includes(cup);
  return isListed || hidden.names.includes(hashOf(author)) ? "" : text;
}
