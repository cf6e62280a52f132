import { getTransactionCount } from "viem/actions";
import { gasFor } from "../gas.ts";
import type { Head } from "../head.ts";
import type { Work } from "./duty.ts";

/** With nothing else to send, a transaction of this key that still waits is out of date: an empty one replaces it. */
export async function leftovers(head: Head): Promise<Work> {
  const { connection, address, nonce } = head;
  const count = (blockTag: "pending" | "latest"): Promise<number> =>
    getTransactionCount(connection.client, { address, blockTag });
  if ((await count("pending")) <= nonce || (await count("latest")) !== nonce) return { jobs: [], problems: [] };
  const call = { to: address, data: "0x", value: 0n } as const;
  const summary = `cancel the outdated transaction with nonce ${nonce}`;
  return { jobs: [{ action: "cancel", summary, battles: [], call, gas: await gasFor(head, call) }], problems: [] };
}
