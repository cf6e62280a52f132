import { type Address, getAddress, isAddress, zeroAddress } from "viem";
import type { Deployment } from "#client";

/** The address that a bot may be given to, or the reason why not. */
export function recipientOf(
  typed: string,
  owner: Address,
  { contracts, referees }: Pick<Deployment, "contracts" | "referees">,
): { readonly to: Address } | { readonly problem: string } {
  const text = typed.trim();
  if (!isAddress(text, { strict: false })) return { problem: "Enter an address: 0x and 40 hex digits." };
  if (!isAddress(text)) return { problem: "That address has a typo: its capital letters do not match its checksum." };
  const to = getAddress(text);
  if (to === owner) return { problem: "That is your own address." };
  const deadEnds = [zeroAddress, ...Object.values(contracts), ...Object.values(referees)];
  return deadEnds.includes(to) ? { problem: "A bot sent to that address would be lost for good." } : { to };
}
