import {
  type Address,
  type ContractFunctionArgs,
  type ContractFunctionName,
  encodeFunctionData,
  type EncodeFunctionDataParameters,
  type Hex,
  zeroHash,
} from "viem";
import type { Call, Writing } from "../calls.ts";
import type { Deployment } from "../deployment.ts";
import { cupsAbi } from "../generated/cups-abi.ts";
import type { Cup } from "./cup.ts";
import { openingOf, opensEntry, type SealedEntry } from "./seals.ts";
import { cupsOf, type CupTerms, priceOfEntry, priceOfHosting } from "./terms.ts";
import { storedTermsOf } from "./words.ts";

type SentEntry = ContractFunctionArgs<typeof cupsAbi, "payable", "enter">[1];

const NO_ENTRY: SentEntry = { seal: zeroHash, round: 0n, ciphertext: "0x", pass: "0x" };

/** Any function of Cups, with its arguments type-checked against the ABI. */
export function cupsCall<Name extends ContractFunctionName<typeof cupsAbi, Writing>>(
  deployment: Pick<Deployment, "cups">,
  functionName: Name,
  args: ContractFunctionArgs<typeof cupsAbi, Writing, Name>,
  value = 0n,
): Call {
  const data = encodeFunctionData({ abi: cupsAbi, functionName, args } as EncodeFunctionDataParameters);
  return { to: cupsOf(deployment).address, data, value };
}

function sent({ seal, round, ciphertext, pass }: SealedEntry): SentEntry {
  return { seal, round: BigInt(round), ciphertext, pass };
}

/** Creates a cup. With an entry that was sealed for these terms, the host is in it by the same transaction. */
export function hostCupCall(deployment: Deployment, terms: CupTerms, own?: SealedEntry): Call {
  const value = priceOfHosting(deployment, terms) + (own ? priceOfEntry(deployment, terms) : 0n);
  return cupsCall(deployment, "host", [storedTermsOf(deployment, terms), own ? sent(own) : NO_ENTRY], value);
}

export function enterCupCall(deployment: Deployment, cup: Cup, entry: SealedEntry): Call {
  return cupsCall(deployment, "enter", [cup.id, sent(entry)], priceOfEntry(deployment, cup));
}

export function changeEntryCall(deployment: Deployment, { id }: Pick<Cup, "id">, entry: SealedEntry): Call {
  return cupsCall(deployment, "change", [id, sent(entry)]);
}

/** Sends all that the entrant paid to `refundTo`. */
export function leaveCupCall(deployment: Deployment, { id }: Pick<Cup, "id">, refundTo: Address): Call {
  return cupsCall(deployment, "leaveCup", [id, refundTo]);
}

/**
 * Opens one entry with its secret. It throws until entries have closed, since even an estimate of the call would show the
 * lineup to the node.
 */
export function openEntryCall(deployment: Deployment, cup: Cup & { readonly seenAt: number }, secret: Hex): Call {
  if (cup.seenAt < cup.closesAt && cup.entries.length < cup.places)
    throw new RangeError(`Cup ${cup.id} still takes entries, so none can be opened yet.`);
  const entry = cup.entries.findIndex((_, place) => opensEntry(deployment, cup, place, secret));
  if (entry < 0) throw new RangeError(`This secret opens no sealed entry of cup ${cup.id}.`);
  return cupsCall(deployment, "open", [cup.id, "0x", [{ entry, ...openingOf(secret) }]]);
}

export function withdrawCupCreditCall(deployment: Deployment, to: Address): Call {
  return cupsCall(deployment, "withdraw", [to]);
}

/** Calls a cup off. With `refundTo`, it also sends the caller's credit there, and fails if the caller has none. */
export function callOffCupCall(deployment: Deployment, { id }: Pick<Cup, "id">, refundTo?: Address): Call {
  const callOff = cupsCall(deployment, "callOff", [id]);
  if (!refundTo) return callOff;
  return cupsCall(deployment, "multicall", [[callOff.data, withdrawCupCreditCall(deployment, refundTo).data]]);
}
