// Whether a bot that is sent to an address can ever be used again.
import { type Address, encodeFunctionData, getAddress } from "viem";
import { call, getBalance, getCode, getTransactionCount } from "viem/actions";
import type { Connection } from "./connection.ts";
import { contractsOf, type Deployment } from "./deployment.ts";
import { contractErrorOf } from "./errors.ts";
import { botsAbi } from "./generated/abis.ts";

/** Nobody has a key to an address that is nearly all zeros: the burn address 0x…dEaD, or a precompile. */
const KEYLESS = /^0x0{32}/;
/** An account with a key may point at code (EIP-7702). Its key still moves its bots, whatever that code does. */
const DELEGATED = /^0xef0100[\da-f]{40}$/;
/** A Safe is a short proxy that answers `masterCopy()`. Its owners can move a bot even if it has no hook. */
const SAFE_PROXY = /^0x(?=.{1,1000}$)(..)*a619486e/;

export class RecipientError extends Error {
  override readonly name = "RecipientError";

  constructor(to: Address, what: string, options?: ErrorOptions) {
    super(`A bot sent to ${to} would be lost for good: it is ${what}.`, options);
  }
}

/** An `unused` address has no code, ether or past on this chain. So has a typo, and a Safe of another chain. */
export type RecipientKind = "account" | "contract" | "unused";

/** Throws for the contracts that the record names. */
export function refuseOwnContract(deployment: Deployment, to: Address): void {
  if (contractsOf(deployment).includes(getAddress(to)))
    throw new RecipientError(to, "one of the arena's own contracts");
}

/**
 * Tells what kind of address would get the bot, and throws `RecipientError` if it could not pass the bot on. A contract
 * must be a Safe, or accept the bot through ERC-721's hook. It sends nothing.
 */
export async function checkRecipient(
  { client, deployment, blockNumber }: Connection,
  from: Address,
  to: Address,
  id: number,
): Promise<RecipientKind> {
  if (KEYLESS.test(to)) throw new RecipientError(to, "an address to which nobody has a key");
  refuseOwnContract(deployment, to);
  const at = blockNumber === undefined ? {} : { blockNumber };
  const code = await getCode(client, { address: to, ...at });
  if (!code) {
    const traces = [getTransactionCount(client, { address: to, ...at }), getBalance(client, { address: to, ...at })];
    return (await Promise.all(traces)).some(Boolean) ? "account" : "unused";
  }
  if (DELEGATED.test(code)) return "account";
  if (SAFE_PROXY.test(code)) return "contract";

  const tryOut = (functionName: "transferFrom" | "safeTransferFrom"): Promise<unknown> => {
    const data = encodeFunctionData({ abi: botsAbi, functionName, args: [from, to, BigInt(id)] });
    const block = blockNumber === undefined ? ({ blockTag: "pending" } as const) : { blockNumber };
    return call(client, { account: from, to: deployment.contracts.bots, data, ...block });
  };
  // What fails without the hook, such as a bot that is locked, is no fault of the recipient's.
  await tryOut("transferFrom");
  await tryOut("safeTransferFrom").catch((cause: unknown) => {
    if (!contractErrorOf(cause) && !/revert/i.test(String(cause))) throw cause;
    throw new RecipientError(to, "a contract that does not take ERC-721 tokens", { cause });
  });
  return "contract";
}
