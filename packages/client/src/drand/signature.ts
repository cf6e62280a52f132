import { bls12_381 } from "@noble/curves/bls12-381.js";
import { bytesToHex, concat, type Hex, hexToBytes, numberToBytes, numberToHex, sha256 } from "viem";
import type { DrandChain } from "./chain.ts";

const DST = "BLS_SIG_BLS12381G1_XMD:SHA-256_SSWU_RO_NUL_";
const DEVELOPMENT_SECRET_KEY = 0xb07a7e4an;

/** A round whose signature has been checked. */
export interface SignedRound {
  readonly round: number;
  /** The uncompressed point, as the Beacon contract takes it. */
  readonly signature: Hex;
  readonly randomness: Hex;
}

export class BadSignatureError extends Error {
  override readonly name = "BadSignatureError";

  constructor(round: number, options?: ErrorOptions) {
    super(`The signature of drand round ${round} does not verify under the beacon's key.`, options);
  }
}

function messagePoint(round: number): ReturnType<typeof bls12_381.shortSignatures.hash> {
  return bls12_381.shortSignatures.hash(sha256(numberToBytes(round, { size: 8 }), "bytes"), DST);
}

/** Puts a signature, compressed as drand publishes it, in the Beacon contract's form. It verifies nothing. */
export function expandRound(round: number, signature: string): SignedRound {
  const point = bls12_381.G1.Point.fromBytes(hexToBytes(`0x${signature}`));
  return { round, signature: bytesToHex(point.toBytes(false)), randomness: sha256(point.toBytes(true)) };
}

export function verifyRound(chain: DrandChain, round: number, signature: string): SignedRound {
  let valid: boolean;
  try {
    const key = hexToBytes(`0x${chain.publicKey}`);
    valid = bls12_381.shortSignatures.verify(hexToBytes(`0x${signature}`), messagePoint(round), key);
  } catch (cause) {
    throw new BadSignatureError(round, { cause });
  }
  if (!valid) throw new BadSignatureError(round);
  return expandRound(round, signature);
}

/** A round of `DEVELOPMENT_BEACON`, compressed as drand publishes it. */
export function signDevelopmentRound(round: number): string {
  const secretKey = numberToBytes(DEVELOPMENT_SECRET_KEY, { size: 32 });
  return bls12_381.shortSignatures.sign(messagePoint(round), secretKey).toHex(true);
}

/** The chain's key as EIP-2537 encodes it, which is how the Beacon contract takes and returns it. */
export function contractPublicKey(chain: DrandChain): Hex {
  const { x, y } = bls12_381.G2.Point.fromHex(chain.publicKey).toAffine();
  return concat([x.c0, x.c1, y.c0, y.c1].map((element) => numberToHex(element, { size: 64 })));
}
