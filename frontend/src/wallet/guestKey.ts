import type { Address, Hash, Hex, RpcTransactionRequest } from "viem";
import { generatePrivateKey, privateKeyToAccount, privateKeyToAddress } from "viem/accounts";
import { estimateGas, sendTransaction } from "viem/actions";
import { withHeadroom } from "#client";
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
  client: Site["client"],
  { key }: GuestKey,
  { to, data, value }: RpcTransactionRequest,
): Promise<Hash> {
  const account = privateKeyToAccount(key);
  const call = { to, data, value: BigInt(value ?? 0) };
  async function send(): Promise<Hash> {
    const gas = withHeadroom(await estimateGas(client, { ...call, account: account.address, prepare: false }));
    return sendTransaction(client, { ...call, account, gas });
  }
  return (lastSend = lastSend.then(send, send));
}
