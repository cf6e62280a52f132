import { getTransactionCount } from "viem/actions";
import { gasFor } from "../gas.ts";
import type { Head } from "../head.ts";
import type { Work } from "./duty.ts";

/** With nothing else to send, a transaction of this key that no block takes is replaced by an empty one. */
export async function cancelStaleTransaction(head: Head): Promise<Work> {
  const { connection, address, nonce } = head;
  const pending = await getTransactionCount(connection.client, { address, blockTag: "pending" });
  if (pending <= nonce) return { jobs: [], problems: [] };
  const call = { to: address, data: "0x", value: 0n } as const;
  const summary = `cancel the outdated transaction with nonce ${nonce}`;
  return { jobs: [{ action: "cancel", summary, battles: [], call, gas: await gasFor(head, call) }], problems: [] };
}
