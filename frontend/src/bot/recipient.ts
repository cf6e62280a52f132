import { type Address, getAddress, isAddress, zeroAddress } from "viem";
import type { Deployment } from "#client";

export interface Recipient {
  readonly to: Address;
  readonly warning?: string;
}

/** Nobody has a key to an address that is nearly all zeros: the burn address 0x…dEaD, or a precompile. */
const KEYLESS = /^0x0{32}/;

/** The address that a bot may be given to, or the reason why not. */
export function recipientOf(
  typed: string,
  owner: Address,
  { contracts, referees }: Pick<Deployment, "contracts" | "referees">,
): Recipient | { readonly problem: string } {
  const text = typed.trim().replace(/^0X/, "0x");
  if (!isAddress(text, { strict: false })) return { problem: "Enter an address: 0x and 40 hex digits." };
  const to = getAddress(text);
  const isMixedCase = /[a-f]/.test(text) && /[A-F]/.test(text);
  if (isMixedCase && text !== to) {
    return { problem: "That address has a typo: its capital letters do not match its checksum." };
  }
  if (to === owner) return { problem: "That is your own address." };
  const deadEnds = [zeroAddress, ...Object.values(contracts), ...Object.values(referees)];
  if (deadEnds.includes(to)) return { problem: "A bot sent to that address would be lost for good." };
  if (KEYLESS.test(to)) return { to, warning: "That is a burn address. Nobody will ever use this bot again." };
  return isMixedCase ? { to } : { to, warning: "What you typed has no checksum to catch a typo. Check every digit." };
}
