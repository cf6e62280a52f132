import { type ContractError, contractErrorOf, explainContractError } from "#client";

/** What EIP-1193 asks of a provider. Libraries type its argument each in their own way. */
export interface Provider {
  request(request: never): Promise<unknown>;
}

const HARDHAT_UNKNOWN = /an unrecognized custom error \(return data: \w+\)/;
const named = new WeakSet<Provider>();

function inHardhatsWords({ errorName, args }: ContractError): string {
  return `custom error '${errorName}(${args?.join(", ") ?? ""})'`;
}

/** Throws a contract's refusal of a helper in plain words. viem would call it "an unknown RPC error". */
export function explainRefusal(cause: unknown): never {
  const found = contractErrorOf(cause);
  throw found
    ? new Error(`${explainContractError(found)} It reverted with ${inHardhatsWords(found)}.`, { cause })
    : cause;
}

/** Puts the name of one of our errors into a failure's message, in Hardhat's own words for an error that it knows. */
function withErrorName(error: unknown): unknown {
  const found = contractErrorOf(error);
  if (!(error instanceof Error) || !found || error.message.includes(found.errorName)) return error;
  if (["Error", "Panic"].includes(found.errorName)) return error;

  const name = inHardhatsWords(found);
  const reworded = (text: string): string =>
    HARDHAT_UNKNOWN.test(text) ? text.replace(HARDHAT_UNKNOWN, () => name) : `${name}: ${text}`;
  const { message, stack } = error;
  // Of an error that is viem's own, viem shows only the details.
  if ("details" in error && typeof error.details === "string") error.details = reworded(error.details);
  return Object.assign(error, { message: reworded(message), stack: stack?.replace(message, reworded) });
}

/**
 * A node names only the errors of contracts that its own project compiled, and ours come as bytecode. So the provider's
 * `request` is wrapped, once. An error keeps its class and its data, which matchers read.
 */
export function nameErrorsOf(provider: Provider): void {
  if (named.has(provider) || Object.isFrozen(provider)) return;
  named.add(provider);
  const request = provider.request.bind(provider);
  provider.request = (...asked) =>
    request(...asked).catch((error: unknown) => {
      throw withErrorName(error);
    });
}
