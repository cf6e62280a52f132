import { cupsOf, parseCupLink } from "#client";
import { type Network, openNetwork, openWallet, requireKnownCode, type SigningWallet } from "#node";
import type { ReadingFlags, SigningFlags } from "../../settings.ts";

/** An arena with cups, and the key that acts in them. */
export interface SigningNetwork extends Network {
  readonly wallet: SigningWallet;
}

export async function openCups(flags: ReadingFlags): Promise<Network> {
  const network = await openNetwork(flags);
  cupsOf(network.deployment);
  await requireKnownCode(network.connection);
  return network;
}

export async function openCupsToSign(flags: SigningFlags): Promise<SigningNetwork> {
  const network = await openCups(flags);
  return { ...network, wallet: await openWallet(network, flags, "player") };
}

/** A cup as a person names it: by its number, by that and its key as `7#key=…`, or by its link. No error quotes a key. */
export function cupNamed(text: string): { readonly id: number; readonly secret: string | undefined } {
  const named = parseCupLink(text.trim()) ?? parseCupLink(`cup:/cups/${text.trim().replace(/^#/, "")}`);
  if (named && named.id < 2 ** 32) return named;
  throw new Error("Name the cup by its number, such as 7, or by its whole link.");
}
