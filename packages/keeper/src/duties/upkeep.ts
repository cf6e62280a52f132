// What a keeper or a watcher does for its own key.
import { getTransactionCount } from "viem/actions";
import { arenaCall, type Call, ether, readCredit, readCupCredit, withdrawCupCreditCall } from "#client";
import { costAt, gasFor, type Head } from "../head.ts";
import { type Duty, isUnanswered, type Job, type Work } from "./duty.ts";

/** Gas may take at most this part of a credit, unless the key has even less than the credit. */
const GAS_PART = 10n;

/** A key that is low on ether withdraws what it has earned: in the arena, and then in cups. */
export function withdrawCredit(lowBalance: bigint): Duty {
  return async (head) => {
    const { connection, address, balance } = head;
    const { deployment } = connection;
    if (balance >= lowBalance) return { jobs: [], problems: [] };
    const inArena = await readCredit(connection, address);
    let job = await withdrawal(head, inArena, arenaCall(deployment, "withdraw", [address]));
    if (!job && deployment.cups) {
      const inCups = await readCupCredit(connection, address);
      job = await withdrawal(head, inCups, withdrawCupCreditCall(deployment, address));
    }
    return { jobs: job ? [job] : [], problems: [] };
  };
}

async function withdrawal(head: Head, credit: bigint, call: Call): Promise<Job | undefined> {
  if (credit === 0n) return undefined;
  try {
    const gas = await gasFor(head, call);
    if (credit <= (await costAt(head, call, gas)) * (credit > head.balance ? 1n : GAS_PART)) return undefined;
    return { action: "withdraw", summary: `withdraw its credit of ${ether(credit)}`, battles: [], call, gas };
  } catch (error) {
    if (isUnanswered(error)) throw error;
    // An account with code may refuse ether. That must not stand in the way of a dispute.
    return undefined;
  }
}

/** With nothing else to send, a transaction of this key that no block takes is replaced by an empty one. */
export async function cancelStaleTransaction(head: Head): Promise<Work> {
  const { connection, address, nonce } = head;
  const pending = await getTransactionCount(connection.client, { address, blockTag: "pending" });
  if (pending <= nonce) return { jobs: [], problems: [] };
  const call = { to: address, data: "0x", value: 0n } as const;
  const summary = `cancel the outdated transaction with nonce ${nonce}`;
  return { jobs: [{ action: "cancel", summary, battles: [], call, gas: await gasFor(head, call) }], problems: [] };
}
