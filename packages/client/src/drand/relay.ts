import { bls12_381 } from "@noble/curves/bls12-381.js";
import type { DrandChain } from "./chain.ts";
import { type SignedRound, verifyRound } from "./signature.ts";

const DEFAULT_TIMEOUT_MS = 5000;
/** Relays answer either of these for a round that is not out yet. */
const NOT_YET = [404, 425];

export class RelayError extends Error {
  override readonly name = "RelayError";

  /** Only the relay's host is named: its path or query may hold an API key. */
  constructor(relay: string, round: number, problem: string, options?: ErrorOptions) {
    super(`The drand relay ${new URL(relay).host} ${problem} for round ${round}.`, options);
  }
}

/** Fetches one round over drand's HTTP API and verifies it. A round that is not out yet gives `undefined`. */
export async function fetchRound(
  chain: DrandChain,
  relay: string,
  round: number,
  signal: AbortSignal = AbortSignal.timeout(DEFAULT_TIMEOUT_MS),
): Promise<SignedRound | undefined> {
  const url = new URL(relay);
  url.pathname = `${url.pathname.replace(/\/+$/, "")}/${chain.chainHash}/public/${round}`;
  const noAnswer = (cause: unknown): never => {
    throw new RelayError(relay, round, "gave no answer", { cause });
  };
  const response = await fetch(url, { signal }).catch(noAnswer);
  const body: unknown = await response.json().catch((cause) => (cause instanceof SyntaxError ? null : noAnswer(cause)));
  if (NOT_YET.includes(response.status)) return undefined;
  if (!response.ok) throw new RelayError(relay, round, `answered HTTP ${response.status}`);
  const signature = (body as { signature?: unknown } | null)?.signature;
  if (typeof signature !== "string") throw new RelayError(relay, round, "sent no signature");
  return verifyRound(chain, round, signature);
}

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
