import { InvalidArgumentError } from "commander";

const DECIMALS = 18;
/** The contracts keep amounts in 96 bits. */
const MOST_WEI = 2n ** 96n - 1n;

/** A parser for an amount in ether, which gives wei. Written by hand so that declaring a flag loads no viem. */
export function etherAmount(text: string): bigint {
  const [, whole, fraction = ""] = /^(?=\.?\d)(\d*)(?:\.(\d{1,18}))?\s*(?:eth|ether)?$/i.exec(text.trim()) ?? [];
  const wei = whole === undefined ? undefined : BigInt(whole + fraction.padEnd(DECIMALS, "0"));
  if (wei === undefined || wei > MOST_WEI) throw new InvalidArgumentError("Expected ether, not wei, such as 0.25.");
  return wei;
}
