import { type Hex, hexToBytes, keccak256, toHex } from "viem";
import { type HDKey, mnemonicToAccount } from "viem/accounts";

/** Hardhat's and anvil's published accounts. */
const DEVELOPMENT_MNEMONIC = "test test test test test test test test test test test junk";

/** The published accounts that have a job on the local chain, by index. Account 0 is the one that wallets import. */
export const LOCAL_ROLES = {
  admin: 10,
  /** The demo's own keeper. */
  keeper: 11,
  /** Admitted and bonded for `arena keeper` with no options, so that it shares no nonce with the demo's. */
  cronKeeper: 12,
  cheat: 13,
  watcher: 14,
  /** For `arena cup` with no key. */
  player: 15,
} as const;

const ACCOUNTS_PATH = "m/44'/60'/0'/0";
/** Stretching the mnemonic is slow by design, so it is done once. */
let developmentAccounts: HDKey | undefined;

export function developmentKey(index: number): Hex {
  developmentAccounts ??= mnemonicToAccount(DEVELOPMENT_MNEMONIC, { path: ACCOUNTS_PATH }).getHdKey();
  const { privateKey } = developmentAccounts.deriveChild(index);
  if (!privateKey) throw new Error(`Development account ${index} has no key.`);
  return toHex(privateKey);
}

export function sparringKey(index: number): Hex {
  return playerKey(`sparring ${index}`);
}

/** A key for a made-up player of the local chain. */
export function playerKey(name: string): Hex {
  return keccak256(toHex(`botarena player ${name}`));
}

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
    const parent = mnemonicToAccount(mnemonic, { path: ACCOUNTS_PATH }).getHdKey();
    return Array.from({ length: ACCOUNTS_A_MNEMONIC }, (_, index) => toHex(parent.deriveChild(index).privateKey ?? ""));
  });
}

/** Whether thieves already watch this key: a published one, a small number, or a pattern such as 0x1111…. */
export function isWellKnown(key: Hex): boolean {
  const sparring = Array.from({ length: SPARRING_PLAYERS }, (_, index) => sparringKey(index));
  return new Set(hexToBytes(key)).size < FEWEST_DISTINCT_BYTES || [...sparring, ...publishedKeys()].includes(key);
}
