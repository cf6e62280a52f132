import { BaseError, RpcRequestError } from "viem";
import { describeError } from "../problems.ts";

/** What a node means when it does not take a transaction. After `unclear` it may well have it. */
export type Refusal = "known" | "nonce-used" | "underpriced" | "no-funds" | "unclear";

/** The wordings of geth, Erigon, reth, Besu, Nethermind, Hardhat and anvil, in lower case and without spaces. */
const WORDINGS: readonly (readonly [Refusal, RegExp])[] = [
  ["known", /alreadyknown|(?<!un)knowntransaction|alreadyimported|alreadyexists/],
  ["nonce-used", /noncetoolow|oldnonce|noncehasalreadybeenused/],
  ["underpriced", /underpriced|feetoolow|replacementnotallowed|couldnotreplace/],
  ["no-funds", /insufficientfunds|enoughfunds|upfrontcostexceeds/],
];

/** Nothing, if no node answered at all. */
export function refusalOf(error: unknown): Refusal | undefined {
  if (!(error instanceof BaseError && error.walk((cause) => cause instanceof RpcRequestError))) return undefined;
  const text = describeError(error)
    .toLowerCase()
    .replace(/[^a-z]/g, "");
  return WORDINGS.find(([, wording]) => wording.test(text))?.[0] ?? "unclear";
}
