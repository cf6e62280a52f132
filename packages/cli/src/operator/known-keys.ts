import { type Hex, hexToBytes, toHex } from "viem";
import { mnemonicToAccount } from "viem/accounts";
import { DEVELOPMENT_MNEMONIC, sparringKey } from "../local/accounts.ts";

/** Those of Hardhat and anvil, of `ganache --deterministic`, and of Truffle Develop. */
const PUBLISHED_MNEMONICS = [
  DEVELOPMENT_MNEMONIC,
  "myth like bonus scare over problem client lizard pioneer submit female collect",
  "candy maple cake sugar pudding cream honey rich smooth crumble sweet treat",
];
const ACCOUNTS_A_MNEMONIC = 20;
/** Far more than a demo recruits. */
const SPARRING_PLAYERS = 256;
/** A random key has about 30 distinct bytes, and fewer than this once in 10^20. */
const FEWEST_DISTINCT_BYTES = 13;

/** The keys that development tools print at every start. */
export function publishedKeys(): Hex[] {
  return PUBLISHED_MNEMONICS.flatMap((mnemonic) => {
    const parent = mnemonicToAccount(mnemonic, { path: "m/44'/60'/0'/0" }).getHdKey();
    return Array.from({ length: ACCOUNTS_A_MNEMONIC }, (_, index) => toHex(parent.deriveChild(index).privateKey ?? ""));
  });
}

function isSparringKey(key: Hex): boolean {
  return Array.from({ length: SPARRING_PLAYERS }, (_, index) => sparringKey(index)).includes(key);
}

/** Whether thieves already watch this key: a published one, a small number, or a pattern such as 0x1111…. */
export function isWellKnown(key: Hex): boolean {
  return new Set(hexToBytes(key)).size < FEWEST_DISTINCT_BYTES || isSparringKey(key) || publishedKeys().includes(key);
}
