import { cupsOf, parseCupLink } from "#client";
import {
  type KeyOptions,
  type Network,
  type NetworkOptions,
  openNetwork,
  openWallet,
  requireKnownCode,
  type SigningWallet,
} from "#node";

export interface CupFlags extends NetworkOptions {
  readonly json?: boolean;
}

export type SigningFlags = CupFlags & KeyOptions;

/** An arena with cups, and the key that acts in them. */
export interface Desk extends Network {
  readonly wallet: SigningWallet;
}

export async function openCups(flags: NetworkOptions): Promise<Network> {
  const network = await openNetwork(flags);
  cupsOf(network.deployment);
  await requireKnownCode(network.connection);
  return network;
}

export async function openDesk(flags: SigningFlags): Promise<Desk> {
  const network = await openCups(flags);
  return { ...network, wallet: await openWallet(network, flags, "player") };
}

/** A cup as a person names it: by its number, by that and its key as `7#key=…`, or by its link. No error quotes a key. */
export function cupNamed(text: string): { readonly id: number; readonly secret: string | undefined } {
  const named = parseCupLink(text.trim()) ?? parseCupLink(`cup:/cups/${text.trim().replace(/^#/, "")}`);
  if (named && named.id < 2 ** 32) return named;
  throw new Error("Name the cup by its number, such as 7, or by its whole link.");
}
