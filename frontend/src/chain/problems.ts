import { contractErrorOf, explainContractError } from "#client";

/** EIP-1193 and EIP-1474. */
export const REJECTED = 4001;
export const UNKNOWN_CHAIN = 4902;
const ALREADY_ASKING = -32002;

const MAX_NESTING = 12;

/** An error whose message is already a sentence for the player. */
export class ExplainedError extends Error {
  override readonly name = "ExplainedError";
}

interface Cause {
  readonly code?: unknown;
  readonly message?: unknown;
}

/** An error and everything that it wraps, outermost first. Wallets, wagmi and viem each add a layer of their own. */
function* causesOf(error: unknown, depth = 0): Generator<Cause> {
  if (typeof error !== "object" || error === null || depth > MAX_NESTING) return;
  yield error;
  for (const key of ["cause", "data", "originalError", "error"]) {
    yield* causesOf((error as Record<string, unknown>)[key], depth + 1);
  }
}

export function hasCode(error: unknown, code: number): boolean {
  return [...causesOf(error)].some((cause) => cause.code === code);
}

const BY_MESSAGE: readonly (readonly [RegExp, string])[] = [
  [
    /nonce too (high|low)/i,
    "Your wallet remembers transactions that this chain does not have, as happens when a local chain restarts. " +
      "In MetaMask, open Settings, Advanced, and press “Clear activity tab data”. Then try again.",
  ],
  [/insufficient funds|doesn't have enough funds/i, "This account has too little ether to pay for that and its gas."],
  [
    /HTTP request failed|took too long|failed to fetch/i,
    "The chain did not answer. Check your connection and try again.",
  ],
];

/** Why a request to a wallet or to the chain failed, as a sentence. */
export function explainProblem(error: unknown): string {
  if (error instanceof ExplainedError) return error.message;
  if (hasCode(error, ALREADY_ASKING))
    return "Your wallet is already asking you something. Open it and answer that first.";
  if (hasCode(error, REJECTED)) return "Cancelled in your wallet. Nothing has changed.";
  const contractError = contractErrorOf(error);
  if (contractError) return explainContractError(contractError);
  const messages = [...causesOf(error)].map(({ message }) => message).filter((text) => typeof text === "string");
  const known = BY_MESSAGE.find(([pattern]) => messages.some((message) => pattern.test(message)));
  return known?.[1] ?? `That did not work: ${messages.at(-1)?.split("\n")[0] ?? "no reason was given."}`;
}
