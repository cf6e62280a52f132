import { type Address, type Hash, type Hex, type RpcTransactionRequest } from "viem";
import { generatePrivateKey, privateKeyToAccount, privateKeyToAddress } from "viem/accounts";
import { sendTransaction } from "viem/actions";
import type { Site } from "../site/site.ts";

export interface GuestKey {
  readonly key: Hex;
  readonly address: Address;
}

export function createGuestKey(): GuestKey {
  const key = generatePrivateKey();
  return { key, address: privateKeyToAddress(key) };
}

let lastSend: Promise<unknown> = Promise.resolve();

/** One at a time, so that two quick clicks do not take the same nonce. */
export function sendAsGuest(
  { client }: Site,
  { key }: GuestKey,
  { to, data, value }: RpcTransactionRequest,
): Promise<Hash> {
  const account = privateKeyToAccount(key);
  const send = (): Promise<Hash> => sendTransaction(client, { account, to, data, value: BigInt(value ?? 0) });
  return (lastSend = lastSend.then(send, send));
}
