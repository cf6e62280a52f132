// A cup that is joined by link. The secret is in the link's fragment, which a browser sends to no server.
import { type Address, bytesToHex, type Hex, keccak256 } from "viem";
import { privateKeyToAddress, sign } from "viem/accounts";
import { hashWords } from "#rules";
import type { Deployment } from "../deployment.ts";
import { cupsOf } from "./terms.ts";

export function isLinkSecret(text: string): boolean {
  return /^[0-9a-f]{32}$/i.test(text);
}

function privateKeyOf(secret: string): Hex {
  if (!isLinkSecret(secret)) throw new RangeError("The link's key is not 32 hex digits. It may have been cut short.");
  return keccak256(`0x${secret}`);
}

/** A new secret of 128 bits. Whoever has it can enter the cup. */
export function createLinkSecret(): string {
  return bytesToHex(crypto.getRandomValues(new Uint8Array(16))).slice(2);
}

/** What a cup's terms hold of its link's secret. */
export function linkKeyOf(secret: string): Address {
  return privateKeyToAddress(privateKeyOf(secret));
}

export function cupLinkOf(site: string, id: number, secret?: string): string {
  return `${site.replace(/\/+$/, "")}/cups/${id}${secret === undefined ? "" : `#key=${secret}`}`;
}

/** What a cup's link names. Nothing, if the text is not one. */
export function parseCupLink(link: string): { id: number; secret: string | undefined } | undefined {
  if (!URL.canParse(link)) return undefined;
  const { pathname, hash } = new URL(link);
  const [, id] = /\/cups\/([1-9]\d*)\/?$/.exec(pathname) ?? [];
  if (id === undefined) return undefined;
  return { id: Number(id), secret: new URLSearchParams(hash.slice(1)).get("key") ?? undefined };
}

/** It admits this entrant to this cup, and nobody else to any. */
export function signPass(deployment: Deployment, id: number, entrant: Address, secret: string): Promise<Hex> {
  const hash = hashWords(deployment.chainId, cupsOf(deployment).address, id, entrant);
  return sign({ hash, privateKey: privateKeyOf(secret), to: "hex" });
}
