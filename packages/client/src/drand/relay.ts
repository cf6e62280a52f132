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
  let response: Response;
  let body: string;
  try {
    response = await fetch(url, { signal });
    body = await response.text();
  } catch (cause) {
    throw new RelayError(relay, round, "gave no answer", { cause });
  }
  if (NOT_YET.includes(response.status)) return undefined;
  if (!response.ok) throw new RelayError(relay, round, `answered HTTP ${response.status}`);
  const signature = signatureIn(body);
  if (signature === undefined) throw new RelayError(relay, round, "sent no signature");
  return verifyRound(chain, round, signature);
}

function signatureIn(body: string): string | undefined {
  try {
    const { signature } = JSON.parse(body) as { signature?: unknown };
    return typeof signature === "string" ? signature : undefined;
  } catch {
    return undefined;
  }
}
