import { type Hex, keccak256, toHex } from "viem";
import { mnemonicToAccount } from "viem/accounts";

/** Hardhat's and anvil's published accounts. */
export const DEVELOPMENT_MNEMONIC = "test test test test test test test test test test test junk";

/** The published accounts that have a job on the local chain, by index. Account 0 is the one that wallets import. */
export const LOCAL_ROLES = {
  admin: 10,
  /** The demo's own keeper. */
  keeper: 11,
  /** Admitted and bonded for `arena keeper` with no options, so that it shares no nonce with the demo's. */
  cronKeeper: 12,
  cheat: 13,
  watcher: 14,
} as const;

export function developmentKey(index: number): Hex {
  const { privateKey } = mnemonicToAccount(DEVELOPMENT_MNEMONIC, { addressIndex: index }).getHdKey();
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
