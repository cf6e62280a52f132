import { type Address, getAddress, isAddress, zeroAddress } from "viem";
import { NeedsPersonError } from "./faults.ts";
import { redactTyped } from "./secrets.ts";

/** An address that a person typed. Mixed case is a checksum, and has to be right. */
export function addressOf(text: string): Address {
  const address = `0x${text.trim().replace(/^0x/i, "")}`;
  if (!isAddress(address, { strict: false })) {
    throw new NeedsPersonError(`"${redactTyped(text)}" is not an address. Expected 0x and 40 hex digits.`);
  }
  if (/[a-f]/.test(address) && /[A-F]/.test(address) && getAddress(address) !== address) {
    throw new NeedsPersonError(`The checksum of ${address} is wrong, so it may have a typing mistake. Copy it again.`);
  }
  if (address === zeroAddress) throw new NeedsPersonError("Nobody holds the zero address. Name another.");
  return getAddress(address);
}
