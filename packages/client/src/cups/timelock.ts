// drand's timelock encryption. It is large, so it is imported only with `import()`, when a seal is made or opened.
import { LRUCache } from "lru-cache";
// The library's higher-level calls print to standard output, and judge "too early" by the wall clock.
import { decryptOnG2, encryptOnG2RFC9380 } from "tlock-js/crypto/ibe.js";
import { bytesToHex, concatBytes, type Hex, hexToBytes, numberToBytes, sha256, size } from "viem";
import type { DrandChain } from "../drand/chain.ts";
import type { SignedRound } from "../drand/signature.ts";

const POINT_BYTES = 96;
const MESSAGE_BYTES = 32;
const CIPHERTEXT_BYTES = POINT_BYTES + 2 * MESSAGE_BYTES;

/** Locks 32 bytes until the chain publishes this round. */
export async function lock(chain: DrandChain, round: number, message: Hex): Promise<Hex> {
  const identity = sha256(numberToBytes(round, { size: 8 }), "bytes");
  const { U, V, W } = await encryptOnG2RFC9380(hexToBytes(`0x${chain.publicKey}`), identity, hexToBytes(message));
  return bytesToHex(concatBytes([U, V, W]));
}

/** A spoilt seal is met again in every pass until opening ends, and each try would take a pairing. */
const tried = new LRUCache<string, Promise<Hex | undefined>>({ max: 4096 });

async function decrypt(signature: Hex, ciphertext: Hex): Promise<Hex | undefined> {
  const bytes = hexToBytes(ciphertext);
  const U = bytes.slice(0, POINT_BYTES);
  const V = bytes.slice(POINT_BYTES, POINT_BYTES + MESSAGE_BYTES);
  const W = bytes.slice(POINT_BYTES + MESSAGE_BYTES);
  return decryptOnG2(hexToBytes(signature), { U, V, W }).then(
    (message) => bytesToHex(message),
    () => undefined,
  );
}

/** The message, or nothing if the ciphertext is malformed or was not locked to this round. */
export async function unlock({ signature }: SignedRound, ciphertext: Hex): Promise<Hex | undefined> {
  if (size(ciphertext) !== CIPHERTEXT_BYTES) return undefined;
  const key = signature + ciphertext;
  const message = tried.get(key) ?? decrypt(signature, ciphertext);
  tried.set(key, message);
  return message;
}
