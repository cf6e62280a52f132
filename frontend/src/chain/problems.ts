import { contractErrorOf, explainContractError, layersOf, RecipientError } from "#client";

/** EIP-1193 and EIP-1474. */
const REJECTED = 4001;
export const UNKNOWN_CHAIN = 4902;
const ALREADY_ASKING = -32002;
/** Unauthorized, unsupported, not found, and invalid parameters: the wallet turned the request away unread. */
const TURNED_AWAY = [ALREADY_ASKING, 4100, 4200, -32601, -32602];

/** An error whose message is already a sentence for the player. */
export class ExplainedError extends Error {
  override readonly name = "ExplainedError";
}

export function hasCode(error: unknown, code: number): boolean {
  return [...layersOf(error)].some((cause) => cause.code === code);
}

function messagesOf(error: unknown): string[] {
  return [...layersOf(error)].map(({ message }) => message).filter((text) => typeof text === "string");
}

function says(error: unknown, pattern: RegExp): boolean {
  return messagesOf(error).some((message) => pattern.test(message));
}

/** Some wallets give a rejection a general code, and only their words tell. */
const SAYS_REJECTED =
  /user (rejected|denied|declined|cancell?ed)|(rejected|denied|declined|cancell?ed) by (the )?user/i;

export function isRejection(error: unknown): boolean {
  return hasCode(error, REJECTED) || says(error, SAYS_REJECTED);
}

export function isRevert(error: unknown): boolean {
  return says(error, /revert/i);
}

/** A node's reasons for not taking a transaction. "Nonce too low" is not one: it is also said of one already mined. */
const NOT_TAKEN: readonly (readonly [RegExp, string])[] = [
  [
    /nonce too high/i,
    "Your wallet remembers transactions that this chain does not have, as happens when a local chain restarts. " +
      "In MetaMask, open Settings, Developer tools, and press “Delete activity and nonce data”. Then try again.",
  ],
  [/insufficient funds|doesn't have enough funds/i, "This account has too little ether to pay for that and its gas."],
  [/underpriced|less than block base fee|too low for the next block/i, "Too little was offered for gas."],
];

/** Whether an error proves that the transaction never reached the network. */
export function isRefusal(error: unknown): boolean {
  const isTurnedAway = TURNED_AWAY.some((code) => hasCode(error, code));
  return isTurnedAway || !!contractErrorOf(error) || NOT_TAKEN.some(([pattern]) => says(error, pattern));
}

/** Why a request to a wallet or to the chain failed, as a sentence. */
export function explainProblem(error: unknown): string {
  if (error instanceof ExplainedError || error instanceof RecipientError) return error.message;
  if (hasCode(error, ALREADY_ASKING))
    return "Your wallet is already asking you something. Open it and answer that first.";
  if (isRejection(error)) return "Cancelled in your wallet. Nothing has changed.";
  const contractError = contractErrorOf(error);
  if (contractError) return explainContractError(contractError);
  if (says(error, /HTTP request failed|took too long|failed to fetch/i)) {
    return "The chain did not answer. Check your connection and try again.";
  }
  const known = NOT_TAKEN.find(([pattern]) => says(error, pattern));
  return known?.[1] ?? `That did not work: ${messagesOf(error).at(-1)?.split("\n")[0] ?? "no reason was given."}`;
}
