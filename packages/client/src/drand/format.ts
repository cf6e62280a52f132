import { bls12_381 } from "@noble/curves/bls12-381.js";
import type { DrandChain } from "./chain.ts";
import type { SignedRound } from "./signature.ts";

/** What a relay answers for `/info`. */
export function drandInfo({ chainHash, publicKey, genesisTime, period }: DrandChain): object {
  return {
    public_key: publicKey,
    period,
    genesis_time: genesisTime,
    hash: chainHash,
    schemeID: "bls-unchained-g1-rfc9380",
  };
}

/** What a relay answers for `/public/ROUND`. */
export function drandRound({ round, randomness, signature }: SignedRound): object {
  const compressed = bls12_381.G1.Point.fromHex(signature.slice(2)).toHex(true);
  return { round, randomness: randomness.slice(2), signature: compressed };
}
